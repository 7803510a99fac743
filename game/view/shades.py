"""Shades, and the compiled loops that keep them.

A square is one cell or, zoomed out, 2^shift cells a side. Its *shade* is a 16-bit index into the palette. The high byte
is its level: the cell's state, or the square's density. The low byte is its freshness, which starts at FRESH when the
level changes and falls by one each generation. So a fresh live cell is newborn, and a fresh dead one is a trail.
"""

import numpy as np
from numpy.typing import NDArray

from engine.bits import trailing_zeros
from engine.jit import kernel
from engine.vectors import at_least, at_most, loader, store, where, widened

Shades = NDArray[np.uint16]
Levels = NDArray[np.uint8]
Strips = NDArray[np.int64]
FRESH = 254
UNSEEN = 255  # the shade of a square that has just come into view
_WIDTH = 32  # squares in a vector
_load_shades, _load_levels = loader(_WIDTH, 16), loader(_WIDTH, 8)
_LONE_LEVEL, _LEVEL_A_NEIGHBOUR = 170, 36  # what a lone square is brightened to, and how much less for each neighbour


@kernel
def age(shades: Shades, levels: Levels, elapsed: int, tolerance: int, unseen_freshness: int) -> None:
    """Take in new levels, in whole vectors. With a tolerance, a level must also change by an eighth to count."""
    trail_freshness = FRESH if elapsed > 0 else 0  # what is erased or rewound leaves no trail
    eighth_mask = 255 if tolerance else 0
    for at in range(0, len(shades) - _WIDTH + 1, _WIDTH):
        shade = _load_shades(shades, at)
        old_level, old_freshness = shade >> 8, shade & 255
        level = widened(_load_levels(levels, at))
        alive = level > 0

        faded = old_freshness - elapsed
        faded = where((old_freshness > 0) & (faded > 0), faded, 0)
        difference = at_least(level, old_level) - at_most(level, old_level)
        jumped = difference > tolerance + ((old_level >> 3) & eighth_mask)
        born_or_died = alive ^ (old_level > 0)
        rewound_past_change = faded > FRESH
        freshness = where(jumped | born_or_died | rewound_past_change, where(alive, FRESH, trail_freshness), faded)

        unseen = old_freshness > FRESH
        freshness = where(unseen, where(alive, unseen_freshness, 0), freshness)
        store(shades, at, (level << 8) | freshness)


@kernel
def brighten_lone_squares(densities: Levels, width: int, levels: Levels) -> None:
    """A far glider has next to no density. Lone squares and thin lines get a level that shows. The rim gets none."""
    stop = len(densities) - width - 1
    for start in range(width + 1, stop, _WIDTH):
        at = min(start, stop - _WIDTH)  # the last vector overlaps the one before
        neighbours = at_most(_load_levels(densities, at - 1), 1) + at_most(_load_levels(densities, at + 1), 1)
        for column in range(at - 1, at + 2):
            neighbours += at_most(_load_levels(densities, column - width), 1)
            neighbours += at_most(_load_levels(densities, column + width), 1)
        dimming = at_most(neighbours, _LONE_LEVEL // _LEVEL_A_NEIGHBOUR + 1) * _LEVEL_A_NEIGHBOUR
        least = _LONE_LEVEL - at_most(dimming, _LONE_LEVEL)
        density = _load_levels(densities, at)
        store(levels, at, where(density, at_least(density, least), 0))


@kernel
def mark(xs: Strips, ys: Strips, live: Strips, shift: int, left: int, top: int, shades: Shades) -> None:
    """Set to 1 each square that holds a cell."""
    rest_of_square = (1 << min(shift, 6)) - 1
    for strip in range(len(xs)):
        row = (ys[strip] >> shift) - top
        cells = live[strip] if 0 <= row < shades.shape[0] else 0
        while cells:
            cell = trailing_zeros(cells)
            cells &= -2 << (cell | rest_of_square)
            column = ((xs[strip] + cell) >> shift) - left
            if 0 <= column < shades.shape[1]:
                shades[row, column] = 1
