"""Period and velocity. Whoever wants to know when a shape comes back, and where, asks `find_repeat`."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

from engine.cells import Cells
from engine.rules import Rule

Velocity = tuple[Fraction, Fraction]  # cells a generation, across and down
AT_REST: Velocity = Fraction(0), Fraction(0)


class Repeat(NamedTuple):
    """A shape returns after `period` generations, moved by `displacement`."""

    period: int
    displacement: tuple[int, int] = (0, 0)

    @property
    def moves(self) -> bool:
        return any(self.displacement)

    @property
    def kind(self) -> Literal["still life", "oscillator", "spaceship"]:
        if self.moves:
            return "spaceship"
        return "oscillator" if self.period > 1 else "still life"

    @property
    def velocity(self) -> Velocity:
        dx, dy = self.displacement
        return Fraction(dx, self.period), Fraction(dy, self.period)


def find_repeat(first: Cells, rule: Rule, periods: Iterable[int], cells_after: Callable[[int], Cells]) -> Repeat | None:
    """The first of some likely periods after which the cells have their first shape again.

    Along a bounded axis they must be in the very same place, and under B0 on the same background.
    """
    grid = rule.topology
    for period in periods:
        if rule.alternates and period % 2:
            continue
        later = cells_after(period)
        dx, dy = later.x - first.x, later.y - first.y
        has_slipped = (dx and grid.width) or (dy and grid.height)
        if not has_slipped and later.shape == first.shape:
            return Repeat(period, (dx, dy))
    return None


def velocity_text(displacement: tuple[int, int], period: int) -> str:
    """Such as "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6 oblique"."""
    common = math.gcd(*displacement, period)
    minor, major = sorted(abs(part) // common for part in displacement)
    over = f"/{period // common}" if period > common else ""
    if minor not in (0, major):
        return f"({major},{minor})c{over} oblique"
    return f"{major if major > 1 else ''}c{over} {'diagonal' if minor else 'orthogonal'}"


def divisors(number: int) -> list[int]:
    small = [part for part in range(1, math.isqrt(number) + 1) if number % part == 0]
    return sorted({*small, *(number // part for part in small)})
