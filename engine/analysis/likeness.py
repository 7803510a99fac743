"""Whether two patterns are the same thing, in another place, orientation or phase."""

from collections.abc import Iterator

import numpy as np

from engine.analysis.identity import Identity
from engine.analysis.objects import separate
from engine.analysis.tracer import BOTTOM, LEFT, POPULATION, RIGHT, TOP
from engine.analysis.trials import run_trial, to_cells, to_points
from engine.cells import Cells
from engine.rules import Rule
from engine.symmetries import is_hexagonal, orientations
from engine.world import World

_SHIP_WINDOW = 8  # generations: enough to tell a gun's gliders and spaceships from its body


class Likeness:
    """A known pattern's first `phases` generations."""

    def __init__(self, cells: Cells, rule: Rule, phases: int) -> None:
        self._points = to_points(cells.at(0, 0))
        self._rule = rule
        log = run_trial(self._points, rule, 0, phases - 1).log
        self._populations = log[:, POPULATION]
        self._sides = np.sort(log[:, [RIGHT, BOTTOM]] - log[:, [LEFT, TOP]])

    def fits(self, cells: Cells, generation: int) -> bool:
        box = cells.bounds
        if box is None:
            return False
        alike = self._populations == cells.population
        if not is_hexagonal(self._rule):  # where a turn changes the box
            alike &= (self._sides == sorted([box.width, box.height])).all(axis=1)
        return any(
            congruent(cells, to_cells(run_trial(self._points, self._rule, 0, phase).points), self._rule)
            for phase in np.flatnonzero(alike).tolist()
            if not self._rule.alternates or phase % 2 == generation % 2
        )


def congruent(one: Cells, other: Cells, rule: Rule) -> bool:
    return one.population == other.population and any(view.shape == other.shape for view in orientations(one, rule))


def gun_bodies(cells: Cells, rule: Rule, generation: int, gun: Identity) -> Iterator[Cells]:
    """A gun in each phase, without the ships in flight."""
    world = World(cells, rule, generation, engine="chunks")
    world.step(gun.examined)
    for _ in range(gun.period or 0):
        objects = separate(world.extract(), rule, world.generation, _SHIP_WINDOW).objects
        yield Cells.union(found.cells for found in objects if not found.moves)
        world.step()
