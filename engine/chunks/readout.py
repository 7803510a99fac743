"""Look at the chunks without changing a cell: population, bounds and pictures."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.bits import Words, count_ones, leading_zeros, trailing_zeros
from engine.chunks.pool import BLOCK, HIGH_WATER, PLANE_COUNT, SIZE, UNUSED, Pool, start_of
from engine.jit import inlined, kernel
from engine.vectors import loader, store

Tallies = NDArray[np.uint16]  # [chunk, block row, block column]
BLOCKS = SIZE // BLOCK
BLOCK_SHIFT = BLOCK.bit_length() - 1
PADDING = SIZE + 8  # round a canvas, so that chunks are drawn whole, a word at a time

_EACH_BYTE = 0x0101010101010101
_BYTE_BITS = (np.arange(256)[:, None] >> np.arange(8)) & 1
# [shift, byte]: a word whose byte i counts the cells in the byte's group i of 2^shift.
_COUNTS = np.array([_BYTE_BITS @ (1 << (8 * (np.arange(8) >> shift))) for shift in range(BLOCK_SHIFT)])
_load_word = loader(1)


class Frame(NamedTuple):
    """Cell x falls in pixel `((x + offset_x) >> shift) - left`, and likewise y."""

    left: int
    top: int
    offset_x: int
    offset_y: int
    shift: int


@inlined
def _live_row(rows: Words, at: int, planes: int) -> int:
    live = rows[np.uint64(at)]
    for plane in range(1, planes):
        live |= rows[np.uint64(at + plane * SIZE)]
    return live


@kernel
def tally(pool: Pool, tallies: Tallies) -> int:
    """Bring the tallies up to date, and return the population."""
    planes = pool.header[PLANE_COUNT]
    population = 0
    for chunk in range(pool.header[HIGH_WATER]):
        if pool.places[chunk, 0] == UNUSED:
            continue
        for band in range(BLOCKS):
            if not pool.tallied[chunk]:
                start = start_of(pool.sides, planes, chunk) + band * BLOCK
                west = east = whole = 0
                for row in range(BLOCK):
                    live = _live_row(pool.rows, start + row, planes)
                    west += count_ones(live << (64 - BLOCK))
                    east += count_ones(live >> (2 * BLOCK))
                    whole += count_ones(live)
                tallies[chunk, band, 0] = west
                tallies[chunk, band, 1] = whole - west - east
                tallies[chunk, band, 2] = east
            for block in range(BLOCKS):
                population += tallies[chunk, band, block]
        pool.tallied[chunk] = True
    return population


@kernel
def find_edges(pool: Pool) -> tuple[int, int, int, int]:
    """Left, top, right and bottom of the cells. With no cells, left is past right."""
    planes = pool.header[PLANE_COUNT]
    left, top, right, bottom = -UNUSED, -UNUSED, UNUSED, UNUSED
    for chunk in range(pool.header[HIGH_WATER]):
        x, y = pool.places[chunk, 0] * SIZE, pool.places[chunk, 1] * SIZE
        if pool.places[chunk, 0] == UNUSED or (left <= x <= right - SIZE and top <= y <= bottom - SIZE):
            continue
        start = start_of(pool.sides, planes, chunk)
        columns = rows = 0
        for row in range(SIZE):
            live = _live_row(pool.rows, start + row, planes)
            columns |= live
            rows |= (live != 0) << row
        if columns:
            left, right = min(left, x + trailing_zeros(columns)), max(right, x + 64 - leading_zeros(columns))
            top, bottom = min(top, y + trailing_zeros(rows)), max(bottom, y + 64 - leading_zeros(rows))
    return left, top, right, bottom


@inlined
def _draw_chunk(rows: Words, start: int, planes: int, shift: int, canvas: NDArray[np.uint8], at: int) -> None:
    """Draw eight pixels at a time, one in each byte of a word."""
    group = 1 << shift
    for band in range(SIZE >> shift):
        for layer in range(1 if shift else planes):  # states take a layer for each plane; density takes one in all
            for column in range(0, SIZE, 8 * group):
                pixels = 0
                for row in range(band * group, (band + 1) * group):
                    live = _live_row(rows, start + layer * SIZE + row, planes if shift else 1) >> column
                    for byte in range(min(group, SIZE // 8)):
                        pixels += _COUNTS[shift, (live >> (8 * byte)) & 255] << (byte * (64 >> shift))
                if shift:  # from 0..group^2 to 0..255
                    pixels = (pixels << (8 - 2 * shift)) - ((pixels >> (2 * shift)) & _EACH_BYTE)
                place = at + band * canvas.shape[1] + (column >> shift)
                store(canvas, place, _load_word(canvas, place) | (pixels << layer))


@kernel
def draw_cells(pool: Pool, left: int, top: int, shift: int, canvas: NDArray[np.uint8]) -> None:
    """Draw at a shift below BLOCK_SHIFT, on a canvas whose corner, padding included, is pixel (left, top)."""
    planes = pool.header[PLANE_COUNT]
    for chunk in range(pool.header[HIGH_WATER]):
        x, y = ((pool.places[chunk, 0] * SIZE) >> shift) - left, ((pool.places[chunk, 1] * SIZE) >> shift) - top
        if pool.places[chunk, 0] != UNUSED and 0 <= x <= canvas.shape[1] - PADDING and 0 <= y <= len(canvas) - PADDING:
            start = start_of(pool.sides, planes, chunk)
            at = y * canvas.shape[1] + x
            # A constant shift lets the compiler unroll the loops, which makes them several times as fast.
            if planes > 1 or shift == 3:
                _draw_chunk(pool.rows, start, planes, shift, canvas, at)
            elif shift == 2:
                _draw_chunk(pool.rows, start, 1, 2, canvas, at)
            elif shift == 1:
                _draw_chunk(pool.rows, start, 1, 1, canvas, at)
            else:
                _draw_chunk(pool.rows, start, 1, 0, canvas, at)


@kernel
def draw_blocks(
    places: Words, tallies: Tallies, frame: Frame, scale: float, sums: NDArray[np.float32], out: NDArray[np.uint8]
) -> None:
    """Draw from the tallies."""
    left, top, offset_x, offset_y, shift = frame
    for chunk in range(len(places)):
        if places[chunk, 0] == UNUSED:
            continue
        for band in range(BLOCKS):
            y = ((places[chunk, 1] * SIZE + band * BLOCK + offset_y) >> shift) - top
            for block in range(BLOCKS if 0 <= y < out.shape[0] else 0):
                x = ((places[chunk, 0] * SIZE + block * BLOCK + offset_x) >> shift) - left
                if tallies[chunk, band, block] and 0 <= x < out.shape[1]:
                    sums[y, x] += tallies[chunk, band, block]
                    out[y, x] = min(max(sums[y, x] * scale, 1.0), 255.0)
