"""One scene as it plays: its world, its camera, and how lively it still is."""

import math
from collections import deque
from random import Random

from engine.cells import Cells
from engine.edits import Edit
from engine.errors import GlowlifeError
from engine.rules import LIFE
from engine.warming import Compiling
from engine.world import World
from game.screensaver.action_camera import ActionCamera
from game.screensaver.activity import ASH_PERIOD, Activity, ActivityWatcher
from game.screensaver.scene import Scene, scale_of
from game.screensaver.ships import raiders
from game.view.camera import Camera, catch_up

PATIENCE = 2.2  # seconds without activity that end a scene
_WANING = 2.5  # times the activity at which a scene is dull
_LOOK_SECONDS, _LOOKS_REMEMBERED = 0.33, 8
_STIR_SECONDS = 7
_EASE_SECONDS = 1.5
_DRIFT = (0.025, 29), (0.03, 19)  # across and down: a share of the screen, and the seconds that a sway takes
_MEMORY_LIMIT = 48 * 2**20


class ScenePlayer:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        pattern = scene.pattern
        # No scene needs HashLife's speed, and compiling it would cost memory and smoothness.
        self.world = World(pattern.cells, pattern.rule, memory_limit=_MEMORY_LIMIT, compiling=Compiling.IF_REQUIRED)
        self.seconds = 0.0
        self.stirs = 0
        self._camera = scene.camera.opening if isinstance(scene.camera, ActionCamera) else scene.camera(0)
        self._goal = self._leader = self._camera
        self._cues = deque(scene.cues)
        self._watcher = ActivityWatcher(1 if scene.repeats else _LOOKS_REMEMBERED)
        self._watcher.look(self.world, self._camera)
        self.lively_at = self._looked = self._stirred = 0.0  # when each last happened
        self._overdue = 0.0  # seconds spent waiting for the engine, less those in which it kept up
        self._failed = False

    @property
    def stale(self) -> bool:
        return self._failed or max(self.seconds - self.lively_at, self._overdue) > PATIENCE

    def camera(self, size: tuple[int, int]) -> Camera:
        """For a screen. It always drifts a little, so that nothing stays on the same pixels."""
        camera = self._camera.zoomed(scale_of(size)).resized(size)
        sways = (share * math.sin(math.tau * self.seconds / period) for share, period in _DRIFT)
        return camera.panned(*(sway * side for sway, side in zip(sways, size, strict=True)))

    def advance(self, elapsed: float, deadline: float | None = None) -> None:
        """The scene's clock waits for a world that misses its deadline, so a slow machine plays the same scene."""
        try:
            if self._failed or not self._run_world(self.seconds + elapsed, deadline):
                self._overdue += elapsed
                return
            self._overdue = max(self._overdue - elapsed, 0)
            self.seconds += elapsed
            while self._cues and self._cues[0][0] <= self.seconds:
                self._add(self._cues.popleft()[1])
        except GlowlifeError:  # it has outgrown its memory
            self._failed = True
        self._move_camera(elapsed)

    def _run_world(self, seconds: float, deadline: float | None) -> bool:
        world, target = self.world, self.scene.generations(seconds)
        if seconds - self._looked >= _LOOK_SECONDS:
            # Long leaps are left whole, because HashLife likes their round numbers.
            stop = target if target - world.generation > 100 else target - target % ASH_PERIOD
            if stop > world.generation or not target:
                if not world.advance(stop, deadline):
                    return False
                if activity := self._watcher.look(world, self._camera):
                    self._judge(activity)
                self._looked = seconds
        return world.advance(target, deadline)

    def _judge(self, activity: Activity) -> None:
        if activity.share > self.scene.dull:
            self.lively_at = self.seconds
        if isinstance(self.scene.camera, ActionCamera) and self.world.generation:
            self._goal = self.scene.camera.goal(activity, self.seconds) or self._goal
        may_stir = self.stirs < self.scene.stirs and self.world.rule == LIFE and self._camera.zoom > 2
        due = (activity.share <= self.scene.dull and not self.stirs) or self.seconds - self._stirred > _STIR_SECONDS
        if activity.share < _WANING * self.scene.dull and may_stir and due and self.world.generation:
            self._add(raiders(self.world, self._camera, Random(self.world.population)))
            self.stirs, self._stirred = self.stirs + 1, self.seconds

    def _add(self, cells: Cells) -> None:
        self.world.apply(Edit(self.world.generation, cells))

    def _move_camera(self, elapsed: float) -> None:
        if isinstance(self.scene.camera, ActionCamera):
            # It follows a leader that follows the goal, so that it neither starts nor stops with a jerk.
            share = catch_up(1 / _EASE_SECONDS, elapsed)
            self._leader = self._leader.towards(self._goal, share)
            self._camera = self._camera.towards(self._leader, share)
        else:
            self._camera = self.scene.camera(self.seconds)
