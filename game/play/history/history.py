"""The world being played, with its past. Every step and edit of free play passes through here."""

import itertools
import time
from collections.abc import Sequence
from typing import NamedTuple

from engine.edits import Edit
from engine.errors import GlowlifeError
from engine.pattern import Pattern
from engine.warming import Compiling
from engine.world import World
from game.play.history.checkpoints import Checkpoints
from game.play.history.playhead import Playhead
from game.play.history.timeline import Chapter, Timeline

UNDO_LIMIT = 1000
UNDO_BUDGET = 256 * 2**20  # bytes, for the starts of worlds that others have replaced


class Place(NamedTuple):
    timeline: Timeline
    generation: int


class Redo(NamedTuple):
    undone_to: Place
    undone_from: Place


class Departure(NamedTuple):
    """The start of the latest jump in time."""

    when: float
    generation: int


class History:
    def __init__(self, playhead: Playhead, undos: Sequence[Place] = (), redos: Sequence[Redo] = ()) -> None:
        self._playhead = playhead
        self.checkpoints = Checkpoints()
        self.seeking: int | None = None  # a generation that the world is on its way to
        self.departure = Departure(0.0, 0)
        self._undos = list(undos)
        self._redos = list(redos)

    @classmethod
    def of(cls, pattern: Pattern) -> "History":
        return cls.starting(World.of(pattern, compiling=Compiling.IF_REQUIRED), pattern)

    @classmethod
    def starting(cls, world: World, about: Pattern) -> "History":
        return cls(Playhead(world, Timeline.starting(world, about)))

    @property
    def world(self) -> World:
        return self._playhead.world

    @property
    def timeline(self) -> Timeline:
        return self._playhead.timeline

    @property
    def chapter(self) -> Chapter:
        """The last whose edit the world has had."""
        return self._playhead.chapter

    @property
    def generation(self) -> int:
        """Where the world is, or is about to be."""
        return self.world.generation if self.seeking is None else self.seeking

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    @property
    def own_undos(self) -> list[Place]:
        """Those that stay in this world, without going back to one that it replaced."""
        nearest_first = itertools.takewhile(self._is_in_this_world, reversed(self._undos))
        return list(nearest_first)[::-1]

    @property
    def own_redos(self) -> list[Redo]:
        nearest_first = itertools.takewhile(
            lambda redo: self._is_in_this_world(redo.undone_from), reversed(self._redos)
        )
        return list(nearest_first)[::-1]

    def advance(self, target: int | None, deadline: float | None = None) -> bool:
        """Like `World.advance`. After a rewind it replays the edits that it passes."""
        self.checkpoints.take_if_due(self.world, self.chapter)  # first, so that it fits in the deadline
        since = self.world.generation
        began = time.perf_counter()
        reached = self._playhead.advance(target, deadline)
        self._record(since, began)
        if self.seeking is not None and self.world.generation >= self.seeking:
            self.seeking = None
        return reached

    def seek(self, generation: int) -> None:
        """Head for any generation from the start on. The loop gets there."""
        self._go(Place(self.timeline, max(generation, self.timeline.start)))

    def stop_seeking(self) -> None:
        self.seeking = None

    def edit(self, edit: Edit) -> None:
        """Change the world at its present generation. What lay ahead comes back with undo."""
        self._checkpoint()
        before = Place(self.timeline, edit.generation)
        began = time.perf_counter()
        try:
            self._playhead.branch(self.timeline.branched(edit))
        except (GlowlifeError, MemoryError):  # it may be half done: cleared, say, and then out of memory
            self._playhead.restore(*before)
            self._go(before)
            raise
        self._record(edit.generation, began)
        self._remember(before)

    def open(self, other: "History") -> None:
        """Take over another world with its past. Undo goes back through that, and then to this one."""
        self._checkpoint()
        self._remember(Place(self.timeline, self.generation))
        self._undos = (self._undos + other._undos)[-UNDO_LIMIT:]
        self._playhead, self._redos = other._playhead, other._redos
        self.seeking, self.departure = other.seeking, other.departure
        self.checkpoints.take(self.world, self.chapter)
        self.checkpoints.restart()
        self._forget_old_worlds()

    def undo(self) -> None:
        if self._undos:
            self._checkpoint()
            here = Place(self.timeline, self.generation)
            self._go(self._undos[-1])
            self._redos.append(Redo(self._undos.pop(), here))

    def redo(self) -> None:
        if self._redos:
            self._go(self._redos[-1].undone_from)
            self._undos.append(self._redos.pop().undone_to)

    def _is_in_this_world(self, place: Place) -> bool:
        return place.timeline.shares_start_with(self.timeline)

    def _go(self, place: Place) -> None:
        revision = self.world.revision
        self._playhead.cue(*place)
        if self.world.revision != revision:
            self.checkpoints.restart()
        self.departure = Departure(time.perf_counter(), self.world.generation)
        self.seeking = place.generation if self.world.generation < place.generation else None

    def _checkpoint(self) -> None:
        """At a moment that undo or redo returns to. HashLife's are free, and its leaps can be slow to repeat."""
        take = self.checkpoints.take_if_due if self.world.snapshot_cost else self.checkpoints.take
        take(self.world, self.chapter)

    def _record(self, since: int, began: float) -> None:
        self.checkpoints.count(time.perf_counter() - began, self.world, self.chapter, since)
        self.timeline.note(self.world.generation, self.world.population)

    def _remember(self, before: Place) -> None:
        self._undos = [*self._undos[1 - UNDO_LIMIT :], before]
        self._redos.clear()
        self.seeking = None

    def _forget_old_worlds(self) -> None:
        """The latest undo always stays."""
        while len(self._undos) > 1:
            starts = {place.timeline.chapters[0]: place.timeline.first_snapshot for place in self._undos}
            if sum(start.frozen.nbytes for start in starts.values()) <= UNDO_BUDGET:
                return
            oldest = self._undos[0].timeline
            *older, latest = self._undos
            self._undos = [*(place for place in older if not place.timeline.shares_start_with(oldest)), latest]
