"""The camera in motion: momentum, eased zooms and flights, and the mode in which it moves by itself."""

import enum
import math
from collections import deque
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from engine.rect import Rect
from engine.rules.topology import MAX_SIZE
from engine.world import World
from game.play.history.history import History
from game.view.camera import Camera, catch_up
from game.view.edge import small_grid

Point = tuple[float, float]

_FRICTION = 5.0  # each of these is a rate of decay, a second
_ZOOM_EASE = 16.0
_FLIGHT_EASE = 8.0
_BESIDE, _ABOVE_AND_BELOW = 84, 138  # units that the dock takes, and the hint or the two bars
_FLING = 0.08  # the seconds of a drag that set its momentum


class CameraMode(enum.StrEnum):
    """Any pan by hand makes it FREE. Saved worlds hold these words."""

    FREE = ""
    FIT = "fit"  # keeps the whole pattern in view
    ESCORT = "escort"  # keeps a lone ship in the middle, until the world is edited
    RIDE = "ride"  # goes with one object among others


class _Nudge(NamedTuple):
    when: float
    across: float
    down: float


class Viewpoint:
    def __init__(self, camera: Camera, scale: Callable[[], float]) -> None:
        self.camera = camera
        self._scale = scale  # the panels' pixels a unit
        self._mode = CameraMode.FREE
        self._ride: Callable[[Camera], Camera] = lambda camera: camera
        self._fits_while_seeking = False
        self._goal: Camera | None = None
        self._velocity = 0.0, 0.0
        self._zoom_left = 0.0  # as a logarithm
        self._pivot = 0.0, 0.0
        self._drag: deque[_Nudge] = deque(maxlen=256)
        self._now = 0.0

    @property
    def mode(self) -> CameraMode:
        return self._mode

    @property
    def follows(self) -> bool:
        return self._mode in (CameraMode.ESCORT, CameraMode.RIDE)

    def fitting(self, area: Rect | None) -> Camera:
        """The margin keeps the cells clear of the panels."""
        width, height = self.camera.size
        across = max(_BESIDE * self._scale(), 0.12 * width)
        down = max(_ABOVE_AND_BELOW * self._scale(), 0.14 * height)
        clear = max(round(width - 2 * across), 1), max(round(height - 2 * down), 1)
        return Camera.fitting(area, clear, margin=0, max_zoom=max(height / 30, 1)).resized(self.camera.size)

    def opening_camera(self, world: World) -> Camera:
        """On the cells, or on all of a small torus or box."""
        return self.fitting(small_grid(world.rule.topology) or world.bounds)

    def fit(self, world: World) -> None:
        """The cells or, with none, the torus or box."""
        grid = world.rule.topology
        edge = grid.clip(Rect(0, 0, 0, 0).grown(MAX_SIZE)) if grid.width and grid.height else None
        self.fly_to(self.fitting(world.bounds or edge))

    def bring_into_view(self, world: World) -> None:
        """After a jump in time the cells may be somewhere else altogether."""
        bounds, view = world.bounds, self.camera.visible
        if bounds and (not bounds.overlap(view) or view.width > 1000 * max(bounds.width, bounds.height, 100)):
            self.fit(world)

    def jump_to(self, camera: Camera, mode: CameraMode = CameraMode.FREE) -> None:
        self.set_mode(mode)
        self.camera = camera.resized(self.camera.size)

    def fly_to(self, camera: Camera) -> None:
        self.set_mode(CameraMode.FREE)
        self._goal = camera

    def ride(self, camera_now: Callable[[Camera], Camera]) -> None:
        self.set_mode(CameraMode.RIDE)
        self._ride = camera_now

    def fit_while_seeking(self) -> None:
        """Keep the whole pattern in view on the way to a generation, and then go on as before."""
        self.set_mode(CameraMode.FREE if self._mode == CameraMode.RIDE else self._mode)  # its object may not last
        self._fits_while_seeking = True

    def set_mode(self, mode: CameraMode) -> None:
        """It stops whatever the camera was doing."""
        self._take_over(mode)
        self._velocity = 0.0, 0.0
        self._zoom_left = 0.0

    def drag(self, screen_dx: float, screen_dy: float) -> None:
        self.set_mode(CameraMode.FREE)
        self.camera = self.camera.panned(screen_dx, screen_dy)
        self._drag.append(_Nudge(self._now, screen_dx, screen_dy))

    def let_go(self) -> None:
        recent = [nudge for nudge in self._drag if nudge.when > self._now - _FLING]
        if len(recent) > 1:
            self._velocity = sum(each.across for each in recent) / _FLING, sum(each.down for each in recent) / _FLING
        self._drag.clear()

    def push(self, across: float, down: float, elapsed: float) -> None:
        """Look further in a direction, as a held key does."""
        self._take_over(CameraMode.FREE)
        force = 1.3 * self.camera.size[1] * _FRICTION * elapsed
        self._velocity = self._velocity[0] - across * force, self._velocity[1] - down * force

    def zoom(self, factor: float, pivot: Point) -> None:
        self._take_over(self._mode if self.follows else CameraMode.FREE)
        self._zoom_left += math.log(factor)
        self._pivot = pivot

    def update(self, elapsed: float, history: History, drawing: bool) -> None:
        self._now += elapsed
        self._coast(elapsed)
        self._ease_zoom(elapsed)
        if self._fits:
            area = history.world.bounds
            self._goal = self.fitting(area) if area else None
            self._fits_while_seeking &= history.seeking is not None
        elif self._mode == CameraMode.ESCORT:
            self._escort(None if drawing or history.timeline.is_edited else history.world.bounds)
        elif self._mode == CameraMode.RIDE:
            self._goal = self._ride(self.camera)
        if self._goal:
            self._fly(self._goal.resized(self.camera.size), elapsed)

    @property
    def _fits(self) -> bool:
        return self._mode == CameraMode.FIT or self._fits_while_seeking

    def _take_over(self, mode: CameraMode) -> None:
        self._mode = mode
        self._fits_while_seeking = False
        self._goal = None

    def _escort(self, ship: Rect | None) -> None:
        if ship:
            self._goal = self.camera.at(ship.x + Fraction(ship.width, 2), ship.y + Fraction(ship.height, 2))
        else:
            self._mode = CameraMode.FREE

    def _coast(self, elapsed: float) -> None:
        across, down = self._velocity
        if across or down:
            self.camera = self.camera.panned(across * elapsed, down * elapsed)
            kept = math.exp(-_FRICTION * elapsed) if math.hypot(across, down) > 12 else 0
            self._velocity = across * kept, down * kept

    def _ease_zoom(self, elapsed: float) -> None:
        if self._zoom_left:
            step = self._zoom_left * (catch_up(_ZOOM_EASE, elapsed) if abs(self._zoom_left) > 0.002 else 1)
            self._zoom_left -= step
            width, height = self.camera.size
            pivot = (width / 2, height / 2) if self.follows else self._pivot
            self.camera = self.camera.zoomed_about(*pivot, math.exp(step))

    def _fly(self, goal: Camera, elapsed: float) -> None:
        # Easing closes a share of the gap each frame, which would take minutes from 10^100 cells away.
        reach = 20 * max(goal.size)
        wider = min(self.camera, goal, key=lambda camera: camera.zoom)
        screen_x, screen_y = wider.screen_of(*(goal if wider is self.camera else self.camera).centre)
        if math.hypot(screen_x, screen_y) > reach:
            self.camera = goal.zoomed(0.25)
        rate = _FLIGHT_EASE / 2 if self._fits else _FLIGHT_EASE
        if self._fits and goal.zoom < 0.85 * self.camera.zoom:
            rate = _ZOOM_EASE  # or a pattern that keeps doubling would outgrow the window
        self.camera = self.camera.towards(goal, catch_up(rate, elapsed))
        if self.camera.is_near(goal):
            self.camera, self._goal = goal, None
