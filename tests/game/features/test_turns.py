"""A turn or a flip is a symmetry of the rule's lattice."""

import numpy as np
import pytest

from engine.cells import Cells
from engine.rules import parse_rule
from engine.symmetries import about_origin, orientations
from game.features.tools import ships
from game.features.tools.turns import BUTTONS
from tests.oracle import as_dict, naive_run, picture, random_cells

HEXAGONAL = parse_rule("B2/S34H")
LOPSIDED = picture("###.. #...# .#... .##..")


def run(cells, generations, rule):
    return Cells.of((*place, state) for place, state in naive_run(as_dict(cells), generations, rule).items())


@pytest.mark.parametrize("how", BUTTONS)
@pytest.mark.parametrize("name", ["B2/S34H", "345/23/4H", "B3/S23", "B2-a/S12", "B13/S012V"])
def test_the_run_of_a_turned_pattern_is_the_turned_run(name, how):
    rule = parse_rule(name)
    cells = random_cells(np.random.default_rng(1), rule, 9).moved(10**30, -7)
    turned, later = about_origin(cells, how, rule), run(cells, 6, rule)
    assert later and turned.shape != cells.shape
    assert run(turned, 6, rule) == about_origin(later, how, rule)


def test_a_hexagonal_turn_goes_clockwise_round_the_six_neighbours():
    places = [next(iter(cells))[:2] for cells in orientations(Cells.of([(1, 0)]), HEXAGONAL)[::2]]
    assert places == [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)]


@pytest.mark.parametrize(("key", "how", "circle"), [("R", "turn", 6), ("X", "flip-x", 2), ("Y", "flip-y", 2)])
def test_a_hexagonal_selection_turns_and_comes_back(play, key, how, circle):
    player = play(LOPSIDED, HEXAGONAL)
    player.press("Ctrl+A", key)
    later = about_origin(run(LOPSIDED, 3, HEXAGONAL), how, HEXAGONAL)
    assert later and run(player.game.world.extract(), 3, HEXAGONAL).shape == later.shape
    player.press(*key * (circle - 1))
    assert player.cells == as_dict(LOPSIDED)


def test_a_hexagonal_stamp_turns_by_sixty_degrees(play):
    player = play(rule=HEXAGONAL)
    player.take_stamp(picture("###"))
    player.press("R")
    player.draw((0, 0))
    assert set(player.cells) == {(-1, -1), (0, 0), (1, 1)}


@pytest.mark.parametrize(("fold", "copies"), [(2, 2), (4, 4), (8, 12)])
def test_the_copies_of_a_hexagonal_stamp_all_run_alike(play, fold, copies):
    player = play(rule=HEXAGONAL)
    player.game.do(f"symmetry-{fold}")
    player.take_stamp(LOPSIDED)
    player.draw((52, 14))
    for generation in range(4):
        alone = run(LOPSIDED, generation, HEXAGONAL).population
        assert alone and len(naive_run(player.cells, generation, HEXAGONAL)) == copies * alone


def test_a_hexagonal_ship_is_fired_in_all_six_directions():
    headings = {ship.heading for ship in ships.fleet(parse_rule("2/2/3H"))[0]}
    assert headings == {(4, 2), (2, 4), (-2, 2), (-4, -2), (-2, -4), (2, -2)}
