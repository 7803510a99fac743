"""The one door to a running pattern. It hides which engine does the work."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.cells import EMPTY, Cells
from engine.chunks.stepper import ChunkStepper
from engine.edits import Edit
from engine.rect import Rect
from engine.rules import LIFE, Rule
from engine.stepper import Frozen, Stepper
from engine.tree import Tree

MEMORY_LIMIT = 2 * 2**30


@dataclass(frozen=True)
class Snapshot:
    """A world at one moment. Quick to take; `frozen.thaw()` does the slow part, on any thread."""

    rule: Rule
    generation: int
    population: int
    frozen: Frozen


class World:
    """Generations, populations and coordinates are Python integers. One thread at a time may use a world."""

    def __init__(
        self,
        cells: Cells | Tree = EMPTY,
        rule: Rule = LIFE,
        generation: int = 0,
        engine: str = "auto",
        memory_limit: int = MEMORY_LIMIT,
    ) -> None:
        """Cells off the rule's grid, or in states that it lacks, are dropped."""
        self.memory_limit = memory_limit
        self.revision = 0  # counts the changes that are not steps
        self._start(cells, rule, generation)

    @property
    def generation(self) -> int:
        return self._stepper.generation

    @property
    def population(self) -> int:
        return self._stepper.population

    @property
    def bounds(self) -> Rect | None:
        return self._stepper.bounds

    @property
    def nbytes(self) -> int:
        return self._stepper.nbytes

    def advance(self, target: int | None, deadline: float | None = None) -> bool:
        """Run to generation `target` (None: on and on), or until `time.perf_counter()` passes `deadline`.

        Returns whether the target was reached. A step that the deadline cuts short is resumed by the next call.
        Raises MemoryLimitError, with the world intact, when it cannot grow.
        """
        self._stepper.advance(target, deadline)
        return target is not None and self.generation >= target

    def step(self, generations: int = 1) -> None:
        self.advance(self.generation + generations)

    def apply(self, edit: Edit) -> None:
        """The one way to change a world by hand. An edit for a later generation runs the world on to it first."""
        self.advance(edit.generation)
        self.revision += 1
        if edit.rule and edit.rule != self.rule:
            self._start(self.extract(), edit.rule, self.generation)
        if edit.clears:
            self._stepper.clear(edit.clears)
        if cells := _playable(edit.cells, self.rule):
            self._stepper.put(cells, edit.mode)

    def extract(self, area: Rect | None = None) -> Cells:
        """The cells in an area, or all of them."""
        return self._stepper.extract(area)

    def contents(self) -> Cells | Tree:
        """All the cells, in whichever form is cheap."""
        return self._stepper.freeze().thaw()

    def raster(self, area: Rect, shift: int = 0) -> NDArray[np.uint8]:
        """A picture [row, column] of `area`, which counts in squares of 2^shift cells a side.

        At shift 0 it holds states. Above that it holds density from 0 to 255, and 0 only where there is no cell.
        """
        picture = np.zeros((area.height, area.width), np.uint8)
        self._stepper.raster(area, shift, picture)
        return picture

    def snapshot(self) -> Snapshot:
        return Snapshot(self.rule, self.generation, self.population, self._stepper.freeze())

    def restore(self, snapshot: Snapshot) -> None:
        self.revision += 1
        self._start(snapshot.frozen.thaw(), snapshot.rule, snapshot.generation)

    def _start(self, cells: Cells | Tree, rule: Rule, generation: int) -> None:
        if isinstance(cells, Tree):
            cells = cells.to_cells()
        self._stepper: Stepper = ChunkStepper(_playable(cells, rule), rule, generation, self.memory_limit)
        self.rule = rule


def _playable(cells: Cells, rule: Rule) -> Cells:
    area = cells.bounds and rule.topology.clip(cells.bounds)
    return cells.clipped(area).with_states_below(rule.states) if area else EMPTY
