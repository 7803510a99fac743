"""Where the bulk of a pattern is, at any scale, without the few gliders that have strayed far from it."""

import numpy as np
from numpy.typing import NDArray

from engine.rect import Rect
from engine.world import World
from game.view.trails import squares_of

_DETAIL = 8  # we look at the world in at most 2^8 squares a side
_STRAYS = 0.2  # the share of the cells, on each side, that might be strays
_NEAR = 16  # cells


def bulk_of(world: World) -> Rect | None:
    area = world.bounds
    while area:
        shift = max((max(area.width, area.height) - 1).bit_length() - _DETAIL, 0)
        squares = squares_of(area, shift)
        weights = np.minimum(world.raster(squares, shift), 255 if shift else 1)  # a cell's state is no weight
        (left, right), (top, bottom) = (_span(weights.sum(axis), _NEAR >> shift) for axis in (0, 1))
        kept = Rect.between(left, top, right, bottom).moved(squares.x, squares.y)
        closer = area.overlap(Rect(*(side << shift for side in kept))) or area
        if not shift or max(closer.width, closer.height) * 8 > max(area.width, area.height):
            return closer
        area = closer  # too few squares were left to judge by, so look again more finely
    return None


def _span(weights: NDArray[np.uint64], near: int) -> tuple[int, int]:
    """The middle of the weight, and all that follows on from it without a long gap."""
    occupied, totals = np.flatnonzero(weights), np.cumsum(weights)
    if not len(occupied):
        return 0, len(weights)
    low, high = np.searchsorted(totals, totals[-1] * np.array([_STRAYS, 1 - _STRAYS]))
    gaps = np.flatnonzero(np.diff(occupied) > max((high - low) // 3, near, 1))
    starts, ends = np.append(occupied[0], occupied[gaps + 1]), np.append(occupied[gaps], occupied[-1])
    return int(starts[starts <= low].max()), int(ends[ends >= high].min()) + 1
