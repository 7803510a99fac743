"""When to take a snapshot, and which to let go."""

import time
from dataclasses import dataclass

from engine.world import World
from game.play.history.timeline import Chapter

BUDGET = 256 * 2**20  # bytes
_SPACING = 0.025  # seconds of work from one checkpoint to the next, which is what a step back costs
_SHARE = 0.04  # of the running time, at most, goes on snapshots
_MOST = 2000
_VAST_BYTES, _VAST_POPULATION = 2**27, 2**25


def is_vast(world: World) -> bool:
    """Whether a snapshot of it would stall the window, and be more than a file can usually hold."""
    return world.snapshot_cost > _VAST_BYTES and world.population > _VAST_POPULATION


@dataclass
class _Kept:
    chapter: Chapter
    generation: int
    nbytes: int
    worked: float  # the clock of work when it was taken


class Checkpoints:
    """Spaced by the work between them, not by generations, so that they suit any pattern and either engine."""

    def __init__(self, budget: int = BUDGET) -> None:
        self.budget = budget
        self.nbytes = 0
        self._kept: list[_Kept] = []
        self._worked = 0.0
        self._spacing = self._due = _SPACING

    def restart(self) -> None:
        """The world is at a checkpoint."""
        self._due = self._worked + self._spacing

    def count(self, seconds: float, world: World, chapter: Chapter, since: int) -> None:
        """Note the work that brought a world on from generation `since`."""
        self._worked += seconds
        if any(since < taken <= world.generation for taken in chapter.checkpoints):
            self.restart()

    def take_if_due(self, world: World, chapter: Chapter) -> None:
        if self._worked >= self._due:
            self.take(world, chapter)

    def take(self, world: World, chapter: Chapter) -> None:
        if world.generation in chapter.checkpoints or is_vast(world):
            return
        began = time.perf_counter()
        try:
            snapshot = chapter.checkpoints[world.generation] = world.snapshot()
        except MemoryError:  # checkpoints are only a short cut
            return
        self._kept.append(_Kept(chapter, world.generation, snapshot.frozen.nbytes, self._worked))
        self.nbytes += self._kept[-1].nbytes
        while self.nbytes > self.budget or len(self._kept) > _MOST:
            dropped = self._kept.pop(self._least_missed())
            del dropped.chapter.checkpoints[dropped.generation]
            self.nbytes -= dropped.nbytes
        self._spacing = max(_SPACING, (time.perf_counter() - began) / _SHARE)
        self.restart()

    def _least_missed(self) -> int:
        """The one that leaves the smallest gap for its age: the recent past stays dense, the distant past thins."""
        clock = [0.0, *(kept.worked for kept in self._kept)]
        return min(
            range(len(self._kept) - 1),
            key=lambda n: (clock[n + 2] - clock[n]) / max(self._worked - clock[n], 1e-9) ** 0.5,
            default=0,
        )
