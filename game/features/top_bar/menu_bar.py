"""The menus at the top right. Their items are the actions that name them."""

from dataclasses import dataclass

from pygame import FRect

from game.features.common.buttons import action_button, first_key
from game.play.feature import Action, Card, Feature
from game.play.game import Game
from game.view.theme import mix
from game.widgets.canvas import MARGIN
from game.widgets.controls import Scroll, button

MENUS = ("Patterns", "Rule", "Theme", "View", "Edit", "File", "Help")
_STAR, _STAR_WIDTH = "gif", 112  # the action that has a coloured button to itself
_ROW = 29


def _items(game: Game, menu: str) -> list[Action]:
    return [action for action in game.actions.values() if action.menu == menu]


def _titles(game: Game) -> dict[str, float]:
    """The menus that have items, with their widths."""
    padding = 20 if game.ui.area.width > 1000 else 14
    used = {action.menu for action in game.actions.values()}
    return {menu: game.ui.text_width(menu, 15, "semibold") + padding for menu in MENUS if menu in used}


def bar_rect(game: Game) -> FRect:
    width = sum(_titles(game).values()) + 12 + _STAR_WIDTH + 6
    return FRect(game.ui.area.right - MARGIN - width, MARGIN, width, 44)


def _draw_bar(game: Game, dropdown: "Dropdown | None") -> None:
    ui = game.ui
    rect = bar_rect(game)
    ui.panel(rect)
    x = rect.x + 6
    for menu, width in _titles(game).items():
        title = FRect(x, rect.y + 6, width, 32)
        items = _items(game, menu)
        x += width
        is_open = dropdown is not None and dropdown.menu == menu
        if len(items) == 1:
            action_button(game, title, items[0].name, menu, flat=True)
        elif button(ui, title, menu, flat=True, on=is_open):
            if dropdown:
                game.dismiss(dropdown)
            else:
                game.show(Dropdown(menu, title.x, Scroll()))
        elif dropdown and ui.hovered(title):
            dropdown.menu, dropdown.left = menu, title.x
    star = FRect(x + 6, rect.y + 6, _STAR_WIDTH, 32)
    action_button(game, star, _STAR, "Make GIF", icon="circle-dot", fill=game.theme.record)


class MenuBar(Feature):
    def draw(self, game: Game) -> None:
        if not (game.cards and isinstance(game.cards[0], Dropdown)):
            with game.ui.faded(game.panel_opacity):
                _draw_bar(game, None)


@dataclass(eq=False)
class Dropdown(Card):
    """It draws the bar too, so that the pointer can slide from one menu to the next."""

    menu: str
    left: float
    scroll: Scroll
    hides_panels = False

    def draw(self, game: Game) -> None:
        ui = game.ui
        if ui.inputs.pressed and ui.hovered(ui.area) and not any(r.collidepoint(ui.pointer) for r in self._rects(game)):
            game.dismiss(self)
        _draw_bar(game, self)
        items = _items(game, self.menu)
        _, rect = self._rects(game)
        ui.panel(rect, 255)
        with self.scroll.area(ui, rect.inflate(0, -12), _ROW * len(items)) as top:
            for index, action in enumerate(items):
                if self._draw_item(game, FRect(rect.x + 6, top + _ROW * index, rect.width - 16, _ROW), action):
                    game.dismiss(self)
                    game.do(action.name)
        if game.cards and game.cards[-1] is not self:
            game.dismiss(self)

    def _rects(self, game: Game) -> tuple[FRect, FRect]:
        """The bar and the list."""
        ui = game.ui
        bar = bar_rect(game)
        items = _items(game, self.menu)
        width = max(ui.text_width(item.label) + ui.text_width(first_key(item), 13) for item in items) + 84
        height = min(_ROW * len(items) + 12, ui.area.height - bar.bottom - 6 - MARGIN)
        return bar, FRect(min(self.left - 6, bar.right - width), bar.bottom + 6, width, height)

    def _draw_item(self, game: Game, row: FRect, action: Action) -> bool:
        ui = game.ui
        theme = game.theme
        enabled = action.enabled(game)
        if enabled and ui.hovered(row):
            ui.box(row, mix(theme.panel, theme.accent, 0.18), 7)
        with ui.faded(1 if enabled else 0.4):
            if action.on(game):
                ui.icon("check", (row.x + 15, row.centery), 15, theme.accent)
            ui.text(action.label, (row.x + 30, row.centery))
            ui.text(first_key(action), (row.right - 10, row.centery), 13, theme.muted, anchor="midright")
        return ui.clicked(row) and enabled
