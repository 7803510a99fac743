"""Write strips of cells into a tree. The nodes that change are drafted first, and stored once they are complete."""

import numpy as np

from engine.bits import Words, live_cells, shift_down
from engine.cells import Cells
from engine.hashlife.store import Store
from engine.hashlife.table import Numbers, Slots, find_leaves, join_all
from engine.jit import kernel
from engine.tree.records import COLUMNS, LEAF_LEVEL, LEAF_SIDE, RECORDS_A_PLANE, Records

_MOST_DRAFTS = 2**15
_DRAFTS_A_STRIP = 3 * 64  # at most: it reaches into three leaves
_LEVEL = 4  # a draft is four quarters and a level. A quarter below zero is the complement of another draft's number


def insert_cells(store: Store, quarters: list[int], level: int, cells: Cells, erase: bool) -> list[int]:
    """The quarters of a square of that level, with the cells added or erased. Their places count from its corner."""
    room = min(3 * len(cells.xs), _MOST_DRAFTS) + 2 * _DRAFTS_A_STRIP
    drafts = np.empty((room, 5), np.int64)
    rows = np.empty(room * store.planes * LEAF_SIDE, np.uint32)
    tags = np.empty(room, np.int64)
    found = np.empty(room, np.uint32)
    key = np.empty(5, np.uint32)
    drafts[0] = (*quarters, level)
    done = 0
    while done < len(cells.xs):
        strips = cells.xs[done:], cells.ys[done:], cells.bits[done:], cells.x, cells.y, erase
        taken, branches, leaves = _draft(store.records, store.words, store.planes, *strips, drafts, rows)
        store.make_room_now(branches + leaves, branches + leaves * RECORDS_A_PLANE * store.planes)
        find_leaves(store.words, store.slots, store.counters, rows, store.planes * LEAF_SIDE, leaves, tags, found)
        _store_branches(store.records, store.slots, store.counters, drafts[:branches], found, key, tags[:1])
        done += taken
    return drafts[0, :4].tolist()


@kernel
def _draft(
    records: Records,
    words: Numbers,
    planes: int,
    xs: Words,
    ys: Words,
    bits: Words,
    left: int,
    top: int,
    erase: bool,
    drafts: Words,
    rows: Numbers,
) -> tuple[int, int, int]:
    """Take strips until the drafts run out. Returns the numbers of strips, drafted branches and drafted leaves."""
    branches, leaves = 1, 0
    size = planes * LEAF_SIDE
    for strip in range(len(xs)):
        if max(branches, leaves) + _DRAFTS_A_STRIP > len(drafts):
            return strip, branches, leaves
        live = live_cells(bits, strip)
        y = top + ys[strip]
        for offset in range(-(left % LEAF_SIDE), 64, LEAF_SIDE):
            x = left + xs[strip] + offset
            down, up = max(offset, 0), max(-offset, 0)
            covered = np.uint32(shift_down(live, down) << up)
            if not covered:
                continue
            draft = 0
            for level in range(drafts[0, _LEVEL] - 1, LEAF_LEVEL - 1, -1):
                quarter = ((y >> level) & 1) * 2 + ((x >> level) & 1)
                node = drafts[draft, quarter]
                if node >= 0 and level > LEAF_LEVEL:
                    for column in range(4):
                        drafts[branches, column] = records[node, column]
                    drafts[branches, _LEVEL] = level
                    drafts[draft, quarter] = ~branches
                    branches += 1
                elif node >= 0:
                    for row in range(size):
                        rows[leaves * size + row] = words[node * COLUMNS + row]
                    drafts[draft, quarter] = ~leaves
                    leaves += 1
                draft = ~drafts[draft, quarter]
            for plane in range(planes):
                at = draft * size + plane * LEAF_SIDE + y % LEAF_SIDE
                rows[at] &= ~covered
                if plane < bits.shape[1] and not erase:
                    rows[at] |= shift_down(bits[strip, plane], down) << up
    return len(xs), branches, leaves


@kernel
def _store_branches(
    records: Records, slots: Slots, counters: Slots, drafts: Words, found: Numbers, key: Numbers, tag: Slots
) -> None:
    """A draft comes after its parent, so go backwards. `found` has the leaves. `key` ends in room for a result."""
    for draft in range(len(drafts) - 1, -1, -1):
        for quarter in range(4):
            child = ~drafts[draft, quarter]
            if child >= 0:
                drafts[draft, quarter] = found[child] if drafts[draft, _LEVEL] == LEAF_LEVEL + 1 else drafts[child, 0]
            key[quarter] = drafts[draft, quarter]
        if draft:
            join_all(records, slots, counters, key, 1, tag, key[4:])
            drafts[draft, 0] = key[4]
