"""Objects that come back, traced phase by phase: still lifes, oscillators and spaceships."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.analysis.periods import Repeat, Velocity, find_repeat
from engine.analysis.tracer import BOTTOM, DIGEST, LEFT, POPULATION, RIGHT, TOP
from engine.analysis.trials import run_trial, to_cells
from engine.cells import Cells, Words
from engine.rect import Rect
from engine.rules import Rule


class Hull(NamedTuple):
    """A box whose edges may lie between cells."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, eq=False)
class Cycle:
    points: Words
    rule: Rule
    parity: int  # of the generation that `points` belong to, if the rule cares
    repeat: Repeat
    log: Words  # the tracer's row for each phase

    @property
    def period(self) -> int:
        return self.repeat.period

    @property
    def displacement(self) -> tuple[int, int]:
        return self.repeat.displacement

    @functools.cached_property
    def velocity(self) -> Velocity:
        return self.repeat.velocity

    @property
    def populations(self) -> Words:
        return self.log[:, POPULATION]

    @functools.cached_property
    def envelope(self) -> Rect:
        """All that it covers in one period."""
        lows, highs = self.log.min(axis=0).tolist(), self.log.max(axis=0).tolist()
        return Rect.between(lows[LEFT], lows[TOP], highs[RIGHT], highs[BOTTOM])

    @functools.cached_property
    def hull(self) -> Hull:
        """It holds every phase as it glides at the shape's velocity."""
        drift = np.outer(np.arange(self.period), np.array(self.displacement) / self.period)
        near_corners = self.log[:, [LEFT, TOP]] - drift
        far_corners = self.log[:, [RIGHT, BOTTOM]] - drift
        return Hull(*near_corners.min(axis=0), *far_corners.max(axis=0))

    def points_at(self, generation: int) -> Words:
        """Its cells at any time, the past included."""
        laps, phase = divmod(generation, self.period)
        points = run_trial(self.points, self.rule, self.parity, phase).points if phase else self.points
        return points + np.array([*self.displacement, 0]) * laps


def cycle_of(points: Words, rule: Rule, parity: int, longest: int) -> Cycle | None:
    """Its period is at most `longest`."""
    grid = rule.topology
    trial = run_trial(points, rule, parity, longest, stop_on_return=not grid.bounded)

    def cells_after(period: int) -> Cells:
        later = trial if period == trial.generations else run_trial(points, rule, parity, period)
        return to_cells(later.points)

    signs = trial.log[:, [DIGEST, LEFT if grid.width else DIGEST, TOP if grid.height else DIGEST]]
    likely_periods = np.flatnonzero((signs == signs[0]).all(axis=1))[1:].tolist()
    repeat = find_repeat(to_cells(points), rule, likely_periods, cells_after) if likely_periods else None
    return Cycle(points, rule, parity, repeat, trial.log[: repeat.period].copy()) if repeat else None
