"""Step a list of cells while tracing which of them affect each other.

The engines behind `World` are far faster, but they know nothing of a cell's ancestry.
"""

from numpy import int32, int64, uint8
from numpy.typing import NDArray

from engine.jit import inlined, kernel

# The columns of a place: a cell, or an empty neighbour of one. ORIGIN is the index of a first cell that it stems from.
X, Y, STATE, ORIGIN, NEIGHBOURS, BUCKET = range(6)
# The columns of the log, which has a row for each generation. DIGEST does not depend on position.
POPULATION, LEFT, TOP, RIGHT, BOTTOM, DIGEST = range(6)

_DX, _DY = (0, 0, 1, 1, 1, 0, -1, -1, -1), (0, -1, -1, 0, 1, 1, 1, 0, -1)  # the cell, then clockwise from north
_MIX_X, _MIX_Y = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D


@kernel
def trace(
    cells: NDArray[int64],
    count: int,
    places: NDArray[int64],
    buckets: NDArray[int32],
    groups: NDArray[int64],
    successors: NDArray[uint8],
    parity: int,
    grid: tuple[int, int, int],
    stop_on_return: bool,
    log: NDArray[int64],
) -> int:
    """Step `cells[:count]` in place until the log is full or `places` would overflow. Returns the generations run.

    `successors[parity, state, neighbours]` is the rule, and `grid` is (width, height, wraps). `groups` starts as
    0, 1, 2... and ends with one number for all the first cells whose offspring came within two cells of each other.
    """
    generation = 0
    while True:
        _describe(cells, count, log[generation])
        returned = generation > 0 and log[generation, DIGEST] == log[0, DIGEST] and generation % len(successors) == 0
        if generation == len(log) - 1 or count == 0 or (returned and stop_on_return):
            break
        used = _spread(cells, count, places, buckets, groups, grid)
        if used < 0:
            break
        count = 0
        for place in range(used):
            buckets[places[place, BUCKET]] = 0
            state = successors[(parity + generation) % len(successors), places[place, STATE], places[place, NEIGHBOURS]]
            if state:
                cells[count, X], cells[count, Y] = places[place, X], places[place, Y]
                cells[count, STATE] = state
                cells[count, ORIGIN] = places[place, ORIGIN]
                count += 1
        generation += 1
    for origin in range(len(groups)):
        groups[origin] = _root(groups, origin)
    return generation


@inlined
def _spread(
    cells: NDArray[int64],
    count: int,
    places: NDArray[int64],
    buckets: NDArray[int32],
    groups: NDArray[int64],
    grid: tuple[int, int, int],
) -> int:
    """Tell the nine places round each cell about it. Returns how many places there are, or -1 for too many."""
    width, height, wraps = grid
    last_bucket = len(buckets) - 1  # there is a power of two of them
    used = 0
    for cell in range(count):
        if used + 9 > len(places):
            return -1
        origin = _root(groups, cells[cell, ORIGIN])
        for side in range(9):
            x, y = cells[cell, X] - _DX[side], cells[cell, Y] - _DY[side]
            over_x, over_y = _overshoot(x, width), _overshoot(y, height)
            if (over_x or over_y) and not wraps:
                continue
            x, y = x - over_x, y - over_y
            bucket = ((x * _MIX_X + y * _MIX_Y) >> 32) & last_bucket
            while buckets[bucket] and (places[buckets[bucket] - 1, X] != x or places[buckets[bucket] - 1, Y] != y):
                bucket = (bucket + 1) & last_bucket
            place = buckets[bucket] - 1
            if place < 0:
                place = used
                used += 1
                buckets[bucket] = used
                places[place, X], places[place, Y] = x, y
                places[place, STATE] = places[place, NEIGHBOURS] = 0
                places[place, ORIGIN] = origin
                places[place, BUCKET] = bucket
            elif places[place, ORIGIN] != origin:
                other = _root(groups, places[place, ORIGIN])
                groups[max(origin, other)] = min(origin, other)
                origin = min(origin, other)
            if side == 0:
                places[place, STATE] = cells[cell, STATE]
            elif cells[cell, STATE] == 1:
                places[place, NEIGHBOURS] |= 1 << (side - 1)
    return used


@inlined
def _overshoot(position: int, size: int) -> int:
    """What to subtract from a coordinate just beyond the grid's edge to bring it in at the other side."""
    if position >= size - (size >> 1):
        return size
    return -size if position < -(size >> 1) else 0


@inlined
def _root(groups: NDArray[int64], member: int) -> int:
    while groups[member] != member:
        groups[member] = groups[groups[member]]
        member = groups[member]
    return member


@inlined
def _describe(cells: NDArray[int64], count: int, row: NDArray[int64]) -> None:
    left = right = cells[0, X]
    top = bottom = cells[0, Y]
    digest = 0
    for cell in range(count):
        left, right = min(left, cells[cell, X]), max(right, cells[cell, X])
        top, bottom = min(top, cells[cell, Y]), max(bottom, cells[cell, Y])
    for cell in range(count):
        mixed = (cells[cell, X] - left) * _MIX_X + (cells[cell, Y] - top) * _MIX_Y + cells[cell, STATE]
        mixed = (mixed ^ (mixed >> 31)) * _MIX_X
        digest += (mixed ^ (mixed >> 29)) * _MIX_Y
    row[POPULATION] = count
    row[DIGEST] = digest
    row[LEFT], row[TOP], row[RIGHT], row[BOTTOM] = left, top, right + 1, bottom + 1
