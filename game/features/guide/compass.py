"""When no live cell is in view, an arrow at the edge points to the pattern, and a click goes there."""

import math

import numpy as np
import pygame
from pygame import FRect

from engine.numbers import readable
from engine.rect import Rect
from engine.world import World
from game.play.feature import Feature
from game.play.game import Game
from game.play.viewpoint import CameraMode
from game.view.bulk import bulk_of, overview
from game.view.theme import mix
from game.widgets.canvas import MARGIN
from game.widgets.shapes import icon_image

_REFRESH = 0.25  # seconds
_DETAIL = 7  # areas are searched in a picture of about 2^7 squares a side
_MOST_LISTED = 20_000  # cells, which take a millisecond or two


class Compass(Feature):
    def __init__(self) -> None:
        self.target: Rect | None = None
        self.rect = FRect()
        self._checked: object = None
        self._due = 0.0

    def update(self, game: Game) -> None:
        state = game.world.moment, game.camera
        if game.now < self._due or state == self._checked:
            return
        self._checked = state
        self._due = game.now + _REFRESH
        before = self.target
        self.target = _way_back(game.world, game.camera.visible)
        if self.target != before:
            game.wake()

    def draw(self, game: Game) -> None:
        if self.target is None or game.viewpoint.mode != CameraMode.FREE:
            return
        if self.target.overlap(game.camera.visible):  # reached since the last look, so there is no way to point
            return
        ui, theme, (x, y) = game.ui, game.theme, game.camera.middle_cell
        dx, dy = self.target.x + self.target.width // 2 - x, self.target.y + self.target.height // 2 - y
        distance = max(math.isqrt(dx * dx + dy * dy), 1)
        heading = pygame.Vector2(dx / distance, dy / distance)
        words = f"{readable(distance, 6)} cells"
        self.rect = rect = self._place(game, heading, ui.text_width(words, 14, "semibold") + 58)
        ui.cover(rect)
        ui.box(rect, mix(theme.panel, theme.accent, 0.25 if ui.hovered(rect) else 0.08), 20, theme.accent, 240)
        arrow = icon_image("arrow-up", round(24 * ui.scale), theme.accent)
        turned = pygame.transform.rotozoom(arrow, heading.angle_to((0, -1)), 1)
        leads_right = heading.x > 0
        ui.blit(turned, (rect.right - 22 if leads_right else rect.x + 22, rect.centery), "center")
        ui.text(words, (rect.x + (16 if leads_right else 42), rect.centery), 14, weight="semibold")
        ui.tooltip(rect, "Go to the pattern")
        if ui.clicked(rect):
            game.viewpoint.fly_to(game.viewpoint.fitting(self.target))

    def _place(self, game: Game, heading: pygame.Vector2, width: float) -> FRect:
        """As far out from the middle as it can go, short of the edge and of any panel."""
        ui = game.ui
        rect = FRect(0, 0, width, 40)
        room = (ui.area.width - rect.width) / 2 - MARGIN, (ui.area.height - rect.height) / 2 - MARGIN
        furthest = min(side / max(abs(part), 1e-9) for side, part in zip(room, heading, strict=True))
        panels = [panel.inflate(16, 16) for panel in ui.shown if panel not in (self.rect, ui.area)]
        places = (rect.move_to(center=ui.area.center + heading * out) for out in range(int(furthest), 0, -4))
        return next((place for place in places if place.collidelist(panels) < 0), rect.move_to(center=ui.area.center))


def _way_back(world: World, view: Rect) -> Rect | None:
    """The bulk of the pattern, or its nearest part if it lies all round. None if there is any of it in view."""
    if not world.population or len(_lit_squares(world, view)[2]):
        return None
    bulk = bulk_of(world, _MOST_LISTED)
    if bulk is None or not bulk.overlap(view):
        return bulk
    shift, picture, lit = _lit_squares(world, bulk)
    middle_x, middle_y = view.x + view.width // 2, view.y + view.height // 2
    here = (middle_y >> shift) - picture.y, (middle_x >> shift) - picture.x
    row, column = lit[np.hypot(*(lit - here).T).argmin()].tolist()
    return Rect((picture.x + column) << shift, (picture.y + row) << shift, 1 << shift, 1 << shift)


def _lit_squares(world: World, area: Rect) -> tuple[int, Rect, np.ndarray]:
    """A coarse picture's scale and place, and the row and column of each square in it that holds a cell."""
    shift, picture, density = overview(world, area, _DETAIL)
    return shift, picture, np.argwhere(density)
