"""HashLife's recursion: the result of a node is its central half, some generations on.

A node of level k can go 2^(k-2) generations: the results of nine overlapping squares make four squares, whose
results make its own. That full result is kept in the node. The result of a shorter stride is kept in a *request*, a
record that pairs the node with the stride; there the nine squares only give their centres.

Each level works on a batch of nodes at once, which fills the vector lanes at the leaves and overlaps the cache misses
above them. The stack is explicit, one frame a level, so the work can stop after any batch and go on later.
"""

from typing import NamedTuple

import numpy as np

from engine.bits import Words
from engine.hashlife.leaves import step_leaves
from engine.hashlife.table import ENTRIES, UNKNOWN, USED, Numbers, Slots, find_leaves, join_all
from engine.jit import inlined, kernel, subroutine
from engine.kernel.step import new_workspace
from engine.tree.records import LEAF_LEVEL, LEAF_SIDE, NE, NW, QUEUED, RESULT, SE, SW, Records

BATCH = 64
MOST_RECORDS = 32 * BATCH  # that one phase of one batch makes
FINISHED, PAUSED, FULL = range(3)

_STRIDE, _LENGTH, _DONE, _PHASE = range(4)  # a frame: its queue's stride and length, and how far the work has got
_NINE, _FOUR, _ONE = range(3)  # the phases of a batch, by the squares that each makes
_STILL = 0  # the stride of no generations


class Work(NamedTuple):
    """The state of one step, and room to work in."""

    frames: Words
    queues: Numbers  # for each level, the nodes or requests that need a result
    squares: Numbers  # for each level, those whose results the current batch waits for
    keys: Numbers
    tags: Slots
    rows: Numbers
    windows: Words

    @classmethod
    def for_levels(cls, levels: int, planes: int) -> "Work":
        return cls(
            np.zeros((levels, 4), np.int64),
            np.empty((levels, 9 * BATCH), np.uint32),
            np.empty((levels, 9 * BATCH), np.uint32),
            np.empty(4 * 9 * BATCH, np.uint32),
            np.empty(9 * BATCH, np.int64),
            np.empty(BATCH * planes * LEAF_SIDE, np.uint32),
            new_workspace(),
        )

    def begin(self, request: int, level: int, stride: int) -> None:
        self.frames[level] = stride, 1, 0, _NINE
        self.queues[level, 0] = request


def stride_of(exponent: int, parity: int) -> int:
    """The code for 2^exponent generations. A rule that alternates leaves an odd generation by a single one."""
    return 2 * (exponent + 1) + parity


@inlined
def _is_full(stride: int, level: int) -> bool:
    return (stride >> 1) - 1 >= level - 2


@kernel
def evolve(
    records: Records,
    words: Numbers,
    slots: Slots,
    counters: Slots,
    work: Work,
    program: Words,
    level: int,
    top: int,
    serial: int,
    room: int,
    budget: int,
) -> tuple[int, int]:
    """Work on from `level` for about `budget` nodes, within `room` records. Returns a status and the level reached.

    `serial` differs from step to step, and marks the nodes that this one has queued.
    """
    frames, keys, tags = work.frames, work.keys, work.tags
    while level <= top:
        stride, done, phase = frames[level, _STRIDE], frames[level, _DONE], frames[level, _PHASE]
        count = min(BATCH, frames[level, _LENGTH] - done)
        if not count:
            level += 1
            continue
        if counters[USED] + MOST_RECORDS > room or 2 * (counters[ENTRIES] + MOST_RECORDS) > len(slots):
            return FULL, level
        if budget < 0:
            return PAUSED, level
        budget -= count
        batch, squares = work.queues[level, done:], work.squares[level]
        if phase == _NINE:
            for index in range(count):
                squares[index] = batch[index] if _is_full(stride, level) else records[batch[index], NW]
        if level == LEAF_LEVEL + 1:
            generations = (1 << min(stride >> 1, LEAF_LEVEL)) >> 1
            step_leaves(records, words, squares, count, work.windows, program, stride & 1, generations, work.rows)
            find_leaves(words, slots, counters, work.rows, len(work.rows) // BATCH, count, tags, squares)
        else:
            made = _list_squares(records, squares, count, stride, phase, keys)
            join_all(records, slots, counters, keys, made, tags, squares)
            if made > count:
                if phase == _NINE:
                    made = 9 * count
                    stride = stride if _is_full(stride, level) else _STILL
                if not _is_full(stride, level - 1):
                    for index in range(made):
                        _set_key(keys, index, squares[index], UNKNOWN - stride if squares[index] else 0, 0, 0)
                    join_all(records, slots, counters, keys, made, tags, squares)
                frames[level, _PHASE] += 1
                level -= 1
                frames[level, _LENGTH] = _enqueue(records, squares, made, serial, work.queues[level])
                frames[level, _STRIDE], frames[level, _DONE], frames[level, _PHASE] = stride, 0, _NINE
                continue
        for index in range(count):
            records[batch[index], RESULT] = squares[index]
        frames[level, _DONE], frames[level, _PHASE] = done + count, _NINE
    return FINISHED, level


@inlined
def _set_key(keys: Numbers, index: int, nw: int, ne: int, sw: int, se: int) -> None:
    keys[4 * index], keys[4 * index + 1], keys[4 * index + 2], keys[4 * index + 3] = nw, ne, sw, se


@subroutine
def _list_squares(records: Records, squares: Numbers, count: int, stride: int, phase: int, keys: Numbers) -> int:
    """Put in `keys` the quarters of the squares that a phase makes, from those of the last. Returns their number.

    Square s of node i is at s * count + i. The nine are the centre, north, west, east, south, and the node's quarters.
    """
    for index in range(count):
        if phase == _NINE:
            node = records[squares[index]]
            nw, ne, sw, se = records[node[NW]], records[node[NE]], records[node[SW]], records[node[SE]]
            _set_key(keys, index, nw[SE], ne[SW], sw[NE], se[NW])
            _set_key(keys, index + count, nw[NE], ne[NW], nw[SE], ne[SW])
            _set_key(keys, index + 2 * count, nw[SW], nw[SE], sw[NW], sw[NE])
            _set_key(keys, index + 3 * count, ne[SW], ne[SE], se[NW], se[NE])
            _set_key(keys, index + 4 * count, sw[NE], se[NW], sw[SE], se[SW])
            for quarter in range(4):
                squares[index + (5 + quarter) * count] = node[quarter]
        elif phase == _FOUR:
            for square in range(index, 9 * count, count):
                squares[square] = records[squares[square], RESULT]
            own = squares[index:]
            centre, north, west, east, south = own[0], own[count], own[2 * count], own[3 * count], own[4 * count]
            _set_key(keys, index, own[5 * count], north, west, centre)
            _set_key(keys, index + count, north, own[6 * count], centre, east)
            _set_key(keys, index + 2 * count, west, centre, own[7 * count], south)
            _set_key(keys, index + 3 * count, centre, east, south, own[8 * count])
        else:
            for quarter in range(4):
                keys[4 * index + quarter] = records[squares[index + quarter * count], RESULT]
    return count if stride == _STILL or phase == _ONE else (5 if phase == _NINE else 4) * count


@subroutine
def _enqueue(records: Records, squares: Numbers, count: int, serial: int, queue: Numbers) -> int:
    """Queue each square that has no result, once. Returns the queue's length."""
    length = 0
    for index in range(count):
        node = squares[index]
        if records[node, RESULT] == UNKNOWN and records[node, QUEUED] != serial:
            records[node, QUEUED] = serial
            queue[length] = node
            length += 1
    return length
