"""What a person asked of a film, and the picture's size and scale when they did not say."""

import math
from dataclasses import dataclass
from fractions import Fraction

from engine.errors import GlowlifeError
from engine.rect import Rect
from game.view.camera import Camera

USUAL_SIZE = (640, 480)
LARGEST_SIDE = 4096
_SMALLEST_SIZE = (320, 240)
_LARGEST_CELL = 32  # pixels, in a picture of the usual size


@dataclass(frozen=True)
class Request:
    """None leaves the choice to the framing. `start` and `generations` count from the pattern as loaded."""

    generations: int | None = None
    start: int = 0
    step: int | None = None
    fps: float | None = None
    size: tuple[int, int] | None = None
    cell: float | None = None
    zoom_out: bool = False
    within: Rect | None = None  # all that is shown of an endless pattern, or of a gun that spreads wider

    def __post_init__(self) -> None:
        if self.size and max(self.size) > LARGEST_SIDE:
            raise GlowlifeError(f"a picture is at most {LARGEST_SIDE} pixels a side")

    def size_for(self, area: Rect) -> tuple[int, int]:
        if self.size:
            return self.size
        zoom = Fraction(self.cell or _usual_zoom(area))
        width, height = (min(math.ceil(side * zoom), LARGEST_SIDE) for side in _with_margin(area)[2:])
        if not self.cell:
            width = max(width, _SMALLEST_SIZE[0], height * 3 // 4)
            height = max(height, _SMALLEST_SIZE[1])
        return width + width % 2, height + height % 2  # video wants even sides

    def camera_on(self, area: Rect, size: tuple[int, int] | None = None) -> Camera:
        size = size or self.size_for(area)
        return crisp(Camera(size, *Camera.fitting(area, size).centre, self.cell or _zoom_for(area, size)))


def crisp(camera: Camera) -> Camera:
    """Moved by under a pixel, to put the edges of cells on the edges of pixels. It is sharper and packs smaller."""
    zoom = Fraction(camera.zoom)

    def snapped(centre: Fraction, side: int) -> Fraction:
        half = Fraction(side, 2)
        edge = math.floor(centre * zoom - half + Fraction(1, 2))  # in whole pixels
        return (edge + half) / zoom

    return camera.at(*map(snapped, camera.centre, camera.size))


def _with_margin(area: Rect) -> Rect:
    return area.grown(2 + max(area.width, area.height) // 25)


def _zoom_for(area: Rect, size: tuple[int, int]) -> float:
    zoom = Camera.fitting(_with_margin(area), size, 0, max(_LARGEST_CELL, min(size) / 12)).zoom
    return math.floor(zoom + 1e-9) if zoom >= 1 else zoom


def _usual_zoom(area: Rect) -> float:
    """Whole pixels to a cell, or whole cells to a pixel. Small cells are worth a larger picture than usual."""
    zoom = Camera.fitting(_with_margin(area), USUAL_SIZE, 0, _LARGEST_CELL).zoom
    return 2 ** round(math.log2(zoom)) if zoom < 2 else math.floor(zoom + 0.5 * (zoom < 6))
