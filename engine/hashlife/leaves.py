"""The foot of the recursion: four leaves make one of the kernel's windows, and its middle is their result."""

import numpy as np

from engine.bits import Words, leading_zeros, trailing_zeros
from engine.hashlife.table import Numbers
from engine.jit import subroutine
from engine.kernel.program import PLANES
from engine.kernel.step import PLANE_WORDS, SIDE, step_windows
from engine.tree.records import COLUMNS, LEAF_SIDE, Records
from engine.vectors import LANES, load_row, nonzero_words

_MARGIN = (SIDE - LEAF_SIDE) // 2


@subroutine
def step_leaves(
    records: Records,
    words: Numbers,
    nodes: Numbers,
    count: int,
    windows: Words,
    program: Words,
    parity: int,
    generations: int,
    out: Numbers,
) -> None:
    """Put in `out` the rows of the result of each node, a branch of four leaves."""
    planes = program[0, PLANES]
    for first in range(0, count, LANES):
        lanes = min(LANES, count - first)
        for lane in range(LANES):
            node = records[nodes[first + min(lane, lanes - 1)]]
            for plane in range(planes):
                for half in range(2):
                    west = words[node[2 * half] * COLUMNS + plane * LEAF_SIDE :]
                    east = words[node[2 * half + 1] * COLUMNS + plane * LEAF_SIDE :]
                    window = windows[plane * PLANE_WORDS + half * LEAF_SIDE * LANES + lane :]
                    for row in range(LEAF_SIDE):
                        window[row * LANES] = west[row] | (east[row] << LEAF_SIDE)
        used = 0
        for plane in range(planes):
            for row in range(SIDE):
                used |= (nonzero_words(load_row(windows, plane * PLANE_WORDS + row * LANES)) != 0) << row
        top, bottom = trailing_zeros(used), SIDE - leading_zeros(used)
        step_windows(windows, program, parity, generations, top, bottom, np.int64(False))
        for lane in range(lanes):
            for plane in range(planes):
                window = windows[plane * PLANE_WORDS + _MARGIN * LANES + lane :]
                leaf = out[((first + lane) * planes + plane) * LEAF_SIDE :]
                for row in range(LEAF_SIDE):
                    leaf[row] = window[row * LANES] >> _MARGIN
