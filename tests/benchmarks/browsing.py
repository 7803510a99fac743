"""Frame times while the browser scrolls through 5,000 files, and while a large world is autosaved."""

import gc
import os
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy as np
import pygame

from game import library
from game.features.autosave import EVERY
from game.features.browser.card import Browsing
from game.features.browser.shelves import YOUR_FILES
from game.library.sources import soup
from game.storage.worlds import saved_worlds
from tests.benchmarks.peers import table
from tests.player import Player

FILE_COUNT, FRAMES, SIZE = 5000, 240, (1920, 1080)


def row(name, player, before_frame):
    milliseconds = []
    for frame in range(FRAMES):
        start = time.perf_counter()
        before_frame(frame)
        player.game.wake()
        player.frames()
        milliseconds.append(1000 * (time.perf_counter() - start))
        time.sleep(max(1 / 60 - milliseconds[-1] / 1000, 0))
    return name, *(f"{figure:.1f}" for figure in np.percentile(milliseconds, [50, 99, 100]))


def scrolling(folder):
    entries = library.entries()
    for number in range(FILE_COUNT):
        (folder / f"{number}.rle").write_bytes(entries[number % len(entries)].path.read_bytes())
    player = Player(size=SIZE)
    player.feature(Browsing).browse(player.game, YOUR_FILES, folder)
    player.settle()
    player.move((900, 500))
    player.frames(30)
    gc.freeze()
    notch = {"x": 0, "y": 0, "precise_x": 0.0, "precise_y": -0.4}
    figures = row(f"scrolling {FILE_COUNT:,} files", player, lambda _: player.post(pygame.MOUSEWHEEL, **notch))
    player.close()
    return figures


def autosaving():
    player = Player(soup(4096, 4096, seed=1), size=SIZE)

    def make_it_due(frame):
        player.game.now += EVERY * (frame == 0)

    figures = row("autosaving a 4096 x 4096 soup", player, make_it_due)
    player.game.saver.recent()
    assert saved_worlds()[0].load().present.pattern().cells == player.game.world.extract()
    player.close()
    return figures


def measure():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.0005)  # as the game's loop does
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch.dict(os.environ, GLOWLIFE_HOME=home, SDL_VIDEODRIVER="dummy"),
    ):
        rows = [scrolling(Path(home)), autosaving()]
    sys.setswitchinterval(interval)
    return table(["1920 x 1080, a frame in ms", "median", "99 of 100", "longest"], rows)
