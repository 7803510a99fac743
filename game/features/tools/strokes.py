"""The cells that a round brush covers."""

import math

import numpy as np

from engine.cells import Cells, lowest_bits
from engine.errors import GlowlifeError

Position = tuple[int, int]
MAX_SWEEP = 2**20  # cells, from one position of the pointer to the next
ZOOM_IN = "Zoom in to draw: from here a stroke would cover too many cells"


def sweep(start: Position, end: Position, width: int, limit: int = MAX_SWEEP) -> Cells:
    """All that a brush so many cells wide covers on its way from one cell to another."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy))
    if (steps + width) * width > limit:
        raise GlowlifeError(ZOOM_IN)
    if width == 1:
        along = np.linspace(0, 1, steps + 1)
        return Cells.from_points(np.rint(along * dx), np.rint(along * dy), 1, *start)
    centre, radius = (width + 1) % 2 / 2, width / 2 - 0.05  # an even brush is centred on a corner
    rows = np.arange(min(dy, 0) - (width - 1) // 2, max(dy, 0) + width // 2 + 1)
    heights = rows - centre
    lean = radius * dx / (math.hypot(dx, dy) or 1)
    lefts, rights = np.full(len(rows), np.inf), np.full(len(rows), -np.inf)
    # A row reaches furthest where it meets a side of the band, or else on one of the two end discs.
    for along in [np.clip((heights + side) / dy, 0, 1) for side in (lean, -lean)] if dy else np.array([0, 1]):
        reach = np.sqrt(np.maximum(radius**2 - (heights - along * dy) ** 2, 0))
        lefts, rights = np.minimum(lefts, along * dx - reach), np.maximum(rights, along * dx + reach)
    starts, stops = np.ceil(lefts + centre).astype(np.int64), np.floor(rights + centre).astype(np.int64) + 1
    counts = -((starts - stops) // 64)
    row_of = np.repeat(np.arange(len(rows)), counts)
    xs = starts[row_of] + 64 * (np.arange(len(row_of)) - (np.cumsum(counts) - counts)[row_of])
    bits = lowest_bits(stops[row_of] - xs)
    return Cells.from_strips(xs, rows[row_of], bits[:, None], *start)


def speckled(cells: Cells, density: float, seed: int) -> Cells:
    """A share of the cells, chosen by their places, so that going over a spot again does not thicken it."""
    xs, ys, _ = cells.points()
    low = (xs + cells.x % 2**32) % 2**32
    high = (ys + cells.y % 2**32) << 32
    noise = (high | low).view(np.uint64) + np.uint64(seed)
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # SplitMix64's mixing
        noise = (noise ^ (noise >> np.uint64(31))) * np.uint64(multiplier)
    kept = (noise >> np.uint64(40)) < density * 2**24
    return Cells.from_points(xs[kept], ys[kept], 1, cells.x, cells.y)


def straightened(start: Position, end: Position) -> Position:
    """`end`, pulled onto a row, a column or a diagonal through `start` when it is within 6 degrees of one."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    long, short = max(abs(dx), abs(dy)), min(abs(dx), abs(dy))
    if 10 * short < long:
        dx, dy = (dx, 0) if abs(dx) == long else (0, dy)
    elif 5 * short > 4 * long:
        dx, dy = long if dx > 0 else -long, long if dy > 0 else -long
    return start[0] + dx, start[1] + dy
