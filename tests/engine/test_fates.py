import numpy as np
import pytest

from engine.analysis.fates import explain, fates_in
from engine.rect import Rect
from engine.rules import PLANE, Topology, parse_rule
from engine.world import World
from tests.oracle import FAMILIES, as_dict, naive_run, picture, random_cells, random_rule


@pytest.mark.parametrize("grid", [PLANE, Topology(9, 6, wraps=True), Topology(1, 0, wraps=True), Topology(9, 6)])
@pytest.mark.parametrize("family", FAMILIES)
def test_fates_are_what_the_naive_oracle_does_next(family, grid):
    random = np.random.default_rng(FAMILIES.index(family))
    rule = random_rule(random, family).on(grid)
    world = World(random_cells(random, rule, 12).moved(-6, -6), rule, generation=7)
    now = as_dict(world.extract())
    then = naive_run(now, 1, rule, start=7)
    area = grid.clip(Rect(-8, -8, 16, 16))
    fates = fates_in(world, area)
    born, dies = ({(area.x + x, area.y + y) for y, x in np.argwhere(where)} for where in (fates.born, fates.dies))
    assert born == then.keys() - now.keys()
    assert dies == {place for place, state in now.items() if state == 1 and then.get(place) != 1}


@pytest.mark.parametrize(
    ("rule", "cells", "verdict", "reason"),
    [
        ("Life", "... ##. ...", "Underpopulation", "1 live neighbour, but survival needs 2 or 3."),
        ("Life", "... ### ...", "Survival", "2 live neighbours: it lives on."),
        ("Life", "#.# .#. #.#", "Overpopulation", "4 live neighbours, but survival needs 2 or 3."),
        ("Life", "### ... ...", "Birth", "3 live neighbours: a cell is born here."),
        ("Life:T3,3", "#.. ... ...", "Stays empty", "1 live neighbour, but birth needs 3."),
        ("2x2", "### .#. ...", "Death", "3 live neighbours, but survival needs 1, 2 or 5."),
        ("Seeds", "... .#. ...", "Death", "This rule has no survival."),
        ("Just Friends", "##. ... ...", "Stays empty", "2 live neighbours, but not in a shape that gives birth."),
        ("B2/S1V", "#.# ##. #.#", "Survival", "1 live neighbour: it lives on."),
    ],
)
def test_the_reason_for_a_cells_fate(rule, cells, verdict, reason):
    assert explain(World(picture(cells, -1, -1), parse_rule(rule)), 0, 0) == (verdict, reason)
