"""Shapes that come back: still lifes, oscillators and spaceships."""

import functools
import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from engine.analysis.tracer import BOTTOM, DIGEST, LEFT, POPULATION, RIGHT, TOP
from engine.analysis.trials import run_trial, to_cells
from engine.cells import Words
from engine.rect import Rect
from engine.rules import Rule


@dataclass(frozen=True, eq=False)
class Cycle:
    """A shape that returns after `period` generations, moved by `displacement`."""

    points: Words
    rule: Rule
    parity: int
    displacement: tuple[int, int]
    log: Words  # the tracer's row for each phase

    @property
    def period(self) -> int:
        return len(self.log)

    @property
    def moves(self) -> bool:
        return self.displacement != (0, 0)

    @functools.cached_property
    def velocity(self) -> tuple[Fraction, Fraction]:
        return Fraction(self.displacement[0], self.period), Fraction(self.displacement[1], self.period)

    @property
    def populations(self) -> Words:
        return self.log[:, POPULATION]

    @functools.cached_property
    def envelope(self) -> Rect:
        """All that it covers in one period."""
        lows, highs = self.log.min(axis=0).tolist(), self.log.max(axis=0).tolist()
        return Rect.between(lows[LEFT], lows[TOP], highs[RIGHT], highs[BOTTOM])

    @functools.cached_property
    def hull(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of a box that holds every phase as it glides at the shape's velocity."""
        drift = np.outer(np.arange(self.period), np.array(self.displacement * 2) / self.period)
        edges = self.log[:, LEFT : BOTTOM + 1] - drift
        return *edges[:, :2].min(axis=0), *edges[:, 2:].max(axis=0)

    def points_at(self, generation: int) -> Words:
        """Its cells at any time, the past included."""
        laps, phase = divmod(generation, self.period)
        points = run_trial(self.points, self.rule, self.parity, phase).points if phase else self.points
        return points + np.array([*self.displacement, 0]) * laps


def cycle_of(points: Words, rule: Rule, parity: int, longest: int) -> Cycle | None:
    """Along a bounded axis a shape must return to the very same place."""
    trial = run_trial(points, rule, parity, longest, stop_on_return=not rule.topology.bounded)
    log = trial.log
    shifts = log[:, LEFT : TOP + 1] - log[0, LEFT : TOP + 1]
    pinned = shifts[:, [bool(rule.topology.width), bool(rule.topology.height)]]
    for period in np.flatnonzero((log[:, DIGEST] == log[0, DIGEST]) & ~pinned.any(axis=1))[1:].tolist():
        if rule.alternates and period % 2:
            continue
        later = trial if period == trial.generations else run_trial(points, rule, parity, period)
        if to_cells(later.points).shape == to_cells(points).shape:  # equal digests are only very likely to mean that
            return Cycle(points, rule, parity, tuple(shifts[period].tolist()), log[:period].copy())
    return None


def velocity_text(displacement: tuple[int, int], period: int) -> str:
    """Such as "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6 oblique"."""
    common = math.gcd(*displacement, period)
    minor, major = sorted(abs(part) // common for part in displacement)
    over = f"/{period // common}" if period > common else ""
    if minor not in (0, major):
        return f"({major},{minor})c{over} oblique"
    return f"{major if major > 1 else ''}c{over} {'diagonal' if minor else 'orthogonal'}"
