"""Shades, and the compiled loops that keep them.

A square is one cell or, zoomed out, 2^shift cells a side. Its *shade* is a 16-bit index into the palette. The high byte
is its level: the cell's state, or the square's density. The low byte is its freshness, which starts at FRESH when the
level changes and falls by one each generation. So a fresh live cell is newborn, and a fresh dead one is a trail.
"""

import numpy as np
from numpy import int16, uint16
from numpy.typing import NDArray

from engine.bits import trailing_zeros
from engine.jit import kernel

Shades = NDArray[np.uint16]
Words = NDArray[np.int64]
FRESH = 254
UNSEEN = 255  # the shade of a square that has just come into view


@kernel
def age(shades: Shades, levels: NDArray[np.uint8], elapsed: int, tolerance: int, unseen_freshness: int) -> None:
    """The casts keep every value in 16 bits, so that a vector holds many."""
    passed, allowed, guess = int16(elapsed), int16(tolerance), int16(unseen_freshness)
    relative = int16(255 if tolerance else 0)
    newly_dead = int16(FRESH if elapsed > 0 else 0)  # what is erased or rewound leaves no trail
    for square in range(len(shades)):
        shade, level = shades[square], int16(levels[square])
        was, freshness = int16(shade >> 8), int16(shade & 255)
        aged = max(int16(freshness - passed), int16(0)) if freshness else int16(0)
        jumped = int16(max(was, level) - min(was, level)) > int16(allowed + (was >> 3 & relative))
        if jumped | ((was == 0) != (level == 0)) | (aged > FRESH):
            aged = int16(FRESH) if level else newly_dead
        if shade == UNSEEN:
            aged = guess if level else int16(0)
        shades[square] = uint16(level << 8 | aged)


@kernel
def brighten_lone_squares(densities: NDArray[np.uint8], width: int, levels: NDArray[np.uint8]) -> None:
    """A far glider has next to no density. Lone squares and thin lines get a level that shows."""
    above, beside, below, out = densities, densities[width:], densities[2 * width :], levels[width + 1 :]
    for square in range(len(below) - 2):
        company = np.uint8(0)
        for step in range(3):
            column = (above[square + step] > 0) + (beside[square + step] > 0) + (below[square + step] > 0)
            company = np.uint8(company + column)
        least = np.uint8(128 if company <= 2 else 48 if company == 3 else 0)
        out[square] = max(beside[square + 1], least) if beside[square + 1] else np.uint8(0)


@kernel
def mark(xs: Words, ys: Words, live: Words, shift: int, left: int, top: int, shades: Shades) -> None:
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
