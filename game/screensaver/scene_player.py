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
_WANING = 2.5  # times a scene's `least_activity`: below this, ships may fly in to stir it
_LOOK_SECONDS = 0.33
_LOOKS_REMEMBERED = 8
_STIR_SECONDS = 7
_EASE_SECONDS = 1.5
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
        self.lively_at = self._looked_at = self._stirred_at = 0.0  # when each last happened
        self._overdue = 0.0  # seconds spent waiting for the engine, less those in which it kept up
        self._failed = False

    @property
    def stale(self) -> bool:
        return self._failed or max(self.seconds - self.lively_at, self._overdue) > PATIENCE

    def camera(self, size: tuple[int, int]) -> Camera:
        """For a screen. It always drifts a little, so that nothing stays on the same pixels."""
        camera = self._camera.zoomed(scale_of(size)).resized(size)
        across = 0.025 * math.sin(math.tau * self.seconds / 29)  # shares of the screen
        down = 0.03 * math.sin(math.tau * self.seconds / 19)
        return camera.panned(across * size[0], down * size[1])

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
        world = self.world
        target = self.scene.generations(seconds)
        if seconds - self._looked_at >= _LOOK_SECONDS:
            # Long leaps are left whole, because HashLife likes their round numbers.
            stop = target if target - world.generation > 100 else target - target % ASH_PERIOD
            if stop > world.generation or not target:
                if not world.advance(stop, deadline):
                    return False
                if activity := self._watcher.look(world, self._camera):
                    self._react_to(activity)
                self._looked_at = seconds
        return world.advance(target, deadline)

    def _react_to(self, activity: Activity) -> None:
        if activity.share > self.scene.least_activity:
            self.lively_at = self.seconds
        if isinstance(self.scene.camera, ActionCamera) and self.world.generation:
            self._goal = self.scene.camera.goal(activity, self.seconds) or self._goal
        may_stir = self.stirs < self.scene.stirs and self.world.rule == LIFE and self._camera.zoom > 2
        due = (
            activity.share <= self.scene.least_activity and not self.stirs
        ) or self.seconds - self._stirred_at > _STIR_SECONDS
        if activity.share < _WANING * self.scene.least_activity and may_stir and due and self.world.generation:
            self._add(raiders(self.world, self._camera, Random(self.world.population)))
            self.stirs += 1
            self._stirred_at = self.seconds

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
