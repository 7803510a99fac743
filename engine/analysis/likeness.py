"""Whether two patterns are the same thing, in another place, orientation or phase."""

from collections.abc import Iterator

import numpy as np

from engine.analysis.identity import Identity
from engine.analysis.objects import in_one_piece, survey
from engine.analysis.tracer import BOTTOM, LEFT, POPULATION, RIGHT, TOP
from engine.analysis.trials import run_trial, to_cells, to_points
from engine.cells import Cells
from engine.rules import Rule
from engine.world import World

_SHIP_WINDOW = 8  # generations: enough to tell a gun's gliders and spaceships from its body


class Likeness:
    """A known pattern's first `phases` generations."""

    def __init__(self, cells: Cells, rule: Rule, phases: int) -> None:
        self._points, self._rule = to_points(cells.at(0, 0)), rule
        log = run_trial(self._points, rule, 0, phases - 1).log
        sides = np.sort(log[:, [RIGHT, BOTTOM]] - log[:, [LEFT, TOP]])
        self._measures = np.column_stack([log[:, POPULATION], sides])

    def fits(self, cells: Cells, generation: int) -> bool:
        if cells.bounds is None:
            return False
        alike = (self._measures == (cells.population, *sorted(cells.bounds[2:]))).all(axis=1)
        return any(
            congruent(cells, to_cells(run_trial(self._points, self._rule, 0, phase).points), self._rule)
            for phase in np.flatnonzero(alike).tolist()
            if not self._rule.alternates or phase % 2 == generation % 2
        )


def congruent(one: Cells, other: Cells, rule: Rule) -> bool:
    if one.population != other.population:
        return False
    transposed = one.turned().flipped_x()
    views = [one, transposed, one.flipped_x().flipped_y(), transposed.flipped_x().flipped_y()]
    if rule.neighbourhood != "H":  # the hexagonal neighbourhood is not its own mirror image
        views += [view.flipped_x() for view in views]
    return any(view.shape == other.shape for view in views)


def unwrapped(cells: Cells, rule: Rule) -> Cells:
    """A shape that may lie across a torus's seam, as it would look on the plane."""
    grid = rule.topology
    near = cells.at(cells.x if grid.width else 0, cells.y if grid.height else 0)
    return to_cells(in_one_piece(to_points(near), grid)) if grid.wraps and cells else cells


def gun_bodies(cells: Cells, rule: Rule, generation: int, gun: Identity) -> Iterator[Cells]:
    """A gun in each phase, without the ships in flight."""
    world = World(cells, rule, generation, engine="chunks")
    world.step(gun.examined)
    for _ in range(gun.period or 0):
        objects = survey(world.extract(), rule, world.generation, _SHIP_WINDOW).objects
        yield Cells.union(found.cells for found in objects if not found.moves)
        world.step()
