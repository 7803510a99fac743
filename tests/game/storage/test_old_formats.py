"""What each format's first release wrote, in `tests/fixtures`, opens whole. Those files never change."""

import shutil

import pytest

from engine.edits import Edit
from engine.folders import ROOT
from engine.rect import Rect
from engine.rules import parse_rule
from engine.world import World
from game.library.sources import open_pattern
from game.play.history.stored import history_of
from game.storage.settings import Settings
from game.storage.worlds import saved_worlds
from game.view.theme import load_theme
from tests.oracle import as_dict, picture


@pytest.fixture
def stored(home):
    def unpack(folder):
        shutil.copytree(ROOT / "tests" / "fixtures" / folder, home, dirs_exist_ok=True)
        return {saved.path.stem: saved for saved in saved_worlds()}

    return unpack


def test_format_1_of_an_edited_world(stored):
    saved = stored("format-1")["pulsar-edited"]
    history = history_of(saved.load())
    assert as_dict(history.world.extract()) == as_dict(open_pattern("pulsar").cells) | {(4, -1): 1}
    assert history.timeline.is_edited and not history.can_undo
    assert (history.timeline.about.name, history.timeline.about.author) == ("Pulsar", "Conway")
    assert (saved.state.camera, saved.state.speed, saved.state.playing) == (["13/2", "13/2", 24.0], "4.0", False)


def test_format_1_of_a_torus_with_dying_cells(stored):
    history = history_of(stored("format-1")["star-wars-torus"].load())
    fresh = World.of(open_pattern("soup:6", parse_rule("Star Wars:T20,12"), seed=1))
    fresh.step(3)
    assert (history.world.extract(), history.world.rule, history.generation) == (fresh.extract(), fresh.rule, 3)
    assert not history.timeline.is_edited


@pytest.mark.parametrize("folder", ["format-1", "format-2"])
def test_a_tree(stored, folder):
    world, gun = history_of(stored(folder)["gun-far"].load()).world, World.of(open_pattern("Gosper glider gun"))
    gun.step(10**30 % 30 + 300)
    assert (world.generation, world.population) == (10**30, 166666666666666666666666666713)
    assert world.extract(Rect(0, 0, 60, 60)) == gun.extract(Rect(0, 0, 60, 60))


def test_format_2_with_its_past(stored):
    history = history_of(stored("format-2")["glider-edited"].load())
    glider = open_pattern("glider").cells
    fresh = World(glider)
    fresh.apply(Edit(2, picture("######", -13, -1)))
    fresh.step()
    assert (history.world.extract(), history.generation) == (fresh.extract(), 3)
    history.redo()
    history.advance(3)
    assert as_dict(history.world.extract()) == as_dict(fresh.extract()) | {(12, 8): 1}
    history.seek(0)
    assert history.world.extract() == glider


def test_format_1_of_settings_and_themes(stored):
    stored("format-1")
    assert (Settings().get("theme", ""), Settings().get("grid", False)) == ("aurora", True)
    assert load_theme("mine").background == (0x0C, 0x06, 0x05)
