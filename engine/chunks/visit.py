"""A visit gathers a chunk and its margin into a window, steps the window, and keeps the middle.

Most windows are nearly empty: a glider fills three rows. So a group of visits is sorted by the height of what
they hold, and windows of like height go through the kernel together, each slid to the same top row.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.bits import Words, bits_between, leading_zeros, trailing_zeros
from engine.chunks.pool import (
    EAST,
    GRID_HEIGHT,
    GRID_WIDTH,
    MARGIN,
    NORTH,
    NORTH_EAST,
    NORTH_WEST,
    PLANE_COUNT,
    ROW_MASK,
    SIZE,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    WEST,
    WRAPS,
    Pool,
    grid_span,
    start_of,
)
from engine.chunks.torus import gather_across_seam
from engine.jit import inlined, subroutine
from engine.kernel.step import INSIDE, PLANE_WORDS, SIDE, new_workspace, step_windows
from engine.vectors import (
    LANES,
    Vector,
    aligned_words,
    fill_row,
    filler,
    loader,
    nonzero_words,
    or_of_words,
    store,
)

GROUP = 32
# What a visit reports. Bits 0 to 7 are the directions of the neighbours that can see the change.
CHANGED, OCCUPIED = 1 << 8, 1 << 9

_STRIDE = SIDE + MARGIN  # of the staged windows: a slid window can spill a margin's height
_SLID_TOP = 2 * MARGIN  # leaves room for cells to spread before the spoiled edge reaches them
_TALLEST_SLID = SIDE - 2 * _SLID_TOP
_WEST_EDGE, _EAST_EDGE = (1 << MARGIN) - 1, ROW_MASK & ~(ROW_MASK >> MARGIN)
load_eight, fill_eight = loader(MARGIN), filler(MARGIN)


class Pass(NamedTuple):
    """What each visit of a pass does."""

    program: Words
    parity: int  # of the generation that it starts from
    length: int  # generations


class Scratch(NamedTuple):
    """One thread's room to work."""

    staged: Words  # [plane, visit, row], flat
    work: Words
    firsts: Words  # each visit's first row that has cells
    heights: Words
    by_height: Words  # for each class of height, a bit for each of its visits
    batch: Words  # the visit in each lane
    sources: Words  # for each lane, the staged word that its top row comes from


def new_scratch() -> Scratch:
    lists = np.zeros((5, GROUP), np.int64)
    return Scratch(aligned_words(MARGIN + 8 * GROUP * _STRIDE + MARGIN), new_workspace(), *lists)


@inlined
def _staged_at(visit: int, plane: int) -> int:
    return MARGIN + (plane * GROUP + visit) * _STRIDE


@inlined
def _join(rows: Words, west: int, middle: int, east: int, row: int) -> Vector:
    """Eight rows of a window, from three chunks side by side."""
    sides = (load_eight(rows, west + row) >> (SIZE - MARGIN)) | (load_eight(rows, east + row) << (SIZE + MARGIN))
    return sides | (load_eight(rows, middle + row) << MARGIN)


@inlined
def _gather(pool: Pool, chunk: int, plane: int, staged: Words, at: int) -> int:
    """Fill a window. Returns a mask of its rows that have cells."""
    rows = pool.rows[plane * SIZE :]
    sides = pool.sides
    planes = pool.header[PLANE_COUNT]
    links = pool.links[chunk]
    west, east = start_of(sides, planes, links[NORTH_WEST]), start_of(sides, planes, links[NORTH_EAST])
    band = _join(rows, west, start_of(sides, planes, links[NORTH]), east, SIZE - MARGIN)
    store(staged, at, band)
    occupied = nonzero_words(band)
    west, east = start_of(sides, planes, links[WEST]), start_of(sides, planes, links[EAST])
    middle = start_of(sides, planes, chunk)
    for row in range(0, SIZE, MARGIN):
        band = _join(rows, west, middle, east, row)
        store(staged, at + MARGIN + row, band)
        occupied |= nonzero_words(band) << (MARGIN + row)
    west, east = start_of(sides, planes, links[SOUTH_WEST]), start_of(sides, planes, links[SOUTH_EAST])
    band = _join(rows, west, start_of(sides, planes, links[SOUTH]), east, 0)
    store(staged, at + MARGIN + SIZE, band)
    return occupied | (nonzero_words(band) << (MARGIN + SIZE))


@subroutine
def _mask_to_grid(pool: Pool, chunk: int, words: Words, step: int, first_row: int) -> None:
    """Clear what lies off the grid in 64 rows, `step` words apart, that start at a row of the chunk's window."""
    left, right = grid_span(pool.places[chunk, 0], pool.header[GRID_WIDTH])
    top, bottom = grid_span(pool.places[chunk, 1], pool.header[GRID_HEIGHT])
    columns = bits_between(left, right)
    for row in range(SIDE):
        words[row * step] &= columns if top <= first_row + row < bottom else 0


