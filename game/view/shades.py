"""Shades, and the compiled loops that keep them.

A square is one cell or, zoomed out, 2^shift cells a side. Its *shade* is a 16-bit index into the palette. The high byte
is its level: the cell's state, or the square's density. The low byte is its freshness, which starts at FRESH when the
level changes and falls by one each generation. So a fresh live cell is newborn, and a fresh dead one is a trail.
"""

import numpy as np
from numpy.typing import NDArray

from engine.bits import trailing_zeros
from engine.jit import kernel
from game.view.lanewise import Words, lanewise

Shades = NDArray[np.uint16]
Levels = NDArray[np.uint8]
Strips = NDArray[np.int64]
FRESH = 254
UNSEEN = 255  # the shade of a square that has just come into view


@lanewise
def _aged(shade: Words, level: Words, elapsed: Words, tolerance: Words, unseen_freshness: Words) -> Words:
    was, freshness, alive = shade >> 8, shade & 255, level > 0
    aged = (freshness - elapsed).at_least(0).where(freshness > 0, 0)
    jumped = was.at_least(level) - was.at_most(level) > tolerance + (was >> 3 & was.like(255).where(tolerance > 0, 0))
    renewed = shade.like(FRESH).where(alive | (elapsed > 0), 0)  # what is erased or rewound leaves no trail
    aged = renewed.where(jumped | ((was > 0) ^ alive) | (aged > FRESH), aged)
    return level << 8 | unseen_freshness.where(alive, 0).where(freshness > FRESH, aged)


@kernel
def age(shades: Shades, levels: Levels, elapsed: int, tolerance: int, unseen_freshness: int) -> None:
    """Take in new levels. With a tolerance, a level must also change by an eighth to count as changed."""
    _aged(len(shades), (shades, levels, elapsed, tolerance, unseen_freshness))


@lanewise
def _brightened(_: Words, density: Words, *neighbours: Words) -> Words:
    company = sum((neighbour.at_most(1) for neighbour in neighbours), density.like(0))
    return density.at_least(density.like(170) - company * 36).where(density > 0, 0)


@kernel
def brighten_lone_squares(densities: Levels, width: int, levels: Levels) -> None:
    """A far glider has next to no density. Lone squares and thin lines get a level that shows."""
    above, beside, below = densities, densities[width:], densities[2 * width :]
    around = (above, above[1:], above[2:], beside, beside[2:], below, below[1:], below[2:])
    _brightened(len(below) - 2, (levels[width + 1 :], beside[1:], *around))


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
            column = (xs[strip] + cell >> shift) - left
            if 0 <= column < shades.shape[1]:
                shades[row, column] = 1
