"""A trackpad, a small screen, and being a good guest."""

import ctypes
import struct

import pygame
import pytest

from game.view import window
from game.view.sdl import library
from tests.oracle import as_dict, picture

BLINKER = picture("###")


def scroll(player, across, up, parts=1):
    """Through SDL's own queue and pygame's filter, as SDL sends it: the whole notches come only as they fill up."""
    for part in range(1, parts + 1):
        x, y = (int(total * part / parts) - int(total * (part - 1) / parts) for total in (across, up))
        event = struct.pack("4I2iI2f", pygame.MOUSEWHEEL, 0, 0, 0, x, y, 0, across / parts, up / parts)
        library().SDL_PushEvent(ctypes.create_string_buffer(event, 56))
        player.frames()
    player.frames(40)


@pytest.fixture
def player(play):
    started = play(BLINKER)
    started.move((640, 360))
    return started


@pytest.mark.parametrize("parts", [3, 30, 100])
def test_a_scroll_zooms_as_far_in_any_number_of_parts(player, parts):
    scroll(player, 0, 3, parts)
    assert player.game.camera.zoom == pytest.approx(10 * 1.25**3, rel=1e-3)


def test_a_scroll_that_sets_off_sideways_pans_and_one_that_only_leans_zooms(player):
    scroll(player, 2, -1, 20)
    assert (*map(float, player.game.camera.centre), player.game.camera.zoom) == pytest.approx((9.6, 4.8, 10), abs=0.1)
    scroll(player, 0.5, 2, 20)
    assert player.game.camera.zoom == pytest.approx(10 * 1.25**2, rel=1e-3)


@pytest.mark.parametrize("playing", [False, True])
def test_space_and_a_drag_pan_and_do_nothing_else(player, playing):
    player.game.pace.play(playing)
    player.key(pygame.KEYDOWN, "Space")
    player.drag((640, 300), (540, 300))
    player.key(pygame.KEYUP, "Space")
    player.frames()
    assert player.game.camera.x >= 10 and player.game.pace.playing == playing
    assert not player.game.history.can_undo
    assert playing or player.cells == as_dict(BLINKER)


def test_nothing_is_drawn_while_minimised_and_the_world_runs_on(player):
    player.press("Space")
    player.post(pygame.WINDOWMINIMIZED)
    assert not any(player.loop.frame() for _ in range(30))
    assert player.game.world.generation >= 14
    player.post(pygame.WINDOWRESTORED)
    assert player.loop.frame()


def test_the_display_may_sleep_only_while_paused(player):
    assert pygame.display.get_allow_screensaver()
    player.press("Space")
    assert not pygame.display.get_allow_screensaver()


@pytest.mark.parametrize(("hertz", "fps"), [(0, 60), (30, 60), (144, 144)])
def test_frames_keep_to_the_display(player, monkeypatch, hertz, fps):
    monkeypatch.setattr(pygame.display, "get_desktop_refresh_rates", lambda: [hertz])
    assert player.loop.period == 1 / fps


def test_the_first_window_is_sized_in_points_and_fits(player, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    monkeypatch.setattr(window, "usable_size", lambda _: (1280, 672))  # at 150%, with a task bar
    first = window.Window()
    assert 1200 < first.sdl.size[0] <= 1280 and 600 < first.sdl.size[1] <= 672
    first.close()
