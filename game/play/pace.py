"""How fast generations go by, which has nothing to do with the frame rate."""

import math
from collections import deque

from game.play.history.history import History

MAX = math.inf
SPEEDS = (0.5, 1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 2500, 10_000, 100_000, MAX)  # the slider's stops
DEFAULT_SPEED = 30
_MEASURED_OVER = 1.0  # seconds


class Pace:
    def __init__(self, speed: float = DEFAULT_SPEED, playing: bool = True) -> None:
        self.speed = speed  # generations a second
        self.playing = playing
        self._owed = 0.0  # the part of a generation that is due
        self._target: int | None = None
        self._steps: deque[tuple[float, int]] = deque()  # the seconds and generations of recent frames

    @property
    def stop(self) -> int:
        """The first of SPEEDS that is no slower."""
        return next(index for index, speed in enumerate(SPEEDS) if speed >= self.speed)

    @property
    def reached(self) -> float | None:
        """The generations a second really being run, once there is enough to tell."""
        seconds = sum(elapsed for elapsed, _ in self._steps)
        generations = min(sum(generations for _, generations in self._steps), 10**300)
        return generations / seconds if seconds > 0.25 else None

    def set_speed(self, speed: float) -> None:
        if speed != self.speed:
            self.speed = speed
            self.reset()

    def faster(self) -> None:
        self.set_speed(min((speed for speed in SPEEDS if speed > self.speed), default=MAX))

    def slower(self) -> None:
        self.set_speed(max((speed for speed in SPEEDS if speed < self.speed), default=SPEEDS[0]))

    def reset(self) -> None:
        self._owed, self._target = 0.0, None
        self._steps.clear()

    def run(self, history: History, elapsed: float, deadline: float) -> None:
        """Advance by what is due after so many seconds. A world that cannot keep up builds no debt."""
        before = history.world.generation
        if self.speed == MAX:
            history.advance(None, deadline)
        else:
            self._owed = min(self._owed + self.speed * elapsed, 1 + self.speed * max(elapsed, 0.1))
            # A target stays until it is met, so that a step cut short by the deadline is resumed, not begun again.
            if self._target is None and self._owed >= 1:
                due, self._owed = divmod(self._owed, 1)
                self._target = before + int(due)
            if self._target is not None and history.advance(self._target, deadline):
                self._target = None
        self._steps.append((elapsed, history.world.generation - before))
        if sum(elapsed for elapsed, _ in self._steps) > _MEASURED_OVER and len(self._steps) > 4:
            self._steps.popleft()
