"""How long HashLife's next step is. Every step is a power of two, known by its exponent."""

import time

SHORTEST_FULL = 4  # 16 generations, the least that uses a leaf's margin to the full

# Running on and on, the picture should change often, and the eye should be able to follow the acceleration.
_DOUBLES_EVERY = 0.2
_QUICK, _TOO_SLOW = 0.05, 0.25  # seconds a step
_TOP_SPEED = 340  # past 10^100 generations a step


class StepSize:
    def __init__(self) -> None:
        self.exponent = SHORTEST_FULL  # the most for the next step towards a target
        self._speed = SHORTEST_FULL  # the same without a target
        self._doubled = time.perf_counter()

    def run_on_at(self, generations: int) -> None:
        """Start from about so many generations a step, so that a change of engine does not look like braking."""
        self._speed = max(generations.bit_length(), SHORTEST_FULL)

    def shorten(self, exponent: int) -> None:
        self.exponent = self._speed = max(exponent, 0)

    def choose(self, remaining: int | None) -> int:
        """Towards a target, the short steps come first, while a growing pattern is still small."""
        if remaining is None:
            return min(self._speed, _TOP_SPEED)
        return min(self.exponent, (remaining & -remaining).bit_length() - 1)

    def finished(self, exponent: int, seconds: float, has_target: bool) -> None:
        self.exponent = max(self.exponent, exponent + 1)
        due = not has_target and time.perf_counter() > self._doubled + _DOUBLES_EVERY
        if due and exponent == self._speed and seconds < _QUICK:
            self._speed = exponent + 1
            self._doubled = time.perf_counter()

    def gives_up(self, exponent: int, seconds: float) -> bool:
        """Whether a step of a run without a target should make way for shorter ones."""
        if seconds < _TOO_SLOW or exponent <= SHORTEST_FULL:
            return False
        self._speed = max(exponent - 1 - exponent // 16, SHORTEST_FULL)
        return True
