import errno
import os
import signal
import subprocess
import sys
import time

import pygame
import pytest

from engine.errors import GlowlifeError
from engine.folders import ROOT
from engine.rules import parse_rule
from engine.world import World
from game import library
from game.app.start import Beginning, last_world
from game.features.autosave import EVERY
from game.library.sources import open_pattern, soup
from game.play.history.history import History
from game.play.history.stored import picture_of
from game.storage.settings import Settings
from game.storage.worlds import saved_worlds
from tests.desktop import until
from tests.oracle import picture

GLIDER, BLOCK = picture(".#. ..# ###"), picture("## ##", 20, 20)
R_PENTOMINO = picture(".## ##. .#.")


def cells_of(saved):
    return picture_of(saved.load()).cells


def wait_for_autosave(player):
    player.frames(elapsed=EVERY)
    recent = player.game.saver.recent()
    player.frames()
    return [cells_of(saved) for saved in recent]


def resume(play):
    messages = []
    player = play(beginning=last_world(None, messages))
    for message in messages:
        player.game.toast(message)
    player.settle()
    return player


def test_the_world_camera_and_pace_resume_without_a_goodbye(play):
    first = play(GLIDER, parse_rule("HighLife:T50,50"), 7)
    first.game.pace.speed = 4
    first.game.viewpoint.jump_to(first.game.camera.zoomed_about(3, 5, 1.7))
    wait_for_autosave(first)
    game = resume(play).game
    assert (game.world.extract(), game.world.rule, game.world.generation) == (GLIDER, first.game.world.rule, 7)
    assert (game.camera, game.pace.speed, game.pace.playing) == (first.game.camera, 4, False)


@pytest.mark.parametrize("name", ["glider", "gospers-breeder"])
def test_the_camera_still_keeps_up_after_resuming(play, name):
    wait_for_autosave(play(beginning=Beginning(History.of(open_pattern(name)), library.find(name))))
    player = resume(play)
    player.game.history.advance(4000)
    player.frames(20, elapsed=0.2)
    assert player.game.camera.visible.overlap(player.game.world.bounds) == player.game.world.bounds


def test_a_second_copy_does_not_write_over_the_first(play):
    wait_for_autosave(play(GLIDER))
    second = resume(play)
    second.game.edit(BLOCK)
    assert wait_for_autosave(second) == [GLIDER]
    assert [saved.state.population for saved in saved_worlds()] == [9, 5]


def test_clearing_opening_and_shrinking_keep_the_old_world(play):
    player = play(GLIDER)
    player.press("Delete")
    player.game.edit(BLOCK)
    player.press("Ctrl+N")
    player.game.edit(GLIDER.moved(9, 9))
    player.game.edit(rule=parse_rule("Life:P4,4"))
    assert set(wait_for_autosave(player)) == {GLIDER, BLOCK, GLIDER.moved(9, 9)}


def restarted(play, player):
    player.press("Ctrl+Q")
    assert not player.game.running
    player.close()
    return resume(play)


def after(player, *keys):
    player.press(*keys)
    player.settle()
    return player.game.world.extract()


def test_a_drawing_that_was_played_can_be_rewound_tomorrow(play):
    player = play()
    player.game.edit(R_PENTOMINO)
    player.game.history.advance(1103)
    graph = player.game.history.timeline.graph
    player = restarted(play, player)
    assert (player.game.world.generation, player.game.world.population) == (1103, 116)
    assert player.game.history.timeline.graph == graph
    assert after(player, "Ctrl+R") == R_PENTOMINO
    assert not after(player, "Ctrl+Z")
    assert after(restarted(play, player), "Ctrl+Y") == R_PENTOMINO


def test_a_drawing_that_dies_out_stays_under_recent_and_can_be_rewound(play):
    player = play()
    player.game.edit(picture("#.#"))
    player.press(".", "Ctrl+N")
    assert wait_for_autosave(player) == [picture("#.#")]
    player.game.do("recent")
    player.settle()
    assert not after(player, "Enter")
    assert after(player, "Ctrl+R") == picture("#.#")
    assert wait_for_autosave(player) == []  # it goes on in its own file


@pytest.mark.parametrize("keys", [["Q"], ["Q", "Q", "Q"], ["Ctrl+A", "Delete"], ["Ctrl+A", "Q"], ["Delete"]])
def test_a_drawing_that_is_wiped_out_has_one_copy_and_comes_back_with_undo(play, keys):
    player = play()
    player.game.edit(GLIDER)
    player.press(*keys)
    player = restarted(play, player)
    assert wait_for_autosave(player) == [GLIDER]
    assert after(player, *["Ctrl+Z" for key in keys if key != "Ctrl+A"]) == GLIDER


def test_an_edit_that_lies_ahead_of_a_rewind_is_kept(play):
    player = play(GLIDER)
    player.game.history.advance(8)
    player.game.edit(BLOCK)
    edited = player.game.world.extract()
    player.press("Ctrl+R")
    player = restarted(play, player)
    assert player.game.world.extract() == GLIDER
    assert after(player, *"........") == edited


