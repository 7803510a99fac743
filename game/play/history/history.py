"""The world being played, with its past. Every step and edit of free play passes through here."""

import time

from engine.edits import Edit
from engine.errors import GlowlifeError
from engine.pattern import Pattern
from engine.world import World
from game.play.history.checkpoints import Checkpoints
from game.play.history.playhead import Playhead
from game.play.history.timeline import Timeline

Place = tuple[Timeline, int]  # a generation on a timeline
UNDO_LIMIT = 1000
UNDO_BUDGET = 256 * 2**20  # bytes, for the starts of worlds that others have replaced


class History:
    def __init__(self, world: World, about: Pattern) -> None:
        self._playhead = Playhead(world, Timeline.starting(world, about))
        self.checkpoints = Checkpoints()
        self.seeking: int | None = None  # a generation that the world is on its way to
        self.set_out = 0.0, 0  # when that began, and from which generation
        self._undos: list[Place] = []
        self._redos: list[tuple[Place, Place]] = []  # where the undo led, and where it was made

    @property
    def world(self) -> World:
        return self._playhead.world

    @property
    def timeline(self) -> Timeline:
        return self._playhead.timeline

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

    def advance(self, target: int | None, deadline: float | None = None) -> bool:
        """Like `World.advance`. After a rewind it replays the edits that it passes."""
        self.checkpoints.take_if_due(self.world, self._playhead.chapter)  # first, so that it fits in the deadline
        since, began = self.world.generation, time.perf_counter()
        reached = self._playhead.advance(target, deadline)
        self._record(since, began)
        if self.seeking is not None and self.world.generation >= self.seeking:
            self.seeking = None
        return reached

    def seek(self, generation: int) -> None:
        """Head for any generation from the start on. The loop gets there; setting `seeking` to None gives up."""
        self._go((self.timeline, max(generation, self.timeline.start)))

    def edit(self, edit: Edit) -> None:
        """Change the world at its present generation. What lay ahead comes back with undo."""
        self._checkpoint()
        before, began = (self.timeline, edit.generation), time.perf_counter()
        try:
            self._playhead.branch(self.timeline.branched(edit))
        except (GlowlifeError, MemoryError):  # it may be half done: cleared, say, and then out of memory
            self._playhead.restore(*before)
            self._go(before)
            raise
        self._record(edit.generation, began)
        self._remember(before)

    def open(self, world: World, about: Pattern) -> None:
        self._checkpoint()
        before = self.timeline, self.generation
        self._playhead = Playhead(world, Timeline.starting(world, about))
        self.checkpoints.restart()
        self._remember(before)
        self._forget_old_worlds()

    def undo(self) -> None:
        if self._undos:
            self._checkpoint()
            here = self.timeline, self.generation
            self._go(self._undos[-1])
            self._redos.append((self._undos.pop(), here))

    def redo(self) -> None:
        if self._redos:
            self._go(self._redos[-1][1])
            self._undos.append(self._redos.pop()[0])

    def _go(self, place: Place) -> None:
        revision = self.world.revision
        self._playhead.cue(*place)
        if self.world.revision != revision:
            self.checkpoints.restart()
        self.set_out = time.perf_counter(), self.world.generation
        self.seeking = place[1] if self.world.generation < place[1] else None

    def _checkpoint(self) -> None:
        """At a moment that undo or redo returns to. HashLife's are free, and its leaps can be slow to repeat."""
        take = self.checkpoints.take if self.world.engine == "hashlife" else self.checkpoints.take_if_due
        take(self.world, self._playhead.chapter)

    def _record(self, since: int, began: float) -> None:
        self.checkpoints.count(time.perf_counter() - began, self.world, self._playhead.chapter, since)
        self.timeline.note(self.world.generation, self.world.population)

    def _remember(self, before: Place) -> None:
        self._undos = [*self._undos[1 - UNDO_LIMIT :], before]
        self._redos.clear()
        self.seeking = None

    def _forget_old_worlds(self) -> None:
        """The latest undo always stays."""
        while len(self._undos) > 1:
            starts = {timeline.chapters[0]: timeline.start for timeline, _ in self._undos}
            if sum(chapter.checkpoints[start].frozen.nbytes for chapter, start in starts.items()) <= UNDO_BUDGET:
                return
            oldest = self._undos[0][0].chapters[0]
            self._undos = [place for place in self._undos[:-1] if place[0].chapters[0] is not oldest] + self._undos[-1:]
