"""A world's past as data: a start, the edits made since, and checkpoints to recompute from.

Life is deterministic, so nothing else need be kept. Timelines that branch share the chapters before the branch.
"""

import bisect
from dataclasses import dataclass, field, replace

from engine.cells import EMPTY
from engine.edits import Edit
from engine.pattern import Pattern
from engine.world import Snapshot, World

_GRAPH_POINTS = 400


@dataclass(eq=False)
class Chapter:
    """An edit, and snapshots of what followed from it, by generation."""

    edit: Edit
    checkpoints: dict[int, Snapshot] = field(default_factory=dict)


@dataclass(eq=False)
class Timeline:
    about: Pattern  # the name, author and comments; no cells
    chapters: tuple[Chapter, ...]  # the first is an empty edit, whose first checkpoint is the start
    end: int  # the latest generation reached
    graph: list[tuple[int, int]]  # (generation, population), in order

    @classmethod
    def starting(cls, world: World, about: Pattern) -> "Timeline":
        first = Chapter(Edit(world.generation), {world.generation: world.snapshot()})
        return cls(replace(about, cells=EMPTY), (first,), world.generation, [(world.generation, world.population)])

    @property
    def start(self) -> int:
        return self.chapters[0].edit.generation

    @property
    def first_snapshot(self) -> Snapshot:
        return self.chapters[0].checkpoints[self.start]

    @property
    def is_edited(self) -> bool:
        return len(self.chapters) > 1

    def shares_start_with(self, other: "Timeline") -> bool:
        """Whether the two are of one world."""
        return self.chapters[0] is other.chapters[0]

    def branched(self, edit: Edit) -> "Timeline":
        """The same up to an edit, which takes the place of all that came after."""
        chapters = (*self.chapters[: self.chapter_at(edit.generation) + 1], Chapter(edit))
        graph = [point for point in self.graph if point[0] < edit.generation]
        return Timeline(self.about, chapters, edit.generation, graph)

    def chapter_at(self, generation: int) -> int:
        """A generation includes the edits made at it."""
        return bisect.bisect_right(self.chapters, generation, key=lambda chapter: chapter.edit.generation) - 1

    def last_of(self, index: int, generation: int) -> int:
        """How far a chapter goes on the way to a generation."""
        is_last = index + 1 >= len(self.chapters)
        return generation if is_last else min(generation, self.chapters[index + 1].edit.generation)

    def checkpoint_before(self, generation: int) -> tuple[int, Snapshot]:
        """The latest checkpoint on the way to a generation, and its chapter."""
        for index in range(self.chapter_at(generation), -1, -1):
            # A copy, since a replay on another thread may ask while play adds and thins them.
            checkpoints = self.chapters[index].checkpoints.copy()
            last = self.last_of(index, generation)
            if usable := [taken for taken in checkpoints if taken <= last]:
                return index, checkpoints[max(usable)]
        raise ValueError(f"generation {generation} is before the start")

    def note(self, generation: int, population: int) -> None:
        """Extend the timeline and its graph, keeping the points about evenly spread."""
        if generation < self.end:
            return
        self.end, graph = generation, self.graph
        spacing = max((self.end - self.start) // _GRAPH_POINTS, 1)
        if graph and (graph[-1][0] == generation or (len(graph) > 1 and graph[-1][0] - graph[-2][0] < spacing)):
            graph.pop()
        graph.append((generation, population))
        if len(graph) > 2 * _GRAPH_POINTS:
            one_a_space = {(point[0] - self.start) // spacing: point for point in graph[1:]}
            self.graph = [graph[0], *one_a_space.values()]
