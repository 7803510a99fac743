"""Ages and trails after a jump in time, or in the new part of a larger window, found by a replay beside the loop."""

import time

from engine.errors import GlowlifeError
from engine.jobs import Job
from game.play.feature import Feature
from game.play.game import Game
from game.play.history.playhead import Playhead
from game.play.history.timeline import Timeline
from game.view.camera import Camera
from game.view.shades import FRESH
from game.view.trails import LONGEST_STEP, Trails

_EVERY_STEP = 32  # the last generations, whose colours differ most, are each looked at
_LARGEST = 32 * 2**20  # bytes: a replay holds a second copy of the world
_SMALL = 5000  # cells. Such a world is waited for, so that stepping back does not flicker
_WAIT, _REST, _PATIENCE = 0.04, 0.15, 2.0  # seconds


class TrailReplay(Feature):
    def __init__(self) -> None:
        self._set_out = 0.0, 0
        self._shown = 0, 0  # the generation and revision of the last frame
        self._size: tuple[int, int] | None = None  # of the last frame
        self._jumped = False  # whether the painter's own ages are wrong, and not just too few
        self._due: float | None = None
        self._job: Job | None = None

    def update(self, game: Game) -> None:
        history, world = game.history, game.world
        if history.seeking is not None:
            return
        generation, revision = self._shown
        stepped = revision == world.revision and 0 <= world.generation - generation <= 1
        small, self._shown = world.population <= _SMALL, (world.generation, world.revision)
        if history.set_out != self._set_out and not stepped:
            self._forget()
            self._due, self._jumped = game.now + (0 if small else _REST), True
        elif self._has_grown(game.camera.size) and not game.pace.playing:
            self._due = game.now + _REST
        self._size = game.camera.size
        self._set_out = history.set_out
        if self._due is not None and game.now >= self._due and self._job not in game.jobs:
            self._due = None
            if world.nbytes <= _LARGEST:
                self._replay(game, _WAIT if small else 0)

    def forget_world(self, game: Game) -> None:
        self._forget()

    def _has_grown(self, size: tuple[int, int]) -> bool:
        return self._size is not None and (size[0] > self._size[0] or size[1] > self._size[1])

    def _forget(self) -> None:
        self._due, self._jumped = None, False
        if self._job:
            self._job.cancel()

    def _replay(self, game: Game, wait: float) -> None:
        timeline, generation, camera = game.history.timeline, game.world.generation, game.camera

        def show(trails: Trails | None) -> None:
            if not trails or game.history.timeline is not timeline:
                return
            if self._jumped:
                game.painter.recall(trails)
            elif game.world.generation == generation:
                game.painter.fill_in(trails)
            self._jumped = False

        self._job = job = game.start_job("", lambda job: _run_up(job, timeline, generation, camera), show)
        job.wait(wait)
        if not job.running:
            game.jobs.remove(job)
            job.finish()


def _run_up(job: Job, timeline: Timeline, generation: int, camera: Camera) -> Trails | None:
    """None if it takes too long, or there is no room for it."""
    first = max(generation - FRESH, timeline.start)
    closely = max(generation - _EVERY_STEP, first)
    trails, give_up = Trails(), time.perf_counter() + _PATIENCE
    try:
        playhead = Playhead.before(timeline, first)
        for look in (*range(first, closely, LONGEST_STEP), *range(closely, generation + 1)):
            while not playhead.advance(look, time.perf_counter() + _WAIT):
                if job.cancelled or time.perf_counter() > give_up:
                    return None
            job.report()
            trails.observe(playhead.world, camera)
    except GlowlifeError:
        return None
    return trails
