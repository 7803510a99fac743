"""Generation, population and rule, at the top left."""

from pygame import FRect

from engine.numbers import readable
from engine.rules import name_of
from game.features.common.buttons import first_key
from game.features.top_bar.menu_bar import bar_rect
from game.play.feature import Feature
from game.play.game import Game
from game.widgets.canvas import MARGIN

_OPENS = {0: "go-to", 2: "rule"}  # the action behind a click on each figure
_DIGIT = 12.6  # the width of one, so that the columns hold still while the numbers run


class Scoreboard(Feature):
    def draw(self, game: Game) -> None:
        ui, world = game.ui, game.world
        name, spelling = name_of(world.rule), str(world.rule)
        # A power of ten hides single steps, so its last digits go beside the heading.
        heading = "GENERATION" if world.generation < 10**12 else f"GENERATION …{world.generation % 1000:03}"
        rows = [
            (heading, readable(world.generation), game.theme.accent, readable(world.generation, 60)),
            ("POPULATION", readable(world.population), game.theme.text, readable(world.population, 60)),
            ("RULE", name or spelling, game.theme.text, spelling),
        ]
        room = bar_rect(game).left - MARGIN - 10
        widths = [max(108, _DIGIT * len(value) + 14) for _, value, _, _ in rows[:2]]
        rule_width = min(ui.text_width(name or spelling, 24, "bold"), 260)
        aside = min(ui.text_width(spelling, 14, "semibold"), 170) + 8 if name else 0
        aside = aside if sum(widths) + rule_width + aside + 32 <= room else 0
        widths.append(max(rule_width + aside, 40))
        stacked = sum(widths) + 32 > room
        rect = FRect(MARGIN, MARGIN, min(room, 260) if stacked else sum(widths) + 32, 58)
        if game.panel_opacity < 1:  # the figures outlast their panel, and must not be lost among the cells
            ui.box(rect, game.theme.background, 12, alpha=215)
        with ui.faded(0.6 + 0.4 * game.panel_opacity):
            with ui.faded(game.panel_opacity):
                ui.panel(rect)
            for index, (label, value, colour, in_full) in enumerate(rows):
                if stacked:
                    y = rect.y + 12 + 17 * index
                    room = rect.right - 18 - ui.text(label, (rect.x + 12, y), 11, game.theme.muted, "semibold").right
                    size = 15 if ui.text_width(value, 15, "bold") <= room else 13
                    shown = ui.text(value, (rect.right - 12, y), size, colour, "bold", "midright", room)
                else:
                    x = rect.x + 16 + sum(widths[:index])
                    ui.text(label, (x, rect.y + 16), 11, game.theme.muted, "semibold")
                    shown = ui.text(value, (x, rect.y + 38), 24, colour, "bold", width=261)
                if in_full != value:
                    ui.tooltip(shown, in_full)
                if (opens := _OPENS.get(index)) and game.panel_opacity:
                    if in_full == value:
                        ui.tooltip(shown, game.actions[opens].label, first_key(game.actions[opens]))
                    if ui.clicked(shown):
                        game.do(opens)
            if aside and not stacked:
                ui.text(spelling, (shown.right + 8, rect.y + 41), 14, game.theme.muted, "semibold", width=171)
