"""The nodes that HashLife has made. They never change, and are never freed: the collector moves on to a new store."""

import contextlib
import mmap
from collections.abc import Iterator

import numpy as np

from engine.hashlife.evolve import MOST_RECORDS
from engine.hashlife.table import ENTRIES, USED, Numbers, Slots, find_leaves, join_all, rehash
from engine.memory import check_spare, outgrown
from engine.tree import Tree
from engine.tree.records import COLUMNS, LEAF_SIDE, RECORDS_A_PLANE, Leaves, Nodes

Task = Iterator[None]  # work that yields every millisecond or so

RECORD_BYTES = 4 * COLUMNS
_HUGE_PAGE = 2**21
_FIRST_SLOTS, _FEWEST_SLOTS = 2**18, 2**15
_SLOTS_A_SLICE = 2**15
_MOST_RECORDS = 2**30
_MOST_LARGE_COUNTS = 2**16


def finish(task: Task) -> None:
    for _ in task:
        pass


class StoreFull(Exception):
    """There is no room for more nodes until the store is collected."""


class Store:
    """Records take a third of the memory limit, so that a collection has room for its copy and its table."""

    def __init__(self, planes: int, memory_limit: int) -> None:
        self.planes, self.memory_limit = planes, memory_limit
        self.capacity = min(max(memory_limit // 3 // RECORD_BYTES, 4 * MOST_RECORDS), _MOST_RECORDS)
        self._most_slots = max((1 << (memory_limit // 4 // 8).bit_length()) >> 1, _FEWEST_SLOTS)
        self.words = self._reserve()
        self.records = self.words.reshape(-1, COLUMNS)
        self.pairs = self.words.view(np.int64)
        self.counters = np.array([RECORDS_A_PLANE * planes, 0])  # the empty leaf comes first
        self.large_counts: dict[int, int] = {}
        self.slots = _zeros(min(_FIRST_SLOTS, self._most_slots))
        self._key, self._tag, self._found = np.zeros(4, np.uint32), np.zeros(1, np.int64), np.zeros(1, np.uint32)

    @property
    def used(self) -> int:
        return self.counters.item(USED)

    @property
    def nbytes(self) -> int:
        return self.used * RECORD_BYTES + self.slots.nbytes

    def tree(self, root: int, level: int) -> Tree:
        if len(self.large_counts) > _MOST_LARGE_COUNTS:
            self.large_counts = {}
        return Tree(self.records, root, level, self.planes, self.large_counts)

    def quarters(self, node: int) -> list[int]:
        return self.records[node, :4].tolist()

    def join(self, *quarters: int) -> int:
        if not any(quarters):
            return 0
        self.make_room_now(1, 1)
        self._key[:] = quarters
        join_all(self.records, self.slots, self.counters, self._key, 1, self._tag, self._found)
        return self._found.item()

    def join_all(self, quarters: Nodes | Numbers) -> Numbers:
        count = len(quarters)
        keys = quarters.astype(np.uint32).ravel()
        self.make_room_now(count, count)
        found = np.empty(count, np.uint32)
        join_all(self.records, self.slots, self.counters, keys, count, np.empty(count, np.int64), found)
        return found

    def find_leaves(self, leaves: Leaves) -> Numbers:
        count, size = len(leaves), self.planes * LEAF_SIDE
        self.make_room_now(count, count * size // COLUMNS)
        rows = np.zeros((count, self.planes, LEAF_SIDE), np.uint32)
        found = np.empty(count, np.uint32)
        rows[:, : leaves.shape[1]] = leaves
        find_leaves(self.words, self.slots, self.counters, rows.ravel(), size, count, np.empty(count, np.int64), found)
        return found

    def add_tree(self, tree: Tree) -> int:
        layers = tree.layers()
        nodes = self.find_leaves(layers.leaves)
        for quarters in layers.branches:
            nodes = self.join_all(nodes[quarters])
        return int(nodes[-1])

    def make_room(self, entries: int) -> Task:
        """Grow the table until so many more nodes leave it half empty."""
        while 2 * (self.counters[ENTRIES] + entries) > (size := len(self.slots)):
            growth = 4 if 4 * size <= min(self._most_slots, 2**22) else 2
            if growth * size > self._most_slots:
                raise StoreFull
            try:
                old, new = self.slots, _zeros(growth * size)
            except MemoryError:
                raise StoreFull from None
            for start in range(0, size, _SLOTS_A_SLICE):
                rehash(old[start : start + _SLOTS_A_SLICE], new)
                yield
            self.slots = new

    def drop_table(self) -> None:
        self.slots = _zeros(min(_FIRST_SLOTS, self._most_slots))
        self.counters[ENTRIES] = 0

    def make_room_now(self, nodes: int, records: int) -> None:
        if self.used + records > self.capacity:
            raise StoreFull
        if 2 * (self.counters.item(ENTRIES) + nodes) > len(self.slots):
            finish(self.make_room(nodes))

    def _reserve(self) -> Numbers:
        """Pages cost nothing until they are written. Where the system limits even addresses, make do with fewer."""
        while self.capacity >= 4 * MOST_RECORDS:
            try:
                check_spare(beside=self.capacity * RECORD_BYTES)
                return _zeros(self.capacity * RECORD_BYTES // 8).view(np.uint32)
            except MemoryError:
                self.capacity //= 2
        raise outgrown()


def _zeros(words: int) -> Slots:
    """Fresh pages, and huge ones where the system has them: a small page's first touch costs as much as 30 nodes."""
    try:
        pages = mmap.mmap(-1, 8 * words + _HUGE_PAGE, access=mmap.ACCESS_COPY)
    except OSError:
        raise MemoryError from None
    with contextlib.suppress(AttributeError, OSError):
        pages.madvise(mmap.MADV_HUGEPAGE)
    array = np.frombuffer(pages, np.int64)
    return array[-array.ctypes.data % _HUGE_PAGE // 8 :][:words]
