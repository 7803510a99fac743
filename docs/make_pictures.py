"""Remake the pictures in docs/pictures with Glowlife itself: `python docs/make_pictures.py`. No display is needed."""

import os
import shlex
import sys
import tempfile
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
    from game.app.loop import Loop
    from game.app.start import last_world, start_game
    from game.features.learn.hint import Hint
    from game.features.panel_fading import PanelFading
    from game.recording.export import save_picture
    from game.view.theme import load_theme
    from game.view.window import Window

    game = start_game(Window(WINDOW_SIZE), load_theme(), last_world(None, []), speed=None, paused=False)
    game.features = [feature for feature in game.features if not isinstance(feature, Hint | PanelFading)]
    loop = Loop(game)
    while game.world.generation < WINDOW_GENERATION:
        loop.frame()
    save_picture(game.window.surface, Path("window.png"))


if __name__ == "__main__":
    sys.path.insert(0, str(PICTURES.parent.parent))
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    from engine.folders import cache_folder
    from game.cli import run_command_line

    home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)  # so that the user's own world is left alone
    os.environ.update(NUMBA_CACHE_DIR=str(cache_folder()), GLOWLIFE_HOME=home.name)

    PICTURES.mkdir(exist_ok=True)
    os.chdir(PICTURES)
    for command in COMMANDS:
        if status := run_command_line(shlex.split(command)):
            sys.exit(status)
    photograph_the_window()
