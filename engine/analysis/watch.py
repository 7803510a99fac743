"""A pattern under observation: it runs against the clock, and can go back to any generation that it has passed."""

import bisect
import math
import time
from collections.abc import Callable

from engine.analysis.objects import Separation, separate
from engine.cells import Cells
from engine.rect import Rect
from engine.rules import Rule
from engine.warming import Compiling
from engine.world import Snapshot, World

MEMORY_LIMIT = 256 * 2**20
_TRACED_A_SECOND = 5e6  # cell generations, on a slow machine: separating cannot be interrupted, so it must be afforded
_SLICE = 0.05  # seconds between looks at `keep_going`


class OutOfBudgetError(Exception):
    """The time is up, or the caller has lost interest."""


class Watch:
    """Generations count from the pattern as given."""

    def __init__(
        self,
        cells: Cells,
        rule: Rule,
        generation: int,
        seconds: float,
        keep_going: Callable[[int], bool],
        compiling: Compiling,
        clock: Callable[[], float],
    ) -> None:
        self.rule = rule
        self._first = generation
        self._world = World(cells, rule, generation, memory_limit=MEMORY_LIMIT, compiling=compiling)
        self._keep_going = keep_going
        self._marks: list[Snapshot] = [self._world.snapshot()]
        self._seconds = seconds
        self._clock = clock
        self._deadline = math.inf
        self.furthest = 0

    def start_clock(self) -> None:
        self._deadline = self._clock() + self._seconds

    @property
    def now(self) -> int:
        return self._world.generation - self._first

    def population_at(self, generation: int) -> int:
        self._go_to(generation)
        return self._world.population

    def cells_at(self, generation: int) -> Cells:
        self._go_to(generation)
        return self._world.extract()

    def bounds_at(self, generation: int) -> Rect | None:
        self._go_to(generation)
        return self._world.bounds

    def mark(self) -> None:
        """Remember the present, as a place to replay from."""
        if all(mark.generation != self._world.generation for mark in self._marks):
            bisect.insort(self._marks, self._world.snapshot(), key=lambda mark: mark.generation)

    def first_when(self, claim: Callable[[int], bool], fails: int, holds: int) -> int:
        """Bisect for the first generation at which a claim holds, between one where it fails and one where it does."""
        while holds - fails > 1:
            middle = (fails + holds) // 2 if fails >= 0 else 0
            if claim(middle):
                holds = middle
            else:
                fails = middle
                self.mark()
        return holds

    def separate(self, cells: Cells, generation: int, window: int) -> Separation:
        if cells.population * window > (self._deadline - self._clock()) * _TRACED_A_SECOND:
            raise OutOfBudgetError
        return separate(cells, self.rule, self._first + generation, window)

    def _go_to(self, generation: int) -> None:
        target = self._first + generation
        if not self._world.generation <= target <= self._world.generation + 64:
            nearest = self._marks[bisect.bisect(self._marks, target, key=lambda mark: mark.generation) - 1]
            if not nearest.generation <= self._world.generation <= target:
                self._world.restore(nearest)
        while self._world.generation < target:
            if self._clock() > self._deadline or not self._keep_going(self.furthest):
                raise OutOfBudgetError
            self._world.advance(target, time.perf_counter() + _SLICE)
            self.furthest = max(self.furthest, self.now)
