"""Ages and trails after a jump in time, or in the new part of a larger window, found by a replay beside the loop."""

import math
import operator
import time

from engine.errors import GlowlifeError
from engine.jobs import Job
from game.play.feature import Feature
from game.play.game import Game
from game.play.history.history import Departure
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
        self._departure = Departure(0.0, 0)
        self._generation = self._revision = 0  # of the last frame
        self._size = math.inf, math.inf
        self._jumped = False  # whether the painter's own ages are wrong, and not just too few
        self._due = math.inf
        self._job: Job | None = None

    def update(self, game: Game) -> None:
        history, world = game.history, game.world
        if history.seeking is not None:
            return
        small = world.population <= _SMALL
        stepped = world.revision == self._revision and 0 <= world.generation - self._generation <= 1
        has_grown = any(map(operator.gt, game.camera.size, self._size))
        if history.departure != self._departure and not stepped:
            self.forget_world(game)
            self._jumped = True
            self._due = game.now + (0 if small else _REST)
        elif has_grown and not game.pace.playing:
            self._due = game.now + _REST
        self._generation, self._revision = world.generation, world.revision
        self._departure, self._size = history.departure, game.camera.size
        if game.now >= self._due and self._job not in game.jobs:
            self._due = math.inf
            if world.nbytes <= _LARGEST:
                self._replay(game, _WAIT if small else 0)

    def forget_world(self, game: Game) -> None:
        self._due, self._jumped = math.inf, False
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
    trails = Trails()
    give_up = time.perf_counter() + _PATIENCE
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
