"""Move cells into chunks and out of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.bits import Words, bits_between, live_cells, shift_down
from engine.cells import Cells
from engine.chunks.pool import PLANE_COUNT, ROW_MASK, SIZE, Pool, entry_for, make_chunk, start_of, used_slots
from engine.jit import kernel
from engine.rect import Rect

RESERVE, ADD, ERASE = range(3)  # reserving makes the chunks that adding will need, and changes no cell


@kernel
def put_strips(pool: Pool, xs: Words, ys: Words, bits: Words, left: int, top: int, mode: int) -> int:
    """Write strips whose corner is at (left, top). Returns how many were done before the pool ran out."""
    planes = pool.header[PLANE_COUNT]
    for strip in range(len(xs)):
        place_x, column = divmod(left + xs[strip], SIZE)
        place_y, row = divmod(top + ys[strip], SIZE)
        live = live_cells(bits, strip)
        for skipped in range(-column, 64, SIZE):  # the strip's cells to the left of each chunk that it crosses
            down, up = max(skipped, 0), max(-skipped, 0)
            touched = (shift_down(live, down) << up) & ROW_MASK
            x = place_x + (skipped + column) // SIZE
            chunk = np.int64(pool.table[entry_for(pool.table, pool.places, x, place_y)])
            if touched and not chunk and mode != ERASE:
                chunk = make_chunk(pool, x, place_y)
                if not chunk:
                    return strip
            if not chunk or mode == RESERVE:
                continue
            pool.tallied[chunk] = False
            start = start_of(pool.sides, planes, chunk) + row
            for plane in range(planes):
                added = bits[strip, plane] if mode == ADD and plane < bits.shape[1] else 0
                kept = pool.rows[start + plane * SIZE] & ~touched
                pool.rows[start + plane * SIZE] = kept | ((shift_down(added, down) << up) & ROW_MASK)
    return len(xs)


def needs_more_chunks(cells: Cells, limit: int) -> bool:
    """Whether cells plainly cannot fit, told without taking the memory to try."""
    box = cells.bounds
    if not box or min(len(cells.xs), (box.width // 64) * (box.height // SIZE + 1)) <= limit:
        return False
    tiles = np.sort(cells.ys // SIZE * 0x2545F4914F6CDD1D + cells.xs)  # one number for each 64 x 48 cells
    return bool(np.count_nonzero(tiles[1:] != tiles[:-1]) > limit)


def slots_in(pool: Pool, area: Rect | None) -> Words:
    slots = used_slots(pool)
    if area is None:
        return slots
    xs, ys = pool.places[slots].T * SIZE
    return slots[(xs > area.x - SIZE) & (xs < area.right) & (ys > area.y - SIZE) & (ys < area.bottom)]


def clear_area(pool: Pool, area: Rect) -> None:
    _clear(pool, slots_in(pool, area), area.x, area.y, area.right, area.bottom)


@kernel
def _clear(pool: Pool, slots: Words, left: int, top: int, right: int, bottom: int) -> None:
    planes = pool.header[PLANE_COUNT]
    for chunk in slots:
        x, y = pool.places[chunk, 0] * SIZE, pool.places[chunk, 1] * SIZE
        kept = ~bits_between(left - x, right - x)
        start = start_of(pool.sides, planes, chunk)
        pool.tallied[chunk] = False
        for plane in range(planes):
            for row in range(max(top - y, 0), min(bottom - y, SIZE)):
                pool.rows[start + plane * SIZE + row] &= kept


@dataclass(frozen=True)
class ChunkCopy:
    """Some chunks as they were at one moment."""

    origin: tuple[int, int]
    places: Words
    rows: Words  # [chunk, plane, row]

    @classmethod
    def of(cls, pool: Pool, origin: tuple[int, int], slots: Words) -> "ChunkCopy":
        rows = pool.rows.reshape(-1, pool.header[PLANE_COUNT], SIZE)
        return cls(origin, pool.places[slots], rows.take(2 * slots + pool.sides[slots], axis=0))

    @property
    def nbytes(self) -> int:
        return self.places.nbytes + self.rows.nbytes

    def fields(self) -> dict[str, Any]:
        return {"origin": self.origin, "places": self.places, "rows": self.rows}

    def thaw(self) -> Cells:
        room = min(int(np.count_nonzero(self.rows)), len(self.rows) * SIZE) + 1
        xs, ys = np.empty((2, room), np.int64)
        bits = np.empty((room, self.rows.shape[1]), np.int64)
        count = _list_strips(self.places, self.rows, np.lexsort(self.places.T), xs, ys, bits)
        return Cells.from_strips(xs[:count], ys[:count], bits[:count], *self.origin)


@kernel
def _list_strips(places: Words, rows: Words, order: Words, xs: Words, ys: Words, bits: Words) -> int:
    """List the rows that have cells in reading order, given the chunks' own reading order."""
    count = first = 0
    while first < len(order):
        stop = first
        while stop < len(order) and places[order[stop], 1] == places[order[first], 1]:
            stop += 1
        for row in range(SIZE):
            for chunk in order[first:stop]:
                xs[count], ys[count] = places[chunk, 0] * SIZE, places[chunk, 1] * SIZE + row
                live = 0
                for plane in range(rows.shape[1]):
                    bits[count, plane] = rows[chunk, plane, row]
                    live |= rows[chunk, plane, row]
                count += live != 0
        first = stop
    return count
