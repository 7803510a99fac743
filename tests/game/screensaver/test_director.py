import itertools
import platform
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pygame
import pytest

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.folders import ROOT
from engine.formats import save_pattern
from engine.pattern import Pattern
from engine.rules import parse_rule
from game.screensaver.director import Director
from game.screensaver.flash_limiter import FlashLimiter
from game.screensaver.options import ShowOptions
from game.screensaver.scenes import SCENE_KINDS
from game.storage.worlds import saved_worlds
from game.view.text import render_text
from tests.oracle import as_dict, picture
from tests.programs import ON_WINDOWS

SIZE = (240, 136)
MOST_FRAMES = 9000  # five minutes of a show, which is black while a cold start compiles
QUICK = ShowOptions(seconds=5, fps=10, seed=1)


def frames(options, count, size=SIZE):
    director, surface = Director(options, size), pygame.Surface(size, depth=32)
    for _ in range(count):
        director.advance(size)
        director.draw(surface)
        yield director, pygame.surfarray.array3d(surface)


def scenes_shown(options, count):
    return list({id(show.current): show.current for show, _ in frames(options, count)}.values())


def test_a_seed_repeats_a_show_pixel_for_pixel():
    options = replace(QUICK, kinds=tuple(name for name, kind in SCENE_KINDS.items() if not kind.planned_late))
    first, again, other = ([pixels for _, pixels in frames(replace(options, seed=seed), 100)] for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_a_round_shows_every_kind_each_in_another_theme():
    turns = sum(kind.per_round for kind in SCENE_KINDS.values())
    scenes = scenes_shown(replace(QUICK, fps=3), 14 * turns)[:turns]
    assert {shown.kind for shown in scenes} == set(SCENE_KINDS)
    assert all(shown.painter.theme != following.painter.theme for shown, following in itertools.pairwise(scenes))


def test_dark_and_light_themes_cross_fade():
    options = replace(QUICK, themes=("paper", "neon"), kinds=("fleets",), fps=30)
    brightness = [0] + [pixels.mean() / 255 for _, pixels in frames(options, 250)]
    assert max(brightness) > 0.8 and min(brightness[90:]) < 0.2
    assert np.abs(np.diff(brightness)).max() < 0.04


def test_no_frame_can_flash():
    limiter, surface, brightness = FlashLimiter(), pygame.Surface(SIZE, depth=32), [0]
    for colour in ["white"] * 20 + ["black", "white", "red", "black"] * 5:
        surface.fill(colour)
        limiter.soften(surface)
        brightness.append(pygame.surfarray.array3d(surface).mean() / 255)
    assert max(brightness) == 1 and np.abs(np.diff(brightness)).max() < 0.1


def test_a_users_strobing_pattern_is_calmed(tmp_path):
    lattice = Cells.of((x, y) for x in range(-30, 30, 3) for y in range(-18, 18, 3))  # a ninth lit, then the rest
    save_pattern(Pattern(lattice, parse_rule("B12345678/S:T60,36")), tmp_path / "strobe.rle")
    show = frames(replace(QUICK, kinds=("own",), folder=tmp_path, seconds=40, themes=("classic",)), 100)
    assert np.abs(np.diff([pixels.mean() / 255 for _, pixels in show])).max() < 0.1


def test_captions_can_be_turned_off():
    options = replace(QUICK, kinds=("fleets",), seconds=20, fps=2)
    (*_, (_, captioned)), (*_, (_, bare)) = (frames(replace(options, captions=on), 10, (640, 360)) for on in (1, 0))
    xs, ys = np.nonzero((captioned != bare).any(axis=2))
    assert len(xs) > 500 and xs.max() < 400 and ys.min() > 240


def test_bad_files_are_skipped_and_named_once(tmp_path, caplog):
    (tmp_path / "deeper").mkdir()
    (tmp_path / "deeper" / "good.RLE").write_text("#CXRLE Pos=1000000000000000000000,5\nx = 3, y = 3\nb2o$2o$bo!")
    bad = {"empty.rle": b"", "page.rle": b"<html>", "binary.mc": bytes(range(256)), "none.rle": b"x = 0, y = 0\n!"}
    for name, data in bad.items():
        (tmp_path / name).write_bytes(data)
    if not ON_WINDOWS:  # where making a link takes a privilege
        (tmp_path / "gone.rle").symlink_to(tmp_path / "nowhere")
        bad["gone.rle"] = b""
    scenes = scenes_shown(replace(QUICK, kinds=("own",), folder=tmp_path), 150)
    assert len(scenes) > 3 and {shown.player.scene.pattern.name for shown in scenes} <= {"good", "good.RLE"}
    assert all(caplog.text.count(name) == 1 for name in bad)


def test_a_folder_with_nothing_to_show_leaves_the_other_scenes(tmp_path):
    (tmp_path / "bad.rle").write_text("nonsense")
    assert len(scenes_shown(replace(QUICK, kinds=("own", "fleets"), folder=tmp_path), 100)) > 2
    with pytest.raises(GlowlifeError, match="no pattern"):
        scenes_shown(replace(QUICK, kinds=("own",), folder=tmp_path), 1)


def after_each_frame(monkeypatch, watch):
    """A show runs until an event ends it, so this fails one that nothing ends."""
    draw = Director.draw
    count = itertools.count()

    def spy(director, surface):
        draw(director, surface)
        watch(director)
        if next(count) > MOST_FRAMES:
            pytest.fail("the show never ended")

    monkeypatch.setattr(Director, "draw", spy)


def show_from_the_menu(player, monkeypatch, last_event):
    """Returns the cells that were on screen when the event came."""
    seen = []

    def watch(director):
        if director.current and director.current.player.world.generation > 1 and not seen:
            seen.append(director)
            pygame.event.post(last_event)

    after_each_frame(monkeypatch, watch)
    monkeypatch.setattr("game.features.screensaver.ShowOptions", lambda: ShowOptions(kinds=("fleets",)))
    player.click_on("View")
    player.click_on("Screensaver")
    return seen[0].current.player.world


def test_leaving_the_show_returns_to_the_world_as_it_was(play, monkeypatch):
    player = play(picture("### #.. .#."), generation=7)
    before = player.cells, player.game.world.generation, player.game.camera, player.game.pace.playing
    show_from_the_menu(player, monkeypatch, pygame.Event(pygame.KEYDOWN, key=pygame.K_DELETE))
    player.press("Delete")  # still held, it repeats in the game's window
    assert (player.cells, player.game.world.generation, player.game.camera, player.game.pace.playing) == before
    player.frames(10, 0.2)
    player.press("Delete")
    assert not player.cells


def test_enter_takes_the_scene_into_free_play_and_keeps_the_old_world(play, monkeypatch):
    glider = picture("### #.. .#.")
    player = play(glider)
    scene = show_from_the_menu(player, monkeypatch, pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN))
    scene.advance(player.game.world.generation)
    assert player.cells == as_dict(scene.extract()) and player.game.pace.playing
    player.loop.close()
    assert glider in [saved.load().present.pattern().cells for saved in saved_worlds()]
    monkeypatch.setattr(player.loop, "close", lambda: None)


