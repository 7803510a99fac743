"""Which part of the plane a picture shows. `screen_` values are pixels; `cell_` values are places on the plane."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from engine.rect import Rect

Place = int | float | Fraction  # cell (3, 4) covers the square from (3, 4) to (4, 5)
MAX_ZOOM = 128.0
MIN_ZOOM = 2.0**-900  # a pixel's width in cells must fit in a float
_FAR_OFF_SCREEN = Fraction(10**9)


@dataclass(frozen=True)
class Camera:
    """The centre is a pair of fractions, so it is exact at any distance. `zoom` is pixels a cell."""

    size: tuple[int, int]
    x: Fraction = Fraction(0)
    y: Fraction = Fraction(0)
    zoom: float = 8.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "x", Fraction(self.x))
        object.__setattr__(self, "y", Fraction(self.y))
        object.__setattr__(self, "zoom", float(min(max(self.zoom, MIN_ZOOM), MAX_ZOOM)))

    @classmethod
    def fitting(cls, area: Rect | None, size: tuple[int, int], margin: float = 0.1, max_zoom: float = 32.0) -> "Camera":
        """Shows all of an area, with `margin` of the picture spare on each side."""
        if area is None:
            return cls(size)
        room = min(Fraction(size[0], max(area.width, 1)), Fraction(size[1], max(area.height, 1)))
        centre = area.x + Fraction(area.width, 2), area.y + Fraction(area.height, 2)
        return cls(size, *centre, min(float(room) * (1 - 2 * margin), max_zoom))

    @property
    def centre(self) -> tuple[Fraction, Fraction]:
        return self.x, self.y

    @property
    def middle_cell(self) -> tuple[int, int]:
        return math.floor(self.x), math.floor(self.y)

    @property
    def visible(self) -> Rect:
        """Every cell that shows, if only in part."""
        (left, top), (right, bottom) = self.place_at(0, 0), self.place_at(*self.size)
        return Rect.between(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))

    def place_at(self, screen_x: float, screen_y: float) -> tuple[Fraction, Fraction]:
        width, height = self.size
        return self.x + self._cells(screen_x - width / 2), self.y + self._cells(screen_y - height / 2)

    def cell_at(self, screen_x: float, screen_y: float) -> tuple[int, int]:
        cell_x, cell_y = self.place_at(screen_x, screen_y)
        return math.floor(cell_x), math.floor(cell_y)

    def screen_of(self, cell_x: Place, cell_y: Place) -> tuple[float, float]:
        """Where a cell's top left corner is drawn. Places far off the screen stop at a billion pixels."""
        width, height = self.size
        return self._pixels(Fraction(cell_x) - self.x) + width / 2, self._pixels(Fraction(cell_y) - self.y) + height / 2

    def at(self, cell_x: Place, cell_y: Place) -> "Camera":
        return replace(self, x=Fraction(cell_x), y=Fraction(cell_y))

    def resized(self, size: tuple[int, int]) -> "Camera":
        return replace(self, size=size)

    def panned(self, screen_dx: float, screen_dy: float) -> "Camera":
        """After dragging the world by so many pixels: a positive dx moves the cells to the right."""
        return self.at(self.x - self._cells(screen_dx), self.y - self._cells(screen_dy))

    def zoomed(self, factor: float) -> "Camera":
        return replace(self, zoom=self.zoom * factor)

    def zoomed_about(self, screen_x: float, screen_y: float, factor: float) -> "Camera":
        """Closer by `factor`, with the place under a pixel staying under it."""
        zoomed = self.zoomed(factor)
        (old_x, old_y), (new_x, new_y) = self.place_at(screen_x, screen_y), zoomed.place_at(screen_x, screen_y)
        return zoomed.at(self.x + old_x - new_x, self.y + old_y - new_y)

    def towards(self, target: "Camera", fraction: float) -> "Camera":
        """Part of the way to another camera, zooming at an even rate about one fixed point."""
        if not 0 < fraction < 1:
            return target if fraction >= 1 else self
        zoom = self.zoom ** (1 - fraction) * target.zoom**fraction
        # Measured from the closer camera, the float's error stays far below a pixel.
        near, far, share = (self, target, fraction) if self.zoom > target.zoom else (target, self, 1 - fraction)
        if near.zoom > far.zoom * 1.001:
            share = (1 / zoom - 1 / near.zoom) / (1 / far.zoom - 1 / near.zoom)
        x, y = (start + _rounded((end - start) * Fraction(share)) for start, end in ((near.x, far.x), (near.y, far.y)))
        return Camera(target.size, x, y, zoom)

    def is_near(self, other: "Camera") -> bool:
        """Whether no cell in view lies more than about a quarter of a pixel from where the other shows it."""
        drift = math.hypot(self._pixels(other.x - self.x), self._pixels(other.y - self.y))
        return drift + abs(other.zoom / self.zoom - 1) * max(self.size) / 2 < 0.25

    def _cells(self, pixels: float) -> Fraction:
        return Fraction(pixels / self.zoom)

    def _pixels(self, cells: Fraction) -> float:
        return float(max(-_FAR_OFF_SCREEN, min(cells * Fraction(self.zoom), _FAR_OFF_SCREEN)))


def ease(fraction: float) -> float:
    """From 0 to 1, starting and ending at rest."""
    fraction = min(max(fraction, 0.0), 1.0)
    return fraction * fraction * (3 - 2 * fraction)


def catch_up(rate: float, elapsed: float) -> float:
    """The share of a gap to close in so many seconds, for it to decay at a rate whatever the frame rate."""
    return 1 - math.exp(-rate * elapsed)


def _rounded(cells: Fraction) -> Fraction:
    """Without this, a camera that eases every frame would gain digits for ever."""
    return Fraction(round(cells * 2**32), 2**32)
