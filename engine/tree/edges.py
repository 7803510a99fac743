"""The bounding box of a quadtree, found by following each of its four edges down to the leaves."""

import numpy as np
from numpy.typing import NDArray

from engine.jit import kernel
from engine.rect import Rect
from engine.tree.records import LEAF_LEVEL, LEAF_SIDE, Nodes, Records, read_leaves


def bounds_of(records: Records, root: int, level: int, planes: int) -> Rect:
    """From the corner of a root that is not empty."""
    left, right, top, bottom = (_extreme(records, root, level, planes, axis, end) for axis in (0, 1) for end in (0, 1))
    return Rect.between(left, top, right + 1, bottom + 1)


def _extreme(records: Records, root: int, level: int, planes: int, axis: int, end: int) -> int:
    """The first (`end` 0) or last column (`axis` 0) or row that holds a cell."""
    halves = np.empty(level - LEAF_LEVEL, np.uint8)
    room = 256
    start = stop = 0
    while not stop:
        room *= 8
        queue = np.empty(room, np.int64)
        start, stop = _follow_edge(records, root, axis, end, halves, queue, np.zeros(2 * room, np.uint32))
    rows = np.bitwise_or.reduce(read_leaves(records, queue[start:stop], planes), axis=(0, 1))
    lines = np.flatnonzero(rows if axis else (np.bitwise_or.reduce(rows) >> np.arange(LEAF_SIDE)) & 1)
    leaf = int.from_bytes(np.packbits(halves, bitorder="little").tobytes(), "little")
    return leaf * LEAF_SIDE + int(lines[-end])


@kernel
def _follow_edge(
    records: Records, root: int, axis: int, end: int, halves: NDArray[np.uint8], queue: Nodes, seen: Records
) -> tuple[int, int]:
    """Note at each level which half holds the edge. Returns its leaves' range in `queue`, or 0, 0 if out of room."""
    along = 2 >> axis
    mask = len(seen) - 1
    queue[0] = root
    start, stop = 0, 1
    for height in range(len(halves) - 1, -1, -1):
        count = stop
        for half in (end, 1 - end):
            halves[height] = half
            for place in range(2 * start, 2 * stop):
                child = records[queue[place >> 1], (half << axis) + (place & 1) * along]
                slot = ((child * 0x9E3779B1) >> 16) & mask
                while seen[slot] and seen[slot] != child:
                    slot = (slot + 1) & mask
                if child and not seen[slot]:
                    if count == len(queue):
                        return 0, 0
                    seen[slot] = queue[count] = child
                    count += 1
            if count > stop:
                break
        start, stop = stop, count
    return start, stop
