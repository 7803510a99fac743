"""A running pattern. It hides which engine does the work."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.auto.engines import Engines
from engine.cells import EMPTY, Cells
from engine.edits import Edit
from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules import LIFE, Rule
from engine.stepper import Frozen
from engine.tree import Tree
from engine.warming import Compiling

MEMORY_LIMIT = 2**30


@dataclass(frozen=True)
class Snapshot:
    """A world at one moment. Quick to take; `frozen.thaw()` does the slow part, on any thread."""

    rule: Rule
    generation: int
    population: int
    frozen: Frozen
    compiling: Compiling = Compiling.IF_REQUIRED  # its world's, for `World.at` to pass on

    def pattern(self, about: Pattern | None = None) -> Pattern:
        """Thawed, with the name, author and comments of `about`."""
        return replace(about or Pattern(EMPTY), cells=self.frozen.thaw(), rule=self.rule, generation=self.generation)


class Moment(NamedTuple):
    """It changes whenever a world's cells might have."""

    world: "World"
    revision: int
    generation: int


class World:
    """Generations, populations and coordinates are Python integers. One thread at a time may use a world."""

    def __init__(
        self,
        cells: Cells | Tree = EMPTY,
        rule: Rule = LIFE,
        generation: int = 0,
        engine: str = "auto",
        memory_limit: int = MEMORY_LIMIT,
        compiling: Compiling = Compiling.IF_FASTER,
    ) -> None:
        """Cells off the rule's grid, or in states that it lacks, are dropped. `engine` is auto, chunks or hashlife."""
        self.revision = 0  # counts the changes that are not steps
        self.compiling = compiling
        self._engines = Engines(engine, memory_limit, compiling)
        self._engines.load(_playable(cells, rule), rule, generation)

    @classmethod
    def of(cls, pattern: Pattern, engine: str = "auto", compiling: Compiling = Compiling.IF_FASTER) -> "World":
        return cls(pattern.cells, pattern.rule, pattern.generation, engine, compiling=compiling)

    @classmethod
    def at(cls, snapshot: Snapshot, engine: str = "auto") -> "World":
        """A copy of the world that a snapshot was taken of."""
        world = cls(engine=engine, compiling=snapshot.compiling)
        world.restore(snapshot)
        return world

    @property
    def engine(self) -> str:
        """The name of the one that holds the cells just now, for reports."""
        return self._engines.current.name

    @property
    def leaps(self) -> bool:
        """Whether, just now, a long step can cost as little as a short one."""
        return self._engines.current.leaps

    @property
    def snapshot_cost(self) -> int:
        """The bytes that a snapshot would copy. At 0 it is free."""
        return self._engines.current.snapshot_cost

    @property
    def rule(self) -> Rule:
        return self._engines.current.rule

    @property
    def generation(self) -> int:
        return self._engines.current.generation

    @property
    def population(self) -> int:
        return self._engines.current.population

    @property
    def bounds(self) -> Rect | None:
        return self._engines.current.bounds

    @property
    def nbytes(self) -> int:
        return self._engines.current.nbytes

    @property
    def moment(self) -> Moment:
        return Moment(self, self.revision, self.generation)

    def advance(self, target: int | None, deadline: float | None = None) -> bool:
        """Run to generation `target` (None: on and on), or until `time.perf_counter()` passes `deadline`.

        Returns whether the target was reached. A step that the deadline cuts short is resumed by the next call.
        Raises MemoryLimitError, with the world intact, when it cannot grow.
        """
        self._engines.advance(target, deadline)
        return target is not None and self.generation >= target

    def step(self, generations: int = 1) -> None:
        self.advance(self.generation + generations)

    def apply(self, edit: Edit) -> None:
        """The one way to change a world by hand. An edit for a later generation runs the world on to it first."""
        self.advance(edit.generation)
        self.revision += 1
        self._engines.interrupt()
        if edit.rule and edit.rule != self.rule:
            self._change_rule(edit.rule)
        if edit.clears:
            self._engines.current.clear(edit.clears)
        cells = _playable_cells(edit.cells, self.rule)
        if cells.bounds:
            if edit.mode == "add":
                self._engines.reach(cells.bounds)
            self._engines.current.put(cells, edit.mode)

    def extract(self, area: Rect | None = None) -> Cells:
        """The cells in an area, or all of them. Raises TooManyCellsError, quickly, for more than can be listed."""
        return self._engines.current.extract(area)

    def contents(self, area: Rect | None = None) -> Cells | Tree:
        """The same in whichever form is cheap, however many they are."""
        return self._engines.current.contents(area)

    def raster(self, area: Rect, shift: int = 0) -> NDArray[np.uint8]:
        """A picture [row, column] of `area`, which counts in squares of 2^shift cells a side.

        At shift 0 it holds states. Above that it holds density from 0 to 255, and 0 only where there is no cell.
        """
        picture = np.zeros((area.height, area.width), np.uint8)
        self._engines.current.raster(area, shift, picture)
        return picture

    def snapshot(self) -> Snapshot:
        return Snapshot(self.rule, self.generation, self.population, self._engines.current.freeze(), self.compiling)

    def restore(self, snapshot: Snapshot) -> None:
        self._engines.restore(snapshot.frozen, snapshot.rule, snapshot.generation)
        self.revision += 1

    def _change_rule(self, rule: Rule) -> None:
        stepper = self._engines.current
        if stepper.snapshot_suits(rule):
            self._engines.restore(stepper.freeze(), rule, self.generation)
        else:
            self._engines.load(_playable(self.contents(), rule), rule, self.generation)


def evolved(cells: Cells, rule: Rule, generations: int) -> Cells:
    """What a few cells become in a few generations."""
    world = World(cells, rule, engine="chunks")
    world.step(generations)
    return world.extract()


def _playable(cells: Cells | Tree, rule: Rule) -> Cells | Tree:
    if isinstance(cells, Tree) and not rule.topology.bounded:
        return cells.with_states_below(rule.states)
    return _playable_cells(cells, rule)


def _playable_cells(cells: Cells | Tree, rule: Rule) -> Cells:
    area = cells.bounds and rule.topology.clip(cells.bounds)
    return cells.to_cells(area).with_states_below(rule.states) if area else EMPTY
