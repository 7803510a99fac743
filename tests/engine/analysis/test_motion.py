"""The one finder of periods, and what is built on it."""

from fractions import Fraction

import pytest

from engine.analysis.likeness import Likeness, congruent
from engine.analysis.motion import observe_motion
from engine.analysis.periods import Repeat
from engine.cells import Cells
from engine.rules import parse_rule
from engine.symmetries import headings, orientations
from engine.world import World
from tests.oracle import as_dict, naive_run, picture

GLIDER = picture(".#. ..# ###")
LOPSIDED = picture("###.. #...# .#... .##..")


def observed(cells, rule):
    return observe_motion(World(cells, parse_rule(rule)), lambda age: age < 100)


@pytest.mark.parametrize(
    ("cells", "rule", "kind", "repeat"),
    [
        (picture("###"), "Life", "fixed", Repeat(2)),
        (GLIDER.moved(10**30, 0), "Life", "travelling", Repeat(4, (1, 1))),
        (GLIDER, "Life:T8,8", "fixed", Repeat(32)),
        (picture(".## ##. .#."), "Life", "growing", None),
        (picture("#"), "Life", "growing", None),
    ],
)
def test_how_a_pattern_moves(cells, rule, kind, repeat):
    motion = observed(cells, rule)
    assert (motion.kind, motion.repeat) == (kind, repeat)


def test_the_area_keeps_up_with_a_ship():
    motion = observed(GLIDER, "Life")
    assert motion.velocity == (Fraction(1, 4), Fraction(1, 4))
    assert motion.area.overlap(GLIDER.bounds) == GLIDER.bounds and motion.area.width <= 5


def test_each_orientation_of_a_ship_flies_along_its_heading():
    life = parse_rule("Life")
    for ship, heading in zip(orientations(GLIDER, life), headings((1, 1), life), strict=True):
        assert naive_run(as_dict(ship), 4, life) == as_dict(ship.moved(*heading))


def test_a_hexagonal_pattern_is_known_in_all_twelve_orientations():
    rule = parse_rule("B2/S34H")
    views = orientations(LOPSIDED, rule)
    assert len({view.shape for view in views}) == 12
    assert all(Likeness(LOPSIDED, rule, 1).fits(view, 0) for view in views)
    assert not congruent(LOPSIDED, Cells.of((-y, x) for x, y, _ in LOPSIDED), rule)  # a quarter turn is not one
