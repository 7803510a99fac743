"""The small pictures that are laid on cells: digits, a plus for birth and a cross for death."""

import functools
import itertools

import numpy as np
import pygame
from numpy.typing import NDArray

from engine.rect import Rect
from game.view.camera import Camera
from game.view.text import render_text
from game.view.theme import Colour

_OVERSAMPLING = 4


@functools.lru_cache(maxsize=16)
def fate_mark(side: int, born: bool, colour: Colour, ink: Colour, in_corner: bool) -> pygame.Surface:
    """A hollow cell with a plus, or a solid one with a cross. `in_corner` leaves the middle to a digit."""
    big = side * _OVERSAMPLING
    image = pygame.Surface((big, big), pygame.SRCALPHA)
    image.fill((*colour, 0))
    pygame.draw.rect(image, (*colour, 70 if born else 255), image.get_rect(), border_radius=big // 4)
    if side > 9:
        pygame.draw.rect(image, colour, image.get_rect(), max(big // 16, _OVERSAMPLING), big // 4)
    middle = pygame.Vector2(0.76, 0.24) * big if in_corner else pygame.Vector2(big / 2)
    reach = (0.13 if in_corner else 0.27) * big
    for angle in (0, 90) if born else (45, 135):
        along = pygame.Vector2(reach, 0).rotate(angle)
        across = along.rotate(90) * max(0.24, 0.6 * _OVERSAMPLING / reach)
        corners = [middle + along + across, middle + along - across, middle - along - across, middle - along + across]
        pygame.draw.polygon(image, colour if born else ink, corners)
    return pygame.transform.smoothscale(image, (side, side))


def digit(count: int, zoom: float, colour: Colour) -> pygame.Surface:
    return render_text(str(count), round(zoom * 0.6), colour, "bold")


def lay(surface: pygame.Surface, image: pygame.Surface, where: NDArray[np.bool_], area: Rect, camera: Camera) -> None:
    """Centre a copy of a picture on each chosen cell of an area."""
    left, top = camera.screen_of(area.x, area.y)
    rows, columns = np.divmod(np.flatnonzero(where), area.width)
    xs = np.rint(left + (columns + 0.5) * camera.zoom - image.width / 2).tolist()
    ys = np.rint(top + (rows + 0.5) * camera.zoom - image.height / 2).tolist()
    surface.fblits(zip(itertools.repeat(image), zip(xs, ys, strict=True)))
