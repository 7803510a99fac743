"""What the view remembers of each square in sight, so that the engine need keep no ages."""

import math
from typing import NamedTuple

import numpy as np

from engine.rect import Rect
from engine.world import Moment, World
from game.view.camera import Camera
from game.view.shades import FRESH, UNSEEN, Shades, age, brighten_lone_squares

LONGEST_STEP = 4  # generations counted between two looks, so that trails still show at high speed
_WATCHED_ZOOM = 4  # closer in than this we watch more than shows, so that zooming out finds trails in place
_BLOCK_SHIFT = 5  # the watched area is whole blocks of 32 x 32 squares, and so whole vectors
_LARGE_PICTURE = 1_100_000  # pixels
_LONE_SHIFT = 4  # from here out, lone squares are brightened


def shift_for(camera: Camera) -> int:
    """The finest squares that are a pixel wide. In a large picture they are a little wider, to save work."""
    narrowest = 1.6 if math.prod(camera.size) > _LARGE_PICTURE else 1
    return 0 if camera.zoom >= 1 else 1 - math.frexp(camera.zoom / narrowest)[1]


def squares_of(area: Rect, shift: int) -> Rect:
    return Rect.between(area.x >> shift, area.y >> shift, -(-area.right >> shift), -(-area.bottom >> shift))


class _Sheet(NamedTuple):
    shades: Shades
    area: Rect
    shift: int


class Trails:
    """`shades[row, column]` covers `area`, which counts in squares."""

    def __init__(self) -> None:
        self.area = Rect(0, 0, 0, 0)
        self.shift = 0
        self.shades: Shades = np.zeros((0, 0), np.uint16)
        self._seen: Moment | None = None
        self._watched_for = 0  # generations
        # As it was when the world last changed. A paused view that comes back to it finds every age as it left it.
        self._original = _Sheet(self.shades, self.area, self.shift)
        self._size = 0, 0  # of the picture that is watched
        self._oversized_for = 0  # generations

    def observe(self, world: World, camera: Camera) -> None:
        shift = shift_for(camera)
        elapsed = max(min(world.generation - self._seen.generation, LONGEST_STEP), -FRESH) if self._seen else 0
        self._follow_size(camera.size, elapsed)
        visible = Camera(self._size, camera.x, camera.y, min(camera.zoom, _WATCHED_ZOOM)).visible
        area = squares_of(squares_of(visible, shift).grown(4), _BLOCK_SHIFT).scaled(1 << _BLOCK_SHIFT)
        seen = world.moment
        if (seen, area, shift) == (self._seen, self.area, self.shift):
            return
        if elapsed <= 0 and seen != self._seen and not world.population:  # cleared by hand
            self.shades.fill(0)
        self._watched_for = max(min(self._watched_for + elapsed, FRESH), 0)
        if seen == self._seen and abs(shift - self._original.shift) <= 1:
            self.shades, self.area, self.shift = self._original
        # Levels on different scales cannot be compared, and a small change of density is not an event.
        tolerance = 255 if shift != self.shift else 2 if shift else 0
        self._move(area, shift)
        levels = world.raster(area, shift)
        if shift >= _LONE_SHIFT:
            levels, densities = np.zeros_like(levels), levels
            brighten_lone_squares(densities.ravel(), area.width, levels.ravel())
        age(self.shades.ravel(), levels.ravel(), elapsed, tolerance, FRESH - self._watched_for)
        if seen != self._seen:
            self._seen = seen
            self._original = _Sheet(self.shades, area, shift)

    def prefer(self, other: "Trails") -> None:
        """Take the shades that another has watched at this same moment, so that none of them changes colour."""
        theirs = other._original
        if theirs.shift == self.shift and (shared := self.area.overlap(theirs.area.grown(-1))):  # a rim may be blank
            self.shades[shared.slices_in(self.area)] = theirs.shades[shared.slices_in(theirs.area)]

    def _follow_size(self, size: tuple[int, int], elapsed: int) -> None:
        """A picture that has shrunk is watched at its old size for a while, in case it grows back."""
        self._oversized_for = 0 if size == self._size else self._oversized_for + abs(elapsed)
        larger = max(size[0], self._size[0]), max(size[1], self._size[1])
        self._size = larger if self._oversized_for < FRESH else size

    def _move(self, area: Rect, shift: int) -> None:
        """Carry over what is known of another area, at another scale."""
        old, known = self.shades, self.area
        if (area, shift) == (known, self.shift):
            return
        if self.shift >= _LONE_SHIFT:  # the rim has no levels, for want of neighbours, and would come back as newborn
            old[[0, -1]] = old[:, [0, -1]] = UNSEEN
        self.shades = np.full((area.height, area.width), UNSEEN, np.uint16)
        if shift == self.shift + 1:  # the liveliest of each four squares stands for them
            old = np.maximum(old[::2], old[1::2])
            old, known = np.maximum(old[:, ::2], old[:, 1::2]), squares_of(known, 1)
        elif shift == self.shift - 1 and (part := known.overlap(squares_of(area, 1))):
            old, known = old[part.slices_in(known)].repeat(2, 1).repeat(2, 0), part.scaled(2)
        elif shift != self.shift:
            known = Rect(0, 0, 0, 0)
        if shared := area.overlap(known):
            self.shades[shared.slices_in(area)] = old[shared.slices_in(known)]
        self.area, self.shift = area, shift
