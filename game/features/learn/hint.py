"""The first-time hint: how to draw, move and zoom. Each part is ticked off as it is tried."""

import contextlib
from pathlib import Path

import pygame
from pygame import FRect

from engine.folders import state_folder
from game.play.feature import Feature
from game.play.game import Game
from game.widgets.controls import button, square

_LESSONS = {
    "draw": ("mouse-left", "Drag to draw"),
    "move": ("mouse-right", "Right-drag or Space+drag to move"),
    "zoom": ("mouse", "Scroll to zoom"),
}
_LONGEST = 60.0  # seconds


def _marker() -> Path:
    return state_folder() / "hint-seen"


class Hint(Feature):
    def __init__(self) -> None:
        self._tried: set[str] = set()
        self._until = 0.0 if _marker().exists() else _LONGEST

    def handle(self, game: Game, event: pygame.Event) -> bool:
        if game.now < self._until - 1.5 and game.pointing:
            if event.type == pygame.MOUSEWHEEL and not game.ui.inputs.shift:
                self._tried.add("move" if abs(event.precise_x) > abs(event.precise_y) else "zoom")
            elif event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT:
                self._tried.add("draw" if game.dragging and game.tool.name != "hand" else "move")
            if len(self._tried) == len(_LESSONS):
                self._finish(game, 1.5)
        return False

    def draw(self, game: Game) -> None:
        ui, theme = game.ui, game.theme
        if game.now >= self._until or game.cards:
            return
        widths = [ui.text_width(words, 15, "semibold") + 48 for _, words in _LESSONS.values()]
        rect = FRect(0, 0, sum(widths) + 44, 42).move_to(midtop=(ui.area.centerx, 88))
        for other in sorted(ui.shown, key=lambda panel: panel.top):
            if other.size not in (rect.size, ui.area.size) and other.colliderect(rect):
                rect.top = other.bottom + 8
        if not (ui.is_free(rect) and ui.area.contains(rect)):
            return
        ui.animating |= self._until - game.now < 1.5
        with ui.faded((self._until - game.now) / 0.5):
            ui.panel(rect)
            for index, (lesson, (icon, words)) in enumerate(_LESSONS.items()):
                x = rect.x + 14 + sum(widths[:index])
                tried = lesson in self._tried
                ui.icon("check" if tried else icon, (x + 10, rect.centery), 20, theme.birth if tried else theme.accent)
                ui.text(words, (x + 26, rect.centery), 15, theme.muted if tried else theme.text, "semibold")
            if button(ui, square((rect.right - 22, rect.centery), 28), icon="x", flat=True):
                self._finish(game, 0)

    def _finish(self, game: Game, seconds: float) -> None:
        self._until = game.now + seconds
        with contextlib.suppress(OSError):  # then it is shown again next time
            _marker().parent.mkdir(parents=True, exist_ok=True)
            _marker().touch()
