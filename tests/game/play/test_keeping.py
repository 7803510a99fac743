import errno
import os
import subprocess
import sys
import time
from argparse import Namespace

import pygame
import pytest

from engine.rules import parse_rule
from game.folders import ROOT
from game.play.keeping import EVERY, Autosave
from game.play.start import apply_options, begin
from game.storage.settings import Settings
from game.storage.worlds import saved_worlds
from tests.oracle import picture

GLIDER, BLOCK = picture(".#. ..# ###"), picture("## ##", 20, 20)


def wait_for_autosave(player):
    player.frames(elapsed=EVERY)
    recent = player.game.part(Autosave).recent()
    player.frames()
    return [saved.load().cells for saved in recent]


def resume(play, **options):
    args = Namespace(**{"pattern": None, "rule": None, "seed": None, "speed": None, "paused": False} | options)
    beginning, player = begin(args, []), play()
    player.game.history = beginning.history
    apply_options(player.game, args, beginning)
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
    wait_for_autosave(resume(play, pattern=name))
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


def test_a_drawing_that_dies_out_stays_under_recent(play):
    player = play()
    player.game.edit(picture("#.#"))
    wait_for_autosave(player)
    player.press(".")
    assert wait_for_autosave(player) == [picture("#.#")]
    assert resume(play).game.world.population == 0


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
    assert wait_for_autosave(player) == [GLIDER]
    assert [saved.load().cells for saved in saved_worlds()] == [BLOCK, GLIDER]


def test_ctrl_q_asks_once_about_a_drawing_that_cannot_be_saved(play, home):
    (home / "data_home").write_text("a file where the folder should be")
    player = play()
    player.game.edit(GLIDER)
    player.press("Ctrl+N")
    wait_for_autosave(player)
    player.press("Ctrl+Q")
    assert player.game.running and "Your work is not saved: cannot make the folder" in player.toasts
    player.press("Ctrl+Q")
    assert not player.game.running


def test_a_world_too_large_to_save_resumes_from_a_checkpoint(play, monkeypatch):
    monkeypatch.setattr("game.play.history.checkpoints._VAST_BYTES", 0)
    monkeypatch.setattr("game.play.history.checkpoints._VAST_POPULATION", 5)
    player = play(picture(".## ##. .#."))
    player.press(".", ".")
    wait_for_autosave(player)
    assert "resume from generation" in player.toasts and "failed" not in player.toasts
    assert saved_worlds()[0].load().cells.population == 5
    player.game.edit(BLOCK)
    wait_for_autosave(player)
    assert "Autosave failed" in player.toasts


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
        deadline = time.monotonic() + 120
        while not saved_worlds() and process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.1)
        process.kill()
    player = resume(play)
    assert player.game.world.population == 48
    assert wait_for_autosave(player) == []  # it plays on in the same file
