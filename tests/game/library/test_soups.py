import json
from random import Random

import pytest

from engine.rules import NAMED_RULES, Topology, parse_rule
from engine.world import World
from game.cli import run_command_line
from game.library.soups import SoupRecipe, round_soup, soup_recipes, symmetric_soup, tile_soup
from game.screensaver.scene import SceneOptions
from game.screensaver.scenes import SCENE_KINDS

# Spelled out, so that a name cannot drift to another rule unseen.
MCELL_RULES = {
    "BelZhab": "23/23/8",
    "Bombers": "345/24/25",
    "Ebb and Flow": "012478/36/18",
    "Faders": "2/2/25",
    "Living on the Edge": "345/3/6",
    "Prairie on Fire": "345/34/6",
    "Soft Freeze": "13458/38/6",
    "Worms": "3467/25/6",
    "Xtasy": "1456/2356/16",
}


def test_every_rule_name_that_the_screensaver_shows_gives_that_rule_on_the_command_line(capsys):
    shown = {}
    for kind in SCENE_KINDS["soup"], SCENE_KINDS["mandala"]:
        for subject in kind.subjects():
            scene = kind.plan(SceneOptions(Random(0), (1920, 1080), 40), subject)
            name = scene.pattern.name
            assert run_command_line(["run", "glider", "--rule", name, "--json"]) == 0
            shown[name] = json.loads(capsys.readouterr().out)["rule"]
            assert shown[name] == str(scene.pattern.rule) == scene.note.split()[-1]
    assert shown.items() >= MCELL_RULES.items()


@pytest.mark.parametrize("name", NAMED_RULES)
def test_every_featured_rule_has_a_tile_that_lives_on(name):
    world = World(tile_soup(soup_recipes("tile")[name]), parse_rule(name).on(Topology(45, 33, wraps=True)))
    world.step(48)
    assert 0 < world.population < 45 * 33


def test_soups_have_their_shapes():
    recipe = SoupRecipe("Life", radius=40, density=0.3)
    disc = round_soup(recipe, 1)
    assert all(abs(complex(x + 0.5, y + 0.5)) < 40 for x, y, _ in disc)
    assert sum(abs(x) <= 20 and abs(y) <= 20 for x, y, _ in disc) / 41**2 == pytest.approx(0.3, abs=0.04)
    for mirrored in False, True:
        cells = symmetric_soup(recipe, 1, mirrored)
        assert cells.turned() == cells
        assert (cells.flipped_x() == cells) == mirrored
    tile = {(x, y) for x, y, _ in tile_soup(recipe)}
    assert tile == {(-x, y) for x, y in tile} == {(x, -y) for x, y in tile}