def test_each_monitor_has_its_own_show_with_no_pointer_and_may_sleep(play, monkeypatch):
    player = play()
    seen = {}

    def watch(director):
        if director.current:
            seen[director] = pygame.mouse.get_visible(), pygame.display.get_allow_screensaver()
        if len(seen) == 2:
            pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1))

    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(320, 200), (200, 320)])
    after_each_frame(monkeypatch, watch)
    player.game.do("screensaver")
    assert list(seen.values()) == [(False, True)] * 2 and pygame.mouse.get_visible()


def test_sigterm_during_the_games_show_ends_the_game(play, monkeypatch):
    player = play()
    show_from_the_menu(player, monkeypatch, pygame.Event(pygame.QUIT))
    player.frames()
    assert not player.game.running


def test_captions_do_not_pile_up_in_the_cache_of_text():
    render_text.cache_clear()
    options = replace(QUICK, kinds=("fleets",), seconds=20, fps=2)
    *_, (_, captioned) = frames(options, 7, (480, 270))
    *_, (_, bare) = frames(replace(options, captions=False), 7, (480, 270))
    assert (captioned != bare).any()
    assert render_text.cache_info().currsize == 0


HOARDER = """
import os, threading
from game.cli.tuning import share_one_heap
from game.screensaver.heap import give_back_free_memory
def resident():
    return int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGESIZE") >> 20
def scene():
    for _ in range(2):  # glibc maps the first block by itself, and takes the second from the heap
        b"x" * (30 << 20)
share_one_heap()
before = resident()
thread = threading.Thread(target=scene)
thread.start()
thread.join()
give_back_free_memory()
print(resident() - before)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is tuned")
def test_memory_that_a_thread_freed_goes_back_to_the_system():
    assert int(subprocess.check_output([sys.executable, "-c", HOARDER], cwd=ROOT)) < 5
