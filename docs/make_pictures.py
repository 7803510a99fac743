"""Remake the pictures in docs/pictures with Glowlife itself: `python docs/make_pictures.py`. No display is needed."""

import os
import shlex
import sys
from pathlib import Path

PICTURES = Path(__file__).resolve().parent / "pictures"
COMMANDS = [
    "gif gosper-glider-gun --size 400x240 -o gun.gif",
    "gif pulsar --size 240x240 --theme ember -o pulsar.gif",
    "gif glider --size 240x240 --theme aurora -o glider.gif",
    "gif gospers-breeder --zoom-out --size 400x240 --fps 12.5 -o breeder.gif",
]
WINDOW_SIZE = (1280, 720)
WINDOW_GENERATION = 190


def photograph_the_window() -> None:
    """The world that greets a newcomer, a few seconds in."""
    from engine.folders import ASSETS
    from engine.formats import load_pattern
    from engine.world import World
    from game.app.features import LAYERS, TOOLS, actions
    from game.app.loop import Loop
    from game.features.autosave import Autosave
    from game.features.learn.hint import Hint
    from game.features.panel_fading import Fading
    from game.features.preferences import Preferences
    from game.play.game import Game
    from game.play.history.history import History
    from game.recording.export import save_picture
    from game.view.camera import Camera
    from game.view.theme import load_theme
    from game.view.window import Window

    pattern = load_pattern(ASSETS / "opening.rle")
    history = History.starting(World(pattern.cells, pattern.rule), pattern)
    # Leave the saved world and the settings alone, and keep the panels in sight.
    layers = [layer() for layer in LAYERS if layer not in (Autosave, Preferences, Hint, Fading)]
    game = Game(Window(WINDOW_SIZE), history, load_theme(), actions(), layers, [tool() for tool in TOOLS])
    game.viewpoint.jump_to(Camera(WINDOW_SIZE))
    loop = Loop(game)
    while game.world.generation < WINDOW_GENERATION:
        loop.frame()
    save_picture(game.window.surface, Path("window.png"))


if __name__ == "__main__":
    sys.path.insert(0, str(PICTURES.parent.parent))
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    from game.cli import run_command_line

    PICTURES.mkdir(exist_ok=True)
    os.chdir(PICTURES)
    for command in COMMANDS:
        if status := run_command_line(shlex.split(command)):
            sys.exit(status)
    photograph_the_window()
