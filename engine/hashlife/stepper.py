"""HashLife as `World` sees it."""

import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.cells import Cells
from engine.edits import Mode
from engine.errors import MemoryLimitError
from engine.hashlife import edits, raster
from engine.hashlife.collector import Pin, collect
from engine.hashlife.counting import count
from engine.hashlife.early_collection import EarlyCollection
from engine.hashlife.edits import Root
from engine.hashlife.evolve import FINISHED, FULL, MOST_RECORDS, Work, evolve, stride_of
from engine.hashlife.step_size import StepSize
from engine.hashlife.store import RECORD_BYTES, Store, StoreFull, Task, finish
from engine.hashlife.table import UNKNOWN
from engine.kernel.program import program_for
from engine.memory import outgrown
from engine.rect import Rect
from engine.rules import Rule
from engine.tree import Tree
from engine.tree.records import LEAF_LEVEL, RECORDS_A_PLANE, RESULT, populations

_NODES_A_SLICE = 1024
_SMALLEST = LEAF_LEVEL + 1
_A_FEW_FRAMES = 0.05


@dataclass
class _Step:
    exponent: int
    task: Task
    seconds: float = 0


class HashLifeStepper:
    """Runs any rule on the plane. Every call leaves one whole generation in `_now`."""

    name = "hashlife"
    leaps = True
    snapshot_cost = 0

    def __init__(self, rule: Rule, memory_limit: int) -> None:
        self.rule = rule
        self.generation = 0
        self.collections = 0
        self._program = program_for(rule)
        self.store = Store(rule.planes, memory_limit)
        self._work = Work.for_levels(64, rule.planes)
        self._serial = 0
        self._now = Pin(self.store.tree(0, _SMALLEST))
        self._pins = weakref.WeakSet([self._now])
        self._unpinned_bytes = 0  # at most this much of the tree is in no snapshot
        self._tree_bytes = 0  # the most that one step or edit has added to it
        self.step_size = StepSize()
        self._early_collection = EarlyCollection()
        self._step: _Step | None = None
        self._collection: Task | None = None
        self._failures = 0  # the steps in a row that have run out of room

    @property
    def tree(self) -> Tree:
        return self._now.tree

    @property
    def population(self) -> int:
        return self._now.tree.population

    @property
    def bounds(self) -> Rect | None:
        return self._now.tree.bounds

    @property
    def nbytes(self) -> int:
        return self.store.nbytes

    @property
    def under_way(self) -> int:
        """The generations of a step that has begun and not ended."""
        return 2**self._step.exponent if self._step else 0

    def load(self, cells: Cells | Tree, generation: int) -> Self:
        """Take other cells, and keep the memo."""
        if isinstance(cells, Cells):
            self._change(lambda store, _: edits.with_cells(store, Root(0, _SMALLEST), cells, "add"))
        else:
            self._change(lambda store, _: Root(store.add_tree(cells), cells.level))
        self.generation = generation
        return self

    def restore(self, pin: Pin, generation: int) -> Self:
        """One of our own snapshots costs nothing."""
        if pin not in self._pins:
            return self.load(pin.tree, generation)
        self._change(lambda store, _: Root(pin.tree.root, pin.tree.level))
        self.generation = generation
        return self

    def snapshot_suits(self, rule: Rule) -> bool:
        return rule == self.rule

    def reaches(self, area: Rect) -> bool:
        return True

    def advance(self, target: int | None, deadline: float | None) -> None:
        """Always does some work, however late it is. Running on and on, it takes one step a frame."""
        before = self.generation
        if target is not None and self.generation + self.under_way > target:
            self._step = None  # the memo keeps what it did
        try:
            while target is None or self.generation < target:
                if self._collection:
                    self._collection = _resumed(self._collection)
                else:
                    self._work_on_step(target)
                early = _A_FEW_FRAMES if target is None and self.generation > before else 0
                if deadline is not None and time.perf_counter() >= deadline - early:
                    return
        except StoreFull:
            self._step = self._collection = None
            raise self._outgrown() from None
        except BaseException:  # Ctrl+C ends a generator, which must not pass for finished
            self._step = self._collection = None
            raise

    def put(self, cells: Cells, mode: Mode) -> None:
        self._change(lambda store, root: edits.with_cells(store, root, cells, mode))

    def clear(self, area: Rect) -> None:
        self._change(lambda store, root: edits.without_area(store, root, area))

    def extract(self, area: Rect | None) -> Cells:
        return self._now.tree.to_cells(area)

    def contents(self, area: Rect | None) -> Tree:
        tree = self._made(lambda store, root: edits.within_area(store, root, area)) if area else self._now.tree
        return Pin(tree).thaw()

    def raster(self, area: Rect, shift: int, out: NDArray[np.uint8]) -> None:
        raster.draw(self._now.tree, area, shift, out)

    def freeze(self) -> Pin:
        pin = Pin(self._now.tree, min(self._unpinned_bytes, self._tree_bytes))
        self._unpinned_bytes = 0
        self._pins.add(pin)
        return pin

    def collect(self, keep_results: bool = True) -> None:
        """Collect the garbage now, in one go."""
        self._collection = None
        finish(self._collecting(keep_results))

    def retire(self) -> None:
        """Free all but the snapshots' nodes."""
        self._now.tree = self.store.tree(0, _SMALLEST)
        self.collect(keep_results=False)

    def _work_on_step(self, target: int | None) -> None:
        if not self._step:
            exponent = self.step_size.choose(None if target is None else target - self.generation)
            exponent = 0 if self.rule.alternates and self.generation % 2 else exponent
            self._step = _Step(exponent, self._stepping(exponent))
        step = self._step
        start = time.perf_counter()
        try:
            finished = not _resumed(step.task)
        except StoreFull:
            self._out_of_room(step.exponent)
            return
        step.seconds += time.perf_counter() - start
        if finished:
            self._step = None
            self._failures = 0
            self.step_size.finished(step.exponent, step.seconds, target is not None)
            self._early_collection.stepped(step.seconds)
            if self._early_collection.is_due(self.store.used):
                self._collection = self._collecting(keep_results=True)
        elif target is None and self.step_size.gives_up(step.exponent, step.seconds):
            self._step = None

    def _out_of_room(self, exponent: int) -> None:
        """Collect, and try again with a shorter step. If that fails too, forget the memo and shorten it faster."""
        if self._failures > 1 and exponent == 0:
            raise StoreFull
        self.step_size.shorten(exponent - 2**self._failures)
        self._step = None
        self._collection = self._collecting(keep_results=not self._failures)
        self._failures += 1

    def _stepping(self, exponent: int) -> Task:
        store, tree = self.store, self._now.tree
        # Even at the speed of light, nothing in the middle sixteenth leaves the middle quarter, which is the result.
        root = edits.trimmed(store, Root(tree.root, tree.level), exponent + 1)
        for _ in range(max(exponent + 3 - root.level, 2)):
            root = edits.padded(store, root)
        node, top = root
        stride = stride_of(exponent, self.generation % 2 if self.rule.alternates else 0)
        request = node and store.join(node, UNKNOWN - stride, 0, 0)
        if top >= len(self._work.frames):
            self._work = Work.for_levels(2 * top, store.planes)
        self._work.begin(request, top, stride)
        self._serial = self._serial % UNKNOWN + 1
        level = top
        room = store.capacity - store.capacity // 16  # the rest is for edits
        while store.records[request, RESULT] == UNKNOWN:
            arrays = store.records, store.words, store.slots, store.counters, self._work, self._program
            status, level = evolve(*arrays, level, top, self._serial, room, _NODES_A_SLICE // store.planes)
            if status == FULL:
                if store.used + MOST_RECORDS > room:
                    raise StoreFull
                yield from store.make_room(MOST_RECORDS)
            if status != FINISHED:
                yield
        result = int(store.records[request, RESULT])
        yield from self._counting(result, top - 1)
        tree = store.tree(result, top - 1)
        yield from tree.counting()
        self._now.tree = tree
        self.generation += 2**exponent

    def _counting(self, root: int, level: int) -> Task:
        store = self.store
        path = np.full(level + 1, root)
        counts = populations(store.records)
        branches = 0
        while root and not counts[root]:
            branches += count(store.records, store.pairs, counts, store.planes, path, level, 2 * _NODES_A_SLICE)
            if not counts[root]:
                yield
        added = branches * RECORD_BYTES * (1 + 2 * RECORDS_A_PLANE * store.planes)  # with two new leaves a branch
        self._unpinned_bytes += added
        self._tree_bytes = max(self._tree_bytes, added)

    def _collecting(self, keep_results: bool) -> Task:
        self._step = None
        self.store = yield from collect(self.store, lambda: list(self._pins), keep_results)
        self.collections += 1
        self._early_collection = EarlyCollection(self.store.used)
        if keep_results and self.store.used > self.store.capacity // 2:
            yield from self._collecting(keep_results=False)

    def _change(self, make: Callable[[Store, Root], Root]) -> None:
        self._now.tree = self._made(make)
        self._step = None
        self.step_size = StepSize()

    def _made(self, make: Callable[[Store, Root], Root]) -> Tree:
        for last_try in (False, True):
            try:
                root, level = make(self.store, Root(self.tree.root, self.tree.level))
                break
            except StoreFull:
                if last_try:
                    raise self._outgrown() from None
                self.collect(keep_results=False)
        finish(self._counting(root, level))
        return self.store.tree(root, level)

    def _outgrown(self) -> MemoryLimitError:
        self._failures = 0
        return outgrown(self.store.memory_limit)


def _resumed(task: Task) -> Task | None:
    """Do one slice of a task. Returns the task, or None when it is done."""
    for _ in task:
        return task
    return None
