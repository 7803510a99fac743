"""The chunks, in flat arrays, and the hash map that finds one by its place."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.bits import Words, shift_down
from engine.jit import inlined, kernel, subroutine
from engine.vectors import aligned_words

SIZE = 48  # a chunk and its margins fill a window
MARGIN = 8  # and so the most generations in one pass
BLOCK = 16  # the side of the squares whose cells are tallied
ROW_MASK = (1 << SIZE) - 1
# Directions are clockwise from north, so the opposite of d is d ^ 4.
NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST = range(8)
_DX, _DY = np.array([0, 1, 1, 1, 0, -1, -1, -1]), np.array([-1, -1, 0, 1, 1, 1, 0, -1])
UNUSED = -(2**62)  # the x of a free slot

# A slot below HIGH_WATER holds a chunk, or is among the first FREED of `free`.
HIGH_WATER, FREED, PLANE_COUNT, GRID_WIDTH, GRID_HEIGHT, WRAPS = range(6)


class Pool(NamedTuple):
    """Chunk 0 is always empty, and stands for every chunk that does not exist."""

    header: Words
    rows: Words  # [chunk, side, plane, row], flat. A pass reads one side and writes the other.
    sides: NDArray[np.uint8]  # which side is the present
    places: Words  # [chunk, x or y], counted in chunks
    links: NDArray[np.int32]  # [chunk, direction]
    on_edge: NDArray[np.bool_]  # whether its window reaches past the edge of a torus or box
    tallied: NDArray[np.bool_]  # whether its tallies are up to date
    free: NDArray[np.int32]
    table: NDArray[np.int32]  # open addressing, at most half full


def bytes_per_chunk(planes: int) -> int:
    return 2 * planes * SIZE * 8 + 100  # the rest is a chunk's share of the pool's and the schedule's small arrays


def new_pool(capacity: int, planes: int, width: int, height: int, wraps: int) -> Pool:
    """The system commits memory only to the slots that get used."""
    pool = Pool(
        header=np.array([1, 0, planes, width, height, wraps], np.int64),
        rows=aligned_words(capacity * 2 * planes * SIZE),
        sides=np.zeros(capacity, np.uint8),
        places=np.zeros((capacity, 2), np.int64),
        links=np.zeros((capacity, 8), np.int32),
        on_edge=np.zeros(capacity, np.bool_),
        tallied=np.zeros(capacity, np.bool_),
        free=np.zeros(capacity, np.int32),
        table=np.zeros(2 << (capacity - 1).bit_length(), np.int32),
    )
    pool.places[0, 0] = UNUSED
    return pool


def copy_into(larger: Iterable[Any], arrays: Iterable[Any]) -> None:
    for new, old in zip(larger, arrays, strict=True):
        new[tuple(map(slice, old.shape))] = old


def enlarged(pool: Pool, capacity: int) -> Pool:
    larger = new_pool(capacity, *pool.header[PLANE_COUNT:].tolist())
    copy_into(larger[:-1], pool[:-1])
    _fill_table(larger.table, larger.places[: pool.header[HIGH_WATER]])
    return larger


def used_slots(pool: Pool) -> NDArray[np.intp]:
    return np.flatnonzero(pool.places[: pool.header[HIGH_WATER], 0] != UNUSED)


@inlined
def start_of(sides: NDArray[np.uint8], planes: int, chunk: int) -> int:
    """Where a chunk's present rows are."""
    return (2 * chunk + sides[np.uint32(chunk)]) * planes * SIZE


@inlined
def _home(table: NDArray[np.int32], x: int, y: int) -> int:
    mixed = x * 0x2545F4914F6CDD1D + y * 0x5851F42D4C957F2D
    return shift_down((mixed ^ shift_down(mixed, 32)) * 0x2545F4914F6CDD1D, 33) & (len(table) - 1)


@inlined
def _next_entry(table: NDArray[np.int32], entry: int) -> int:
    return (entry + 1) & (len(table) - 1)


@inlined
def entry_for(table: NDArray[np.int32], places: Words, x: int, y: int) -> int:
    """The entry of the table that holds the chunk at a place, or the empty one that would."""
    entry = _home(table, x, y)
    while table[entry] and (places[table[entry], 0] != x or places[table[entry], 1] != y):
        entry = _next_entry(table, entry)
    return entry


@kernel
def _fill_table(table: NDArray[np.int32], places: Words) -> None:
    for chunk in range(len(places)):
        if places[chunk, 0] != UNUSED:
            table[entry_for(table, places, places[chunk, 0], places[chunk, 1])] = chunk


@inlined
def grid_span(place: int, size: int) -> tuple[int, int]:
    """Where the grid starts and stops along one axis of a chunk's window, cut to the window."""
    start = -(size // 2) - (place * SIZE - MARGIN)
    return (max(start, 0), min(start + size, 64)) if size else (0, 64)


@subroutine
def make_chunk(pool: Pool, x: int, y: int) -> int:
    """The chunk at a place, made empty if there is none. Returns 0 when the pool is full."""
    header, table, places = pool.header, pool.table, pool.places
    entry = entry_for(table, places, x, y)
    chunk = int(table[entry])
    if chunk:
        return chunk
    if header[FREED]:
        header[FREED] -= 1
        chunk = pool.free[header[FREED]]
    elif header[HIGH_WATER] < len(places):
        chunk = header[HIGH_WATER]
        header[HIGH_WATER] += 1
    else:
        return 0
    table[entry] = chunk
    places[chunk, 0], places[chunk, 1] = x, y
    pool.tallied[chunk] = False
    left, right = grid_span(x, header[GRID_WIDTH])
    top, bottom = grid_span(y, header[GRID_HEIGHT])
    pool.on_edge[chunk] = right - left < 64 or bottom - top < 64
    for direction in range(8):
        neighbour = table[entry_for(table, places, x + _DX[direction], y + _DY[direction])]
        pool.links[chunk, direction], pool.links[neighbour, direction ^ 4] = neighbour, chunk
    return chunk


@inlined
def place_beside(places: Words, chunk: int, direction: int) -> tuple[int, int]:
    return places[chunk, 0] + _DX[direction], places[chunk, 1] + _DY[direction]


@subroutine
def free_chunk(pool: Pool, chunk: int) -> None:
    """Give up an empty chunk."""
    table, places = pool.table, pool.places
    for direction in range(8):
        pool.links[pool.links[chunk, direction], direction ^ 4] = 0
    # Entries after the gap might have been pushed past it, so each is put in afresh.
    entry = entry_for(table, places, places[chunk, 0], places[chunk, 1])
    table[entry] = 0
    while table[_next_entry(table, entry)]:
        entry = _next_entry(table, entry)
        other, table[entry] = table[entry], 0
        table[entry_for(table, places, places[other, 0], places[other, 1])] = other
    places[chunk, 0] = UNUSED
    pool.free[pool.header[FREED]] = chunk
    pool.header[FREED] += 1
