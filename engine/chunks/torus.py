"""Windows at the seam of a torus, which are pieced together by modular coordinates. The torus may be of any size."""

from engine.bits import Words, bits_between
from engine.chunks.pool import GRID_HEIGHT, GRID_WIDTH, MARGIN, PLANE_COUNT, SIZE, Pool, entry_for, start_of
from engine.jit import subroutine


@subroutine
def piece_at(place: int, position: int, size: int) -> tuple[int, int, int]:
    """What a chunk's window shows from `position` on one axis: which chunk's place, from which cell, and how many."""
    cell, length = place * SIZE - MARGIN + position, 64 - position
    if size:
        from_edge = (cell + size // 2) % size
        cell, length = from_edge - size // 2, min(length, size - from_edge)
    return cell // SIZE, cell % SIZE, min(length, SIZE - cell % SIZE)


@subroutine
def gather_across_seam(pool: Pool, chunk: int, plane: int, window: Words) -> None:
    for y in range(64):
        window[y] = 0
    y = 0
    while y < 64:
        place_y, row, height = piece_at(pool.places[chunk, 1], y, pool.header[GRID_HEIGHT])
        x = 0
        while x < 64:
            place_x, column, width = piece_at(pool.places[chunk, 0], x, pool.header[GRID_WIDTH])
            source = pool.table[entry_for(pool.table, pool.places, place_x, place_y)]
            start = start_of(pool.sides, pool.header[PLANE_COUNT], source) + plane * SIZE + row
            rows, part, mask = pool.rows[start:], window[y:], bits_between(0, width)
            for down in range(height):
                part[down] |= (rows[down] >> column & mask) << x
            x += width
        y += height
