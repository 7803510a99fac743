"""How fast generations go by, which has nothing to do with the frame rate."""

import math
from collections import deque

from game.play.history.history import History

MAX = math.inf
# The slider's stops.
SPEEDS = (0.5, 1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 2500, 1e4, 1e5, 1e6, 1e7, 1e9, 1e12, MAX)
DEFAULT_SPEED = 30
_EXACT_UP_TO = 256  # generations a frame. More go in powers of two, which HashLife takes in one step
_SMOOTH = 0.05  # seconds for a target
_MEASURED_OVER = 1.0  # seconds


class Pace:
    def __init__(self, speed: float = DEFAULT_SPEED, playing: bool = True) -> None:
        self.speed = speed  # generations a second
        self._playing = playing
        self._owed = 0.0  # the part of a generation that is due
        self._target: int | None = None
        self._stride = _EXACT_UP_TO  # the most to ask for at once, so that a slow world still moves smoothly
        self._waited = 0.0  # the seconds that the target has taken
        self._steps: deque[tuple[float, int]] = deque()  # the seconds and generations of recent frames

    @property
    def playing(self) -> bool:
        """Read-only, so that every change is a call that can be searched for."""
        return self._playing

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

    def play(self, playing: bool = True) -> None:
        self._playing = playing

    def pause(self) -> None:
        self._playing = False

    def set_speed(self, speed: float) -> None:
        if speed != self.speed:
            self.speed = speed
            self.reset()

    def faster(self) -> None:
        self.set_speed(min((speed for speed in SPEEDS if speed > self.speed), default=MAX))

    def slower(self) -> None:
        self.set_speed(max((speed for speed in SPEEDS if speed < self.speed), default=SPEEDS[0]))

    def reset(self) -> None:
        self._owed, self._target, self._stride = 0.0, None, _EXACT_UP_TO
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
                due = min(int(self._owed), self._stride)
                due = due if due <= _EXACT_UP_TO else 1 << (due.bit_length() - 1)
                self._owed -= due
                self._target = before + due
                self._waited = 0.0
            if self._target is not None:
                self._pursue(history, self._target, elapsed, deadline)
        self._steps.append((elapsed, history.world.generation - before))
        if sum(elapsed for elapsed, _ in self._steps) > _MEASURED_OVER and len(self._steps) > 4:
            self._steps.popleft()

    def _pursue(self, history: History, target: int, elapsed: float, deadline: float) -> None:
        if history.advance(target, deadline):
            stride = 2 * self._stride if self._waited < _SMOOTH else self._stride // 2
            self._target, self._stride = None, max(min(stride, int(self.speed)), _EXACT_UP_TO)
        self._waited += elapsed
