"""The tools down the left side, and the bar that holds the chosen tool's options."""

import functools

import pygame
from pygame import FRect

from engine.cells import Cells
from game.features.common.buttons import action_button
from game.play.game import Feature, Game
from game.view.camera import Camera
from game.view.painter import Painter
from game.view.theme import Theme
from game.widgets.canvas import MARGIN
from game.widgets.controls import button, slider

_PITCH = 46


class Dock(Feature):
    def draw(self, game: Game) -> None:
        ui = game.ui
        rect = FRect(0, 0, 52, _PITCH * len(game.tools) + 6).move_to(midleft=(MARGIN, ui.area.centery - 8))
        with ui.faded(game.panels):
            ui.panel(rect)
            for index, tool in enumerate(game.tools):
                place = FRect(rect.x + 6, rect.y + 6 + _PITCH * index, 40, 40)
                action_button(game, place, tool.name, icon=tool.icon, flat=True)
            game.tool.draw_options(game)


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
        ui, rect = self._game.ui, self.take()
        clicked = button(ui, rect, on=on, flat=True, tip=name)
        ui.blit(_thumbnail(cells, round(24 * ui.scale), ui.theme), rect.center, "center")
        return clicked

    def words(self, words: str, width: float) -> None:
        self._game.ui.text(words, self.take(width).center, 14, self._game.theme.muted, anchor="center", width=width)

    def slider(self, label: str, share: float, value: str) -> float | None:
        ui, rect = self._game.ui, self.take(self.SLIDER)
        left = ui.text(label, (rect.x + 8, rect.centery), 14, ui.theme.muted).right + 4
        ui.text(value, (rect.right - 17, rect.centery), 14, weight="semibold", anchor="center")
        return slider(ui, FRect(left, rect.y, rect.right - 36 - left, rect.height), share)


@functools.lru_cache(maxsize=16)
def _thumbnail(cells: Cells, side: int, theme: Theme) -> pygame.Surface:
    image = pygame.Surface((3 * side, 3 * side), pygame.SRCALPHA)
    camera = Camera.fitting(cells.bounds, image.size, margin=0.02, max_zoom=side * 0.75)
    Painter(theme).paint_ghost(image, cells, camera, theme.text, 1)
    return pygame.transform.smoothscale(image, (side, side))
