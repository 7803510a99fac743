"""The tools down the left side, with the actions that pick them and that turn what they hold."""

from pygame import FRect

from game.features.common.buttons import action_button
from game.play.feature import Action, Feature, Tool
from game.play.game import Game
from game.widgets.canvas import MARGIN

_PITCH = 46


class Dock(Feature):
    def actions(self, game: Game) -> list[Action]:
        return [
            *(_picking(tool, number) for number, tool in enumerate(game.tools, 1)),
            Action("turn", "Turn", ("R",), lambda g: g.tool.reorient(g, "turn"), rank=30),
            Action("flip-x", "Flip left to right", ("X",), lambda g: g.tool.reorient(g, "flip-x"), rank=31),
            Action("flip-y", "Flip top to bottom", ("Y",), lambda g: g.tool.reorient(g, "flip-y"), rank=32),
            *(action for tool in game.tools for action in tool.actions()),
        ]

    def draw(self, game: Game) -> None:
        ui = game.ui
        rect = FRect(0, 0, 52, _PITCH * len(game.tools) + 6).move_to(midleft=(MARGIN, ui.area.centery - 8))
        with ui.faded(game.panel_opacity):
            ui.panel(rect)
            for index, tool in enumerate(game.tools):
                place = FRect(rect.x + 6, rect.y + 6 + _PITCH * index, 40, 40)
                action_button(game, place, tool.name, icon=tool.icon, flat=True)
            game.tool.draw_options(game)


def _picking(tool: Tool, number: int) -> Action:
    keys = (str(number),) if number < 10 else ()
    return Action(tool.name, tool.name.capitalize(), keys, lambda g: g.use(tool), rank=10, on=lambda g: g.tool is tool)
