"""Garbage collection: copy what the roots still need into a new store, a slice at a time."""

from collections.abc import Callable, Generator
from typing import Any

import numpy as np

from engine.hashlife.evolve import MOST_RECORDS
from engine.hashlife.store import Store, StoreFull
from engine.hashlife.table import UNKNOWN, Numbers, Slots, find_leaves, join_all
from engine.jit import kernel
from engine.tree import Tree
from engine.tree.records import COLUMNS, LEAF_LEVEL, LEAF_SIDE, POPULATION, RECORDS_A_PLANE, RESULT, Nodes, Records

_BUDGET = MOST_RECORDS  # nodes a slice


class Pin:
    """A tree that outlives collections, because they move it along. It is HashLife's snapshot."""

    def __init__(self, tree: Tree, nbytes: int = 0) -> None:
        self.tree = tree
        self.nbytes = nbytes

    def thaw(self) -> Tree:
        """A copy that keeps no store alive."""
        return Tree.from_layers(self.tree.layers())

    def fields(self) -> dict[str, Any]:
        layers = self.thaw().layers()
        levels = [len(level) for level in layers.branches]
        return {"levels": levels, "leaves": layers.leaves, "branches": np.concatenate(layers.branches)}


def collect(old: Store, pins: Callable[[], list[Pin]], keep_results: bool) -> Generator[None, None, Store]:
    """The old store stays usable throughout, and pins may come and go: they all move at the end."""
    old.drop_table()
    new = Store(old.planes, old.memory_limit)
    copies = np.zeros(old.capacity, np.uint32)  # for each old node, the new one
    key, tag = np.zeros(4, np.uint32), np.zeros(1, np.int64)
    while waiting := [pin.tree for pin in pins() if pin.tree and not copies[pin.tree.root]]:
        for tree in waiting:
            path = np.full(tree.level + 1, tree.root)
            while not copies[tree.root]:
                yield from new.make_room(_BUDGET)
                budget = min(_BUDGET, (new.capacity - new.used) // (RECORDS_A_PLANE * new.planes))
                if not budget:
                    raise StoreFull
                arrays = old.records, old.words, new.records, new.words, new.slots, new.counters, copies, path
                _copy(*arrays, key, tag, new.planes, keep_results, budget)
                yield
    for pin in pins():
        root = int(copies[pin.tree.root])
        if population := pin.tree.large_counts.get(pin.tree.root):
            new.large_counts[root] = population
        pin.tree = new.tree(root, pin.tree.level)
    return new


@kernel
def _copy(
    old: Records,
    old_words: Numbers,
    new: Records,
    new_words: Numbers,
    slots: Slots,
    counters: Slots,
    copies: Numbers,
    path: Nodes,
    key: Numbers,
    tag: Slots,
    planes: int,
    keep_results: bool,
    budget: int,
) -> None:
    """Copy up to `budget` more of the nodes under the root at the end of `path`, each after those below it."""
    level = len(path) - 1
    while budget and level < len(path):
        node = path[level]
        if level == LEAF_LEVEL:
            rows = old_words[node * COLUMNS :]
            find_leaves(new_words, slots, counters, rows, planes * LEAF_SIDE, 1, tag, copies[node:])
        else:
            needed = RESULT + (keep_results and old[node, RESULT] != UNKNOWN)
            missing = 0
            for column in range(needed):
                if not copies[old[node, column]]:
                    missing = max(missing, old[node, column])
            if missing:
                level -= 1
                path[level] = missing
                continue
            for quarter in range(4):
                key[quarter] = copies[old[node, quarter]]
            join_all(new, slots, counters, key, 1, tag, copies[node:])
            if needed > RESULT:
                new[copies[node], RESULT] = copies[old[node, RESULT]]
            for column in range(2 * POPULATION, COLUMNS):
                new[copies[node], column] |= old[node, column]
        level += 1
        budget -= 1
