"""The camera in motion: momentum, eased zooms and flights, and following."""

import math
from collections import deque
from collections.abc import Callable

from engine.rect import Rect
from game.view.camera import Camera, catch_up

Point = tuple[float, float]
_FRICTION = 5.0  # each of these is a rate of decay, a second
_ZOOM_EASE = 16.0
_FLIGHT_EASE = 8.0
_BESIDE, _ABOVE_AND_BELOW = 84, 138  # units that the dock takes, and the hint or the two bars
_FLING = 0.08  # the seconds of a drag that set its momentum


class Viewpoint:
    def __init__(self, camera: Camera, scale: Callable[[], float]) -> None:
        self.camera = camera
        self._scale = scale  # the panels' pixels a unit
        self.keeps_fitting = False
        self.follow: Callable[[Camera], Camera | None] | None = None  # where to be now; None from it ends the ride
        self._arrived: Callable[[], bool] | None = None  # of a journey through time that the view keeps up with
        self._goal: Camera | None = None
        self._velocity = 0.0, 0.0
        self._zoom_left = 0.0  # as a logarithm
        self._pivot = 0.0, 0.0
        self._drag: deque[tuple[float, float, float]] = deque(maxlen=256)
        self._now = 0.0

    def fitting(self, area: Rect | None) -> Camera:
        """The margin keeps the cells clear of the panels."""
        (width, height), scale = self.camera.size, self._scale()
        across, down = max(_BESIDE * scale, 0.12 * width), max(_ABOVE_AND_BELOW * scale, 0.14 * height)
        clear = max(round(width - 2 * across), 1), max(round(height - 2 * down), 1)
        return Camera.fitting(area, clear, margin=0, max_zoom=max(height / 30, 1)).resized(self.camera.size)

    def jump_to(self, camera: Camera) -> None:
        self.stop()
        self.camera = camera.resized(self.camera.size)

    def fly_to(self, camera: Camera) -> None:
        self.stop()
        self._goal = camera

    def fit_until(self, arrived: Callable[[], bool]) -> None:
        """Keep the whole pattern in view for a while, and then go on as before."""
        self._arrived = arrived
        self._velocity, self._zoom_left = (0.0, 0.0), 0.0

    def stop(self) -> None:
        self._leave_to_hand()
        self.follow = None
        self._velocity, self._zoom_left = (0.0, 0.0), 0.0

    def drag(self, screen_dx: float, screen_dy: float) -> None:
        self.stop()
        self.camera = self.camera.panned(screen_dx, screen_dy)
        self._drag.append((self._now, screen_dx, screen_dy))

    def let_go(self) -> None:
        recent = [(dx, dy) for when, dx, dy in self._drag if when > self._now - _FLING]
        if len(recent) > 1:
            self._velocity = sum(dx for dx, _ in recent) / _FLING, sum(dy for _, dy in recent) / _FLING
        self._drag.clear()

    def push(self, across: float, down: float, elapsed: float) -> None:
        """Look further in a direction, as a held key does."""
        self._leave_to_hand()
        self.follow = None
        force = 1.3 * self.camera.size[1] * _FRICTION * elapsed
        self._velocity = self._velocity[0] - across * force, self._velocity[1] - down * force

    def zoom(self, factor: float, pivot: Point) -> None:
        self._leave_to_hand()
        self._zoom_left += math.log(factor)
        self._pivot = pivot

    def update(self, elapsed: float, bounds: Callable[[], Rect | None]) -> None:
        self._now += elapsed
        self._coast(elapsed)
        self._ease_zoom(elapsed)
        if self._fits:
            self._goal = self.fitting(area) if (area := bounds()) else None
            if self._arrived and self._arrived():
                self._arrived = None
        elif self.follow:
            goal = self.follow(self.camera)
            self.follow = self.follow if goal else None
            self._goal = goal or self._goal
        if self._goal:
            self._fly(self._goal.resized(self.camera.size), elapsed)

    @property
    def _fits(self) -> bool:
        return self.keeps_fitting or self._arrived is not None

    def _leave_to_hand(self) -> None:
        self.keeps_fitting, self._arrived, self._goal = False, None, None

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
            pivot = (width / 2, height / 2) if self.follow else self._pivot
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
