import os
import tempfile

import pytest
from hypothesis import settings

from engine.folders import cache_folder
from tests.programs import UNDER_WINE

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# Tests and the programs that they start share one warm kernel cache, whatever home they are given.
os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder()))
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


def pytest_configure(config):
    """A home for whatever runs outside a test: imports, and fixtures that a whole module shares."""
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(scratch.cleanup)
    os.environ["GLOWLIFE_HOME"] = scratch.name


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keep every test out of the real user's folders."""
    folder = tmp_path_factory.mktemp("home")
    for variable in ("GLOWLIFE_HOME", "HOME", "USERPROFILE"):  # the last two are what `~` stands for
        monkeypatch.setenv(variable, str(folder))
    return folder


@pytest.fixture
def play(monkeypatch):
    """`play(cells, rule, generation, size)` starts a game with no display, and returns its `tests.player.Player`."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    from engine.warming import warm_hashlife
    from tests.player import Player

    warm_hashlife()  # as the command does, beside the loop

    players = []

    def start(*args, **options):
        players.append(Player(*args, **options))
        return players[-1]

    yield start
    for player in players:
        player.close()


@pytest.fixture
def desktop():
    """An Xvfb of the test's own. Mark the test with `needs("Xvfb", "xdotool")`."""
    from tests.desktop import Desktop, WineDesktop

    started = WineDesktop() if UNDER_WINE else Desktop()
    yield started
    started.close()
