"""Which chunks are awake. A chunk sleeps when the last pass changed nothing in its window.

That proves only that another pass of the same length, under the same transitions, would change nothing:
a blinker is unchanged after 8 generations and changed after 1. Any other pass starts by waking everything.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.bits import Words, trailing_zeros
from engine.chunks.pool import (
    HIGH_WATER,
    MARGIN,
    PLANE_COUNT,
    SIZE,
    UNUSED,
    WRAPS,
    Pool,
    copy_into,
    free_chunk,
    make_chunk,
    place_beside,
    start_of,
)
from engine.chunks.torus import first_piece, next_piece
from engine.chunks.visit import CHANGED, OCCUPIED, fill_eight, load_eight, report_on
from engine.jit import inlined, kernel, subroutine

# The pass visits the first AWAKE chunks of queue TURN, of which VISITED are done. WOKEN are in the other queue.
TURN, AWAKE, VISITED, WOKEN = range(4)


class Schedule(NamedTuple):
    counts: Words
    queues: NDArray[np.int32]  # [turn, position]
    reports: NDArray[np.int16]  # by position in this pass's queue
    woken: NDArray[np.bool_]  # by chunk


def new_schedule(capacity: int) -> Schedule:
    queues = np.zeros((2, capacity), np.int32)
    return Schedule(np.zeros(4, np.int64), queues, np.zeros(capacity, np.int16), np.zeros(capacity, np.bool_))


def enlarged_schedule(schedule: Schedule, capacity: int) -> Schedule:
    larger = new_schedule(capacity)
    copy_into(larger, schedule)
    return larger


@kernel
def report_everything(pool: Pool, schedule: Schedule) -> None:
    """Set up a finished pass in which every cell has just appeared, so that all who can see one get woken."""
    counts = schedule.counts
    planes = pool.header[PLANE_COUNT]
    awake = 0
    for chunk in range(pool.header[HIGH_WATER]):
        schedule.woken[chunk] = False
        if pool.places[chunk, 0] == UNUSED:
            continue
        start = start_of(pool.sides, planes, chunk)
        top = anywhere = bottom = fill_eight(0)
        for plane in range(start, start + planes * SIZE, SIZE):
            top, bottom = top | load_eight(pool.rows, plane), bottom | load_eight(pool.rows, plane + SIZE - MARGIN)
            for row in range(0, SIZE, MARGIN):
                anywhere |= load_eight(pool.rows, plane + row)
        schedule.queues[counts[TURN], awake] = chunk
        schedule.reports[awake] = report_on(top, anywhere, bottom)
        awake += 1
    counts[AWAKE] = counts[VISITED] = awake
    counts[WOKEN] = 0


@inlined
def _wake(queue: NDArray[np.int32], woken: NDArray[np.bool_], count: int, chunk: int) -> int:
    """Queue a chunk unless it is queued, and return the new count. No branch: it could not be predicted."""
    queue[np.uint64(count)] = chunk
    count += not woken[np.uint32(chunk)]
    woken[np.uint32(chunk)] = True
    return count


@subroutine
def _wake_across_seam(pool: Pool, schedule: Schedule, chunk: int) -> bool:
    """Wake every chunk that shows in this one's window, as those are the chunks whose windows it shows in."""
    counts = schedule.counts
    across, down = first_piece(pool, chunk, 0)
    while down.length:
        other = make_chunk(pool, across.place, down.place)
        if not other:
            return False
        counts[WOKEN] = _wake(schedule.queues[1 - counts[TURN]], schedule.woken, counts[WOKEN], other)
        across, down = next_piece(pool, chunk, across, down)
    return True


@subroutine
def _wake_for_reports(pool: Pool, schedule: Schedule) -> bool:
    """Fill the next queue. Returns False if the pool runs out, and can then be called again."""
    counts, woken = schedule.counts, schedule.woken
    queue, next_queue = schedule.queues[counts[TURN]], schedule.queues[1 - counts[TURN]]
    count = counts[WOKEN]
    for position in range(counts[AWAKE]):
        chunk = np.uint32(queue[position])
        report = np.int64(schedule.reports[position])
        if not report & CHANGED:
            continue
        count = _wake(next_queue, woken, count, chunk)
        if pool.header[WRAPS] and pool.on_edge[chunk]:
            counts[WOKEN] = count
            if not _wake_across_seam(pool, schedule, np.int64(chunk)):
                return False
            count = counts[WOKEN]
            continue
        while report & 255:
            direction = trailing_zeros(report)
            report &= report - 1
            neighbour = np.int64(pool.links[chunk, np.uint64(direction)])
            if not neighbour:
                x, y = place_beside(pool.places, chunk, direction)
                neighbour = make_chunk(pool, x, y)
                if not neighbour:
                    counts[WOKEN] = count
                    return False
            count = _wake(next_queue, woken, count, neighbour)
    counts[WOKEN] = count
    return True


@subroutine
def finish_pass(pool: Pool, schedule: Schedule, stepped: int) -> bool:
    """Make the future the present, if there was a step, and start the next pass's queue.

    Returns False, with the present untouched, when the pool must grow first.
    """
    if not _wake_for_reports(pool, schedule):
        return False
    counts = schedule.counts
    queue, next_queue = schedule.queues[counts[TURN]], schedule.queues[1 - counts[TURN]]
    for position in range(counts[AWAKE]):
        chunk = np.uint32(queue[position])
        report = schedule.reports[position]
        flips = ((report & CHANGED) != 0) & stepped
        pool.sides[chunk] ^= flips
        pool.tallied[chunk] &= not flips
        if not schedule.woken[chunk] | ((report & OCCUPIED) != 0):
            free_chunk(pool, np.int64(chunk))
    for position in range(counts[WOKEN]):
        schedule.woken[np.uint32(next_queue[position])] = False
    counts[TURN] = 1 - counts[TURN]
    counts[AWAKE] = counts[WOKEN]
    counts[VISITED] = counts[WOKEN] = 0
    return True
