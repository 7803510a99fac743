"""Compiling HashLife for speed is each world's own choice, and no world of a window or a show makes it."""

import subprocess
import sys

import pytest

from engine.auto.engines import Engines
from engine.folders import ROOT
from engine.warming import Compiling
from game.library.sources import open_pattern
from game.screensaver.director import Director
from game.screensaver.options import ShowOptions
from game.screensaver.scenes import SCENE_KINDS

AFTER_A_DIRECTOR = """
from engine.world import World
from game.screensaver.director import Director
from game.screensaver.options import ShowOptions
from tests.oracle import picture

Director(ShowOptions(seed=1), (160, 90))._next.wait()  # for its first scene
world = World(picture(".#. ..# ###"))
world.step(10**12)
print(world.generation, world.population)
"""


@pytest.fixture
def policies(monkeypatch):
    """Of all the worlds that run under `auto`."""
    seen, advance = set(), Engines.advance

    def watched(engines, *arguments):
        if engines._choice == "auto":
            seen.add(engines._compiling)
        advance(engines, *arguments)

    monkeypatch.setattr(Engines, "advance", watched)
    return seen


def test_a_director_leaves_later_worlds_their_hashlife():
    command = [sys.executable, "-c", AFTER_A_DIRECTOR]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True, timeout=120)
    assert output.stdout == f"{10**12} 5\n"


@pytest.mark.parametrize("kind", SCENE_KINDS)
def test_no_scene_compiles_for_speed(kind, policies):
    for seed in range(3):
        director = Director(ShowOptions(kinds=(kind,), seconds=5, fps=10, seed=seed), (160, 90))
        for _ in range(3):
            director.advance((160, 90))
    assert policies == {Compiling.IF_REQUIRED}


def test_no_world_that_the_window_opens_compiles_for_speed(play, policies):
    player = play()
    player.game.open(open_pattern("glider"))
    policies.clear()  # of the test's own first world
    player.game.world.step(4)
    assert policies == {Compiling.IF_REQUIRED}
    assert player.game.world.snapshot().compiling is Compiling.IF_REQUIRED
