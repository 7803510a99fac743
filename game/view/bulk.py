"""Where the bulk of a pattern is, at any scale, without the few gliders that have strayed far from it."""

import numpy as np
from numpy.typing import NDArray

from engine.cells import MAX_SPAN
from engine.rect import Rect
from engine.world import World
from game.view.trails import squares_of

_MOST_LISTED = 200_000  # cells; more are weighed in a picture
_DETAIL = 8  # that picture is about 2^8 squares a side
_STRAYS = 0.2  # the share of the cells, on each side, that might be strays
_NEAR = 16  # cells


def bulk_of(world: World, most_listed: int = _MOST_LISTED) -> Rect | None:
    box = world.bounds
    if box is None:
        return None
    if world.population <= most_listed and max(box.width, box.height) <= MAX_SPAN:
        xs, ys, _ = world.extract().points()
        shift, corner = 0, box
        weights = np.ones(len(xs), np.uint8)
    else:
        shift, corner, density = overview(world, box, _DETAIL)
        ys, xs = np.nonzero(density)
        weights = density[ys, xs]
    (left, right), (top, bottom) = (_span(places, weights, _NEAR >> shift) for places in (xs, ys))
    bulk = Rect.between(left, top, right, bottom).moved(corner.x, corner.y)
    return box.overlap(bulk.scaled(1 << shift))


def overview(world: World, area: Rect, detail: int) -> tuple[int, Rect, NDArray[np.uint8]]:
    """A raster of any area in about 2^detail squares a side: its shift, its place in squares, and the picture."""
    shift = max(max(area.width, area.height).bit_length() - detail, 0)
    squares = squares_of(area, shift)
    return shift, squares, world.raster(squares, shift)


def _span(places: NDArray[np.int64], weights: NDArray[np.uint8], near: int) -> tuple[int, int]:
    """The middle of the weight, and all that follows on from it without a long gap."""
    low, high = np.quantile(places, [_STRAYS, 1 - _STRAYS], weights=weights, method="inverted_cdf")
    occupied = np.unique(places)
    gaps = np.flatnonzero(np.diff(occupied) > max((high - low) // 3, near, 1))
    starts, ends = np.append(occupied[0], occupied[gaps + 1]), np.append(occupied[gaps], occupied[-1])
    return int(starts[starts <= low].max()), int(ends[ends >= high].min()) + 1
