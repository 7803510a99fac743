"""Windows at the seam of a torus, which are pieced together by modular coordinates. The torus may be of any size."""

from typing import NamedTuple

from engine.bits import Words, bits_between
from engine.chunks.pool import GRID_HEIGHT, GRID_WIDTH, MARGIN, PLANE_COUNT, SIZE, Pool, entry_for, start_of
from engine.jit import inlined, subroutine


class Span(NamedTuple):
    """Along one axis, the part of a window that one chunk fills."""

    start: int  # in the window
    length: int
    place: int  # of that chunk
    offset: int  # within it


@inlined
def _span_at(place: int, start: int, size: int) -> Span:
    cell = place * SIZE - MARGIN + start
    length = 64 - start
    if size:
        from_edge = (cell + size // 2) % size
        cell = from_edge - size // 2
        length = min(length, size - from_edge)
    return Span(start, min(length, SIZE - cell % SIZE), cell // SIZE, cell % SIZE)


@inlined
def first_piece(pool: Pool, chunk: int, top: int) -> tuple[Span, Span]:
    """The leftmost piece from a row of a chunk's window, across and down. Below the window it has no height."""
    across = _span_at(pool.places[chunk, 0], 0, pool.header[GRID_WIDTH])
    return across, _span_at(pool.places[chunk, 1], top, pool.header[GRID_HEIGHT])


@inlined
def next_piece(pool: Pool, chunk: int, across: Span, down: Span) -> tuple[Span, Span]:
    """In reading order."""
    left = across.start + across.length
    if left < 64:
        return _span_at(pool.places[chunk, 0], left, pool.header[GRID_WIDTH]), down
    return first_piece(pool, chunk, down.start + down.length)


@subroutine
def gather_across_seam(pool: Pool, chunk: int, plane: int, window: Words) -> None:
    for y in range(64):
        window[y] = 0
    across, down = first_piece(pool, chunk, 0)
    while down.length:
        source = pool.table[entry_for(pool.table, pool.places, across.place, down.place)]
        rows = pool.rows[start_of(pool.sides, pool.header[PLANE_COUNT], source) + plane * SIZE + down.offset :]
        part = window[down.start :]
        mask = bits_between(0, across.length)
        for row in range(down.length):
            part[row] |= ((rows[row] >> across.offset) & mask) << across.start
        across, down = next_piece(pool, chunk, across, down)
