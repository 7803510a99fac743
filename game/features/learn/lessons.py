"""Neighbour counts, the preview of the next generation, and why the cell under the pointer lives or dies."""

from pygame import FRect

from engine.analysis.fates import explain, fates_in
from engine.rect import Rect
from game.features.learn.marks import digit, fate_mark, lay
from game.play.feature import VIEW, Action, Feature
from game.play.game import Game
from game.widgets.canvas import MARGIN
from game.widgets.controls import button, ink_on, square

_MARKS_FROM, _DIGITS_FROM = 6, 14  # units a cell
_CLOSE_UP = 24


class Lessons(Feature):
    def __init__(self) -> None:
        self.counts = self.preview = False

    @property
    def on(self) -> bool:
        return self.counts or self.preview

    def actions(self, game: Game) -> list[Action]:
        return [
            Action("counts", "Neighbour counts", ("N",), self._toggle_counts, VIEW, 40, "View", lambda _: self.counts),
            Action("preview", "Preview next step", ("P",), self._toggle_next, VIEW, 41, "View", lambda _: self.preview),
        ]

    def _toggle_counts(self, game: Game) -> None:
        self.counts = not self.counts

    def _toggle_next(self, game: Game) -> None:
        self.preview = not self.preview

    def draw_world(self, game: Game) -> None:
        counts, preview = self._legible(game)
        camera, theme, surface = game.camera, game.theme, game.ui.surface
        area = game.world.rule.topology.clip(camera.visible) if counts or preview else None
        if area is None:
            return
        fates = fates_in(game.world, area)
        if preview:
            side = max(round(camera.zoom * (1 - theme.gap)), 1)
            lay(surface, fate_mark(side, True, theme.birth, theme.birth, counts), fates.born, area, camera)
            lay(surface, fate_mark(side, False, theme.death, ink_on(theme.death), counts), fates.dies, area, camera)
        if counts:
            alive = fates.states == 1
            for count in range(9):
                with_count = fates.neighbours == count
                lay(surface, digit(count, camera.zoom, theme.background), with_count & alive, area, camera)
                if count:  # a zero on every empty cell would hide the rest
                    lay(surface, digit(count, camera.zoom, theme.text), with_count & ~alive, area, camera)

    def draw(self, game: Game) -> None:
        if self.on:
            self._draw_key(game)

    def _legible(self, game: Game) -> tuple[bool, bool]:
        units = game.camera.zoom / game.ui.scale
        return self.counts and units >= _DIGITS_FROM, self.preview and units >= _MARKS_FROM

    def _draw_key(self, game: Game) -> None:
        ui, theme = game.ui, game.theme
        side = round(18 * ui.scale)
        entries = [(digit(3, 1.6 * side, theme.text), "Neighbours")] if self.counts else []
        if self.preview:
            entries.append((fate_mark(side, True, theme.birth, theme.birth, False), "Will be born"))
            entries.append((fate_mark(side, False, theme.death, ink_on(theme.death), False), "Will die"))
        too_far = self._legible(game) != (self.counts, self.preview)
        rect = FRect(MARGIN, 82, 42 + 108 * too_far + sum(ui.text_width(words, 14) + 40 for _, words in entries), 38)
        ui.panel(rect)
        x = rect.x + 12
        for image, words in entries:
            ui.blit(image, (x + 9, rect.centery), "center")
            x = ui.text(words, (x + 24, rect.centery), 14).right + 16
        if too_far and button(ui, FRect(x - 2, rect.y + 5, 106, 28), "Zoom in to see", on=True):
            game.viewpoint.fly_to(game.camera.zoomed(_CLOSE_UP * ui.scale / game.camera.zoom))
        if button(ui, square((rect.right - 20, rect.centery), 28), icon="x", flat=True, tip="Turn off"):
            self.counts = self.preview = False


class Reason(Feature):
    """Apart from the lessons, so that it lies over the panels."""

    def __init__(self, lessons: Lessons) -> None:
        self._lessons = lessons

    def draw(self, game: Game) -> None:
        pointing = game.pointing and not game.dragging and game.camera.zoom >= 1
        if self._lessons.on and pointing and game.world.rule.topology.clip(Rect(*game.cell, 1, 1)):
            _draw_reason(game)


def _draw_reason(game: Game) -> None:
    ui, theme = game.ui, game.theme
    verdict, reason = explain(game.world, *game.cell)
    colours = {"Birth": theme.birth, "Survival": theme.accent, "Stays empty": theme.text, "Fading": theme.text}
    rect = FRect(0, 0, max(ui.text_width(reason, 14), ui.text_width(verdict, 16, "bold")) + 24, 52)
    (x, y), clearance = ui.pointer, min(1.5 * game.camera.zoom / ui.scale, 80) + 10  # its neighbours stay in sight
    rect.midleft = x + clearance, y
    if rect.right > ui.area.right:
        rect.right = x - clearance
    rect.clamp_ip(ui.area)
    ui.box(rect, theme.panel, 10, theme.border)
    ui.text(verdict, (rect.x + 12, rect.y + 16), 16, colours.get(verdict, theme.death), "bold")
    ui.text(reason, (rect.x + 12, rect.y + 36), 14, theme.muted)
