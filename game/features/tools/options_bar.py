"""The row of controls for the tool in hand."""

from pygame import FRect

from engine.cells import Cells
from game.features.common.buttons import action_button, cell_icon
from game.play.game import Game
from game.widgets.canvas import MARGIN
from game.widgets.controls import button, slider


class OptionsBar:
    """A row of controls above the transport bar, filled from left to right."""

    BUTTON, SLIDER, GAP = 34, 190, 12

    def __init__(self, game: Game, width: float) -> None:
        self._game, ui = game, game.ui
        rect = FRect(0, 0, width + 12, 42).move_to(midbottom=(ui.area.centerx, ui.area.bottom - MARGIN - 62))
        ui.panel(rect)
        self._x, self._y = rect.x + 6, rect.y + 5

    def take(self, width: float = BUTTON) -> FRect:
        self._x += width
        return FRect(self._x - width + 1, self._y, width - 2, 32)

    def gap(self) -> None:
        self._game.ui.box(FRect(self.take(self.GAP).centerx, self._y + 6, 1, 20), self._game.theme.border, 0)

    def actions(self, icons: dict[str, str]) -> None:
        for name, icon in icons.items():
            action_button(self._game, self.take(), name, icon=icon, flat=True)

    def pattern(self, cells: Cells, name: str, on: bool) -> bool:
        """A button that shows some cells. Returns whether it was clicked."""
        ui = self._game.ui
        rect = self.take()
        clicked = button(ui, rect, on=on, flat=True, tip=name)
        ui.blit(cell_icon(cells, round(24 * ui.scale), ui.theme, ui.theme.text), rect.center, "center")
        return clicked

    def words(self, words: str, width: float) -> None:
        self._game.ui.text(words, self.take(width).center, 14, self._game.theme.muted, anchor="center", width=width)

    def slider(self, label: str, share: float, value: str) -> float | None:
        ui = self._game.ui
        rect = self.take(self.SLIDER)
        left = ui.text(label, (rect.x + 8, rect.centery), 14, ui.theme.muted).right + 4
        ui.text(value, (rect.right - 17, rect.centery), 14, weight="semibold", anchor="center")
        return slider(ui, FRect(left, rect.y, rect.right - 36 - left, rect.height), share)
