"""Whether objects that each repeat on their own will ever get in each other's way."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.analysis.objects import Object
from engine.rules import Topology

Floats = NDArray[np.float64]
_CLEARANCE = 1.99  # two empty cells keep objects apart; the rest allows for rounding
_COMPASS = np.array([side for side in itertools.product((-1, 0, 1), repeat=2) if any(side)]).T


class Traffic:
    """Each object as a box that glides at a constant velocity. Time counts from when they were separated."""

    def __init__(self, objects: Sequence[Object], topology: Topology) -> None:
        hulls = np.array([found.hull for found in objects], float).reshape(-1, 4)
        near_corners, far_corners = hulls[:, :2], hulls[:, 2:]
        places = np.array([(found.x, found.y) for found in objects], float)
        self._centres = (near_corners + far_corners) / 2 + places
        self._radii = (far_corners - near_corners + _CLEARANCE) / 2
        self._periods = np.array([found.cycle.period if found.cycle else 1 for found in objects])
        shifts = np.array([found.cycle.displacement if found.cycle else (0, 0) for found in objects])
        self._velocities = shifts / self._periods[:, None]
        self._sizes = np.array([topology.width, topology.height])
        self._wraps = topology.wraps

    def close_calls(self) -> Floats:
        """A row of (from, until) for each time, past or future, that a ship is near something of another velocity.

        Round a torus's axis it counts as always near.
        """
        spells = [np.empty((0, 2))]
        for ship in np.flatnonzero(self._velocities.any(axis=1)).tolist():
            closing = self._velocities[ship] - self._velocities
            gaps = self._gaps_from(ship)
            reach = self._radii + self._radii[ship]
            with np.errstate(divide="ignore", invalid="ignore"):
                ends = (gaps - reach) / closing, (gaps + reach) / closing
            enter, leave = np.minimum(*ends), np.maximum(*ends)
            lapping = (closing != 0) & (self._sizes > 0) & self._wraps
            enter[lapping], leave[lapping] = -math.inf, math.inf
            spell = np.column_stack([np.maximum(*enter.T), np.minimum(*leave.T)])
            spells.append(spell[(spell[:, 0] < spell[:, 1]) & closing.any(axis=1)])
        return np.concatenate(spells)

    def reaches_wall(self) -> float:
        """When the first ship comes near the edge of a box: infinity if none does."""
        heading = (self._velocities != 0) & (self._sizes > 0) & (not self._wraps)
        room = self._sizes / 2 - self._radii - self._centres * np.sign(self._velocities) - 1
        return float((room[heading] / abs(self._velocities[heading])).min(initial=math.inf))

    def window_needed(self) -> int:
        """How long neighbours of one velocity must be watched to have been seen in every pairing of their phases."""
        needed = int(self._periods.max())
        out_of_step = np.flatnonzero(needed % self._periods)  # any other pair repeats within the longest period
        for index in out_of_step.tolist():
            near = (abs(self._gaps_from(index)) < self._radii + self._radii[index]).all(axis=1)
            needed = max(needed, int(np.lcm(self._periods[near], self._periods[index]).max()))
        return needed

    def has_clear_lane(self, ship: int) -> bool:
        """Whether a ship's path never crosses that of anything with another velocity, whatever the timing."""
        ahead = self._gaps_from(ship) @ -_COMPASS > (self._radii + self._radii[ship]) @ abs(_COMPASS)
        parting = (self._velocities[ship] @ _COMPASS >= 0) & (self._velocities @ _COMPASS <= 0)
        alongside = (self._velocities == self._velocities[ship]).all(axis=1)
        return bool(((ahead & parting).any(axis=1) | alongside).all())

    def _gaps_from(self, index: int) -> Floats:
        gaps = self._centres - self._centres[index]
        return gaps - np.round(gaps / np.maximum(self._sizes, 1)) * self._sizes if self._wraps else gaps