@inlined
def _step_batch(pool: Pool, chunks: NDArray[np.int32], scratch: Scratch, step: Pass) -> None:
    """Step the staged windows that `scratch.batch` names."""
    staged, work, batch, sources = scratch.staged, scratch.work, scratch.batch, scratch.sources
    height = boxed = 0
    for lane in range(LANES):
        height = max(height, scratch.heights[batch[lane]])
        boxed |= pool.on_edge[chunks[batch[lane]]] & (pool.header[WRAPS] == 0)
    slides = height <= _TALLEST_SLID
    top = _SLID_TOP if slides else 0
    height = height if slides else SIDE
    spread = step.length if slides else 0
    for lane in range(LANES):
        sources[lane] = _staged_at(batch[lane], 0) + min(scratch.firsts[batch[lane]], SIDE - height)
    if boxed:
        for row in range(SIDE):
            store(work, INSIDE + row * LANES, fill_row(-1))
        for lane in range(LANES):
            first_row = sources[lane] - _staged_at(batch[lane], 0) - top
            _mask_to_grid(pool, chunks[batch[lane]], work[INSIDE + lane :], LANES, first_row)
    for plane in range(pool.header[PLANE_COUNT]):
        origin = plane * PLANE_WORDS + top * LANES
        if spread:
            for row in range(MARGIN + 1):
                store(work, origin - (row + 1) * LANES, fill_row(0))
                store(work, origin + (height + row) * LANES, fill_row(0))
        copy_into_lanes(work, origin, staged[plane * GROUP * _STRIDE :], sources, 0, height)
    step_windows(work, step.program, step.parity, step.length, top, top + height, boxed)
    first, stop = (-spread, height + spread) if spread else (MARGIN, MARGIN + SIZE)
    for plane in range(pool.header[PLANE_COUNT]):
        copy_from_lanes(
            work, plane * PLANE_WORDS + top * LANES, staged[plane * GROUP * _STRIDE :], sources, first, stop
        )


@inlined
def copy_into_lanes(work: Words, origin: int, staged: Words, sources: Words, first: int, stop: int) -> None:
    for row in range(first, stop):
        for lane in range(LANES):
            work[np.uint64(origin + row * LANES + lane)] = staged[np.uint64(sources[lane] + row)]


@inlined
def copy_from_lanes(work: Words, origin: int, staged: Words, sources: Words, first: int, stop: int) -> None:
    for row in range(first, stop):
        for lane in range(LANES):
            staged[np.uint64(sources[lane] + row)] = work[np.uint64(origin + row * LANES + lane)]


@inlined
def report_on(top: Vector, anywhere: Vector, bottom: Vector) -> int:
    """Who can see some cells of a chunk, given their first eight rows, all their rows ORed, and their last eight."""
    north, columns, south = or_of_words(top), or_of_words(anywhere), or_of_words(bottom)
    report = ((north != 0) << NORTH) | ((south != 0) << SOUTH) | ((columns != 0) * CHANGED)
    report |= (((north & _WEST_EDGE) != 0) << NORTH_WEST) | (((north & _EAST_EDGE) != 0) << NORTH_EAST)
    report |= (((south & _WEST_EDGE) != 0) << SOUTH_WEST) | (((south & _EAST_EDGE) != 0) << SOUTH_EAST)
    return report | (((columns & _WEST_EDGE) != 0) << WEST) | (((columns & _EAST_EDGE) != 0) << EAST)


@inlined
def _keep_middle(rows: Words, present: int, future: int, staged: Words, at: int) -> int:
    """Write one plane of a chunk's future, and report how it differs from the present."""
    cells = top = changes = change = fill_eight(0)
    for row in range(0, SIZE, MARGIN):
        band = (load_eight(staged, at + MARGIN + row) >> MARGIN) & ROW_MASK
        change = band ^ load_eight(rows, present + row)
        store(rows, future + row, band)
        cells |= band
        changes |= change
        if row == 0:
            top = change
    return report_on(top, changes, change) | ((nonzero_words(cells) != 0) * OCCUPIED)


@subroutine
def visit_group(
    pool: Pool, chunks: NDArray[np.int32], reports: NDArray[np.int16], scratch: Scratch, step: Pass
) -> None:
    """Work out the future of up to GROUP chunks. The present is only read."""
    planes = pool.header[PLANE_COUNT]
    staged = scratch.staged
    classes = 0
    for visit in range(len(chunks)):
        chunk = np.int64(chunks[visit])
        occupied = 0
        for plane in range(planes):
            if pool.header[WRAPS] and pool.on_edge[chunk]:
                gather_across_seam(pool, chunk, plane, staged[_staged_at(visit, plane) :])
                for row in range(0, SIDE, MARGIN):
                    occupied |= nonzero_words(load_eight(staged, _staged_at(visit, plane) + row)) << row
            else:
                occupied |= _gather(pool, chunk, plane, staged, _staged_at(visit, plane))
        scratch.firsts[visit] = trailing_zeros(occupied)
        scratch.heights[visit] = max(SIDE - leading_zeros(occupied) - trailing_zeros(occupied), 0)
        height_class = (SIDE - min(scratch.heights[visit], _TALLEST_SLID + 1)) >> 2  # the tallest come first
        scratch.by_height[height_class] |= 1 << visit
        classes |= 1 << height_class

    lane = 0
    while classes:
        height_class = trailing_zeros(classes)
        visit = trailing_zeros(scratch.by_height[height_class])
        scratch.by_height[height_class] ^= 1 << visit
        classes ^= (scratch.by_height[height_class] == 0) << height_class
        scratch.batch[lane] = visit
        lane += 1
        if lane == LANES or not classes:
            for spare in range(lane, LANES):
                scratch.batch[spare] = visit
            _step_batch(pool, chunks, scratch, step)
            lane = 0

    for visit in range(len(chunks)):
        chunk = np.int64(chunks[visit])
        report = 0
        present = start_of(pool.sides, planes, chunk)
        future = (4 * chunk + 1) * planes * SIZE - present
        for plane in range(planes):
            if pool.header[WRAPS] and pool.on_edge[chunk]:
                _mask_to_grid(pool, chunk, staged[_staged_at(visit, plane) :], 1, 0)
            report |= _keep_middle(
                pool.rows, present + plane * SIZE, future + plane * SIZE, staged, _staged_at(visit, plane)
            )
        reports[visit] = report
