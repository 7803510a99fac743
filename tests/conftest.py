import os

import platformdirs
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# Tests and the programs that they start share one warm kernel cache, whatever home they are given.
os.environ.setdefault("NUMBA_CACHE_DIR", platformdirs.user_cache_dir("glowlife"))
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keep every test out of the real user's folders."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(folder))
    for name in ("DATA_HOME", "CONFIG_HOME", "STATE_HOME", "PICTURES_DIR"):
        monkeypatch.setenv(f"XDG_{name}", str(folder / name.lower()))
    return folder


@pytest.fixture
def play(monkeypatch):
    """`play(cells, rule, generation, size)` starts a game with no display, and returns its `tests.player.Player`."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    from tests.player import Player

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
    from tests.desktop import Desktop

    started = Desktop()
    yield started
    started.close()
