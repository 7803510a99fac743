"""Random clicks, drags, keys, drops and resizes. For a long run: MONKEY_EVENTS=100000 MONKEY_SEED=1 pytest -s ..."""

import os
import random

import pygame

from engine.folders import PATTERNS
from engine.warming import warm_first, warm_later
from game.cli import kernels
from game.cli.tuning import favour_frames
from game.library.sources import soup
from tests.stopwatch import Stopwatch

_LEFT_ALONE = ("screensaver", "quit")  # the first has a loop of its own
_KEYS = ("Up", "Down", "Left", "Right", "Enter", "Backspace", "Esc", "Esc", "Esc", "Esc")
_WORDS = ("gun", "B36/S23", "345/2/4:T40,30", "B0/S8", "1e30", "12", "é\0")


def test_a_monkey_breaks_nothing(play, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("game.features.browser.save_card.save_pattern", lambda *_: None)  # it can walk to any folder
    monkeypatch.setattr("game.features.studio.recorder._open_folder", lambda _: None)
    dice, player = random.Random(int(os.environ.get("MONKEY_SEED", 0))), play(soup(40, 40, seed=1), size=(800, 600))
    game, files = player.game, sorted(PATTERNS.rglob("*.rle"))
    for name in _LEFT_ALONE:
        del game.actions[name]
    chords = [*(key for action in game.actions.values() for key in action.keys), *_KEYS]

    def anywhere():
        """Half the time on a panel."""
        area = game.ui.pixels(dice.choice([*game.ui.shown, *[game.ui.area] * (len(game.ui.shown) or 1)]))
        return dice.uniform(area.left, area.right), dice.uniform(area.top, area.bottom)

    def resize():
        game.window.sdl.size = dice.choice([(800, 600), (1000, 700), (90, 40), (300, 900)])
        player.frames()

    def button():
        kind = dice.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEBUTTONUP])
        player.button(kind, anywhere(), dice.choice([1, 1, 3]))

    moves = {
        lambda: player.press(dice.choice(chords)): 40,
        lambda: player.drag(anywhere()): 20,
        lambda: player.drag(anywhere(), anywhere(), anywhere()): 10,
        lambda: player.move(anywhere()): 8,
        button: 8,
        lambda: player.wheel(dice.choice([-20, -3, -1, 0.3, 1, 3, 20])): 5,
        lambda: player.type(dice.choice(_WORDS)): 4,
        lambda: player.key(pygame.KEYDOWN, "left shift", pygame.KMOD_LSHIFT): 1,
        lambda: player.post(pygame.DROPFILE, file=str(dice.choice([*files[::9], tmp_path]))): 1,
        resize: 1,
    }
    if "MONKEY_EVENTS" in os.environ:  # the times matter, so be as the real game is
        warm_first(kernels.FIRST, lambda _: None)
        warm_later(kernels.LATER)
        favour_frames()
    player.loop.frame = stopwatch = Stopwatch(player.loop.frame)
    for move in dice.choices(list(moves), list(moves.values()), k=int(os.environ.get("MONKEY_EVENTS", 400))):
        move()
    print(stopwatch)
    player.button(pygame.MOUSEBUTTONUP, (0, 0))
    player.press(*["Esc"] * 5, "Ctrl+N")
    assert game.running and not game.cards and game.world.generation == 0