def test_undoing_an_open_keeps_both_worlds_once(play):
    player = play()
    player.game.edit(GLIDER)
    player.press("Ctrl+N")
    player.game.edit(BLOCK)
    player.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Z")
    player = restarted(play, player)
    assert player.game.world.extract() == GLIDER
    player.game.do("recent")
    player.settle()
    assert len(saved_worlds()) == 2
    assert not after(player, "Enter")
    assert after(player, "Ctrl+Y") == BLOCK


def test_a_large_world_from_recent_keeps_fitting(play):
    player = play(soup(2000, 1000, seed=1))
    player.press("T", "Ctrl+N")
    player.game.do("recent")
    player.settle()
    assert after(player, "Enter") == soup(2000, 1000, seed=1)
    assert player.game.is_on("keep-fitting")


def test_a_damaged_autosave_is_set_aside_and_the_one_before_resumes(play):
    wait_for_autosave(play(GLIDER))
    wait_for_autosave(play(BLOCK))
    (path := saved_worlds()[0].path).write_bytes(path.read_bytes()[:99])
    player = resume(play)
    assert player.game.world.extract() == GLIDER
    assert "set aside" in player.toasts


def test_what_a_full_disk_refused_is_saved_once_there_is_room(play, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    player = play()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        player.game.edit(GLIDER)
        player.press("Ctrl+N")
        player.game.edit(BLOCK)
        assert wait_for_autosave(player) == []
        assert "No space left" in player.toasts
        player.post(pygame.WINDOWCLOSE)
        player.post(pygame.QUIT)
        player.frames()
        assert player.game.running
        player.press("Esc")
    assert wait_for_autosave(player) == [GLIDER]
    assert [cells_of(saved) for saved in saved_worlds()] == [BLOCK, GLIDER]


CROSS = [pygame.Event(pygame.WINDOWCLOSE), pygame.Event(pygame.QUIT)]
CMD_Q = [pygame.Event(pygame.KEYDOWN, key=pygame.K_q, mod=pygame.KMOD_LCTRL, scancode=pygame.KSCAN_Q, unicode="")]


@pytest.mark.parametrize("events", [CROSS, CROSS[1:], CMD_Q, CMD_Q + CROSS[1:]])
def test_every_way_of_quitting_asks_about_a_fresh_drawing_that_cannot_be_saved(play, home, events):
    (home / "worlds").write_text("a file where the folder should be")
    player = play()
    player.game.edit(GLIDER)
    for event in events:
        pygame.event.post(event)
        player.frames()
    assert player.game.running
    player.click_on("Quit anyway")
    assert not player.game.running
    with pytest.raises(GlowlifeError, match="the world was not saved: cannot make the folder"):
        player.close()


def test_an_unforeseen_fault_in_one_save_is_told_and_does_not_stop_the_next(play, monkeypatch):
    player = play()
    player.game.edit(GLIDER)
    with monkeypatch.context() as patch:
        patch.setattr("game.storage.worlds.write_world", lambda *_: 1 / 0)
        wait_for_autosave(player)
    assert "Autosave failed" in player.toasts
    wait_for_autosave(player)
    assert [cells_of(saved) for saved in saved_worlds()] == [GLIDER]


def test_a_world_that_was_only_watched_is_not_asked_about(play, home):
    (home / "worlds").write_text("a file where the folder should be")
    player = play(GLIDER)
    player.press("Ctrl+Q")
    assert not player.game.running


def test_with_no_memory_for_a_snapshot_the_present_is_replayed(play, monkeypatch):
    def short_of_memory(_):
        raise MemoryError

    player = play(R_PENTOMINO)
    player.press(".", ".")
    player.game.edit(BLOCK)
    cells = after(player, ".")
    with monkeypatch.context() as patch:
        patch.setattr(World, "snapshot", short_of_memory)
        player.press("Ctrl+Q")
        player.close()
    assert resume(play).game.world.extract() == cells


def test_choices_made_in_play_are_stored(play):
    player = play()
    player.press("C", "L")
    player.frames(elapsed=3)
    player.settle()
    assert Settings().get("theme", "") == player.game.theme.name != "neon"
    assert play().game.painter.grid == player.game.painter.grid


def test_a_killed_game_resumes(play):
    command = [sys.executable, ROOT / "main.py", "pulsar", "--paused"]
    with subprocess.Popen(command, env=os.environ | {"SDL_VIDEODRIVER": "dummy"}) as process:
        until(lambda: saved_worlds() or process.poll() is not None, 120)
        process.kill()
    player = resume(play)
    assert player.game.world.population == 48
    assert wait_for_autosave(player) == []  # it plays on in the same file


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_signal_saves_the_world_as_it_is(name):
    command = [sys.executable, ROOT / "main.py", "pulsar", "--speed", "1e6"]
    with subprocess.Popen(command, env=os.environ | {"SDL_VIDEODRIVER": "dummy"}) as process:
        try:
            first = until(saved_worlds, 120)[0].load().present.generation
            until(lambda: saved_worlds()[0].when < time.time() - 0.2)  # it has run on since
            process.send_signal(getattr(signal, name))
            assert process.wait(20) == 0
        finally:
            process.kill()
    assert saved_worlds()[0].load().present.generation > first
