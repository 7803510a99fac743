"""The real program in a real window, driven by mouse and keys."""

import os
import subprocess
import sys

import numpy as np
import pygame
import pytest

from engine.folders import ROOT
from game.storage.worlds import saved_worlds
from game.view.theme import load_theme
from game.view.window import Window
from tests.desktop import until
from tests.oracle import as_dict, picture
from tests.programs import needs

PLAY_BUTTON = 312, 660


def wait_for_play(desktop):
    until(lambda: desktop.screenshot().getpixel(PLAY_BUTTON) == load_theme("classic").accent, 120)


def white_box(desktop):
    """Left, top, width and height of the white pixels between the panels."""
    rows, columns = np.nonzero((np.array(desktop.screenshot())[230:420, 320:1000] == 255).all(axis=2))
    return len(rows) and (columns.min() + 320, rows.min() + 230, np.ptp(columns) + 1, np.ptp(rows) + 1)


@needs("Xvfb", "xdotool")
def test_drawing_stepping_panning_and_zooming(desktop):
    game = desktop.glowlife("block", "--theme", "classic", "--size", "1280x720", stderr=subprocess.PIPE)
    wait_for_play(desktop)
    desktop.xdotool("mousemove 648 368 key ctrl+n mousedown 1 mousemove 680 368 mouseup 1 mousemove 5 5")
    until(lambda: white_box(desktop) == (640, 360, 48, 16))
    desktop.xdotool("key period")
    until(lambda: white_box(desktop) == (656, 344, 16, 48))
    desktop.xdotool("mousemove 900 300 mousedown 3 mousemove 800 300 sleep 0.3 mouseup 3 mousemove 5 5")
    until(lambda: white_box(desktop) == (556, 344, 16, 48))
    desktop.xdotool("mousemove 556 344 click 4 mousemove 5 5")
    until(lambda: white_box(desktop) == (556, 344, 20, 60))
    desktop.xdotool("key comma ctrl+q")
    assert (game.communicate(timeout=20)[1], game.returncode) == ("", 0)
    assert as_dict(saved_worlds()[0].load().present.pattern().cells) == as_dict(picture("###"))


@needs("Xvfb", "xdotool", "openbox")
def test_resizing_and_full_screen(desktop):
    desktop.start_window_manager()
    desktop.glowlife("block", "--theme", "classic", "--size", "800x600")
    until(lambda: (box := white_box(desktop)) and box[2:] == (40, 40), 120)
    desktop.xdotool("key F11")
    wait_for_play(desktop)
    until(lambda: white_box(desktop) == (620, 340, 40, 40))
    desktop.xdotool("key Escape")
    until(lambda: "800x600" in desktop.xdotool("getactivewindow getwindowgeometry"))
    desktop.xdotool("getactivewindow windowsize 600 500 windowmove 400 0")
    until(lambda: (box := white_box(desktop)) and box[0] == pytest.approx(680, abs=4))


@needs("Xvfb", "xdotool")
def test_the_first_launch_shows_live_progress_and_can_be_left(desktop, tmp_path):
    game = desktop.glowlife(variables={"NUMBA_CACHE_DIR": str(tmp_path)}, stderr=subprocess.PIPE)
    pictures = set()
    until(lambda: pictures.add(desktop.screenshot().tobytes()) or (len(pictures) > 5 and any(tmp_path.iterdir())), 60)
    desktop.xdotool("mousemove 600 300 key Escape")
    assert (game.communicate(timeout=20)[1], game.returncode) == ("", 0)


def run_glowlife(*arguments, **variables):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden} | variables
    command = [sys.executable, ROOT / "main.py", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_names_the_commands_that_need_none():
    result = run_glowlife()
    assert result.returncode == 1 and len(result.stderr.splitlines()) == 1
    assert "no display" in result.stderr and "run, identify, patterns, gif" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--speed", "nan"], "not a speed"), (["--theme", "plaid"], "no theme"), (["glidr"], "did you mean")],
)
def test_bad_input_is_one_line(arguments, cause):
    result = run_glowlife(*arguments, SDL_VIDEODRIVER="dummy")
    assert result.returncode and cause in result.stderr and len(result.stderr.splitlines()) == 1


def test_on_a_high_dpi_display_the_pointer_is_in_pixels(play, monkeypatch):
    player = play(size=(2560, 1440))
    monkeypatch.setattr(Window, "density", 2.0)
    player.drag((655, 360))
    assert player.cells == {(3, 0): 1} and player.game.ui.scale == 2
    assert player.game.window.surface.get_at((1315, 725)) != pygame.Color(player.game.theme.background)
