import threading

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.jobs import Job
from game.features.studio import recorder
from game.features.studio.gif_card import Clip
from game.library.sources import open_pattern
from game.recording.export import new_picture_path
from game.view.theme import load_theme
from tests.oracle import as_dict, naive_run, picture

BLINKER, R_PENTOMINO = picture("###"), picture(".## ##. .#.")
SIZE = (800, 600)


def saved():
    return sorted(new_picture_path(".gif").parent.iterdir())


def frames_of(path):
    return [np.asarray(frame.convert("L")) for frame in ImageSequence.Iterator(Image.open(path))]


def cells_in(frame, left=-40, top=-30):
    """Read a classic frame at 10 pixels a cell."""
    return {(left + x, top + y): 1 for y, x in np.argwhere(frame[5::10, 5::10] > 200).tolist()}


@pytest.fixture
def classic(play):
    def start(cells):
        player = play(cells, size=SIZE)
        player.game.painter.theme, player.game.painter.grid = load_theme("classic"), False
        return player

    return start


@pytest.fixture
def held_export(monkeypatch):
    """Exports wait until this is set."""
    go, export = threading.Event(), recorder.export
    monkeypatch.setattr(recorder, "export", lambda *arguments: go.wait(10) and export(*arguments))
    return go


def test_two_keys_save_a_loop_and_the_toast_opens_its_folder(play, monkeypatch):
    opened = []
    monkeypatch.setattr(recorder, "_open_folder", opened.append)
    player = play(BLINKER)
    player.press("Ctrl+G")
    player.settle()
    assert len(player.game.cards[0].clip.pictures) == 2
    player.press("Enter")
    player.settle()
    [path] = saved()
    assert len(frames_of(path)) == 2 and path.name in player.toasts
    assert (player.cells, player.game.world.generation) == (as_dict(BLINKER), 0)
    player.click_on("Open folder")
    assert opened == [path.parent]


def test_a_live_recording_shows_strokes_steps_and_pans_and_no_panels(classic):
    player = classic(R_PENTOMINO)
    player.click_on("Make GIF")
    player.click_on("Record live")
    player.click_on("Start recording")
    player.move(player.pixel(5, 5))
    player.button(pygame.MOUSEBUTTONDOWN, player.pixel(5, 5))
    player.move(player.pixel(7, 5))
    player.frames(15)
    player.button(pygame.MOUSEBUTTONUP, player.pixel(7, 5))
    player.press(*"." * 9)
    player.game.viewpoint.jump_to(player.game.camera.at(3, 0))
    player.frames(6)
    player.press("Ctrl+G")
    player.settle()
    frames, drawn = frames_of(*saved()), as_dict(R_PENTOMINO) | as_dict(BLINKER.moved(5, 5))
    assert cells_in(frames[0]) == as_dict(R_PENTOMINO) and np.count_nonzero(frames[0]) == 5 * 100
    assert sum(cells_in(frame) == drawn for frame in frames) >= 5  # while it was still under the hand
    assert cells_in(frames[-1], -37) == naive_run(drawn, 9) == player.cells


def test_the_last_ten_seconds_are_replayed_through_a_rewind(classic):
    player = classic(R_PENTOMINO)
    for _ in range(30):
        player.game.do("step")
        player.frames(elapsed=0.4)
    for _ in range(5):
        player.game.do("back")
        player.frames(elapsed=0.4)
    player.frames(elapsed=0.1)
    player.press("Ctrl+G", "Right", "Enter")
    player.settle()
    frames = frames_of(*saved())
    history = [naive_run(as_dict(R_PENTOMINO), generation) for generation in range(31)]
    shown = [history.index(cells_in(frame)) for frame in frames]
    assert 235 <= len(frames) <= 251
    assert (shown[0], max(shown), shown[-1]) == (11, 30, 25)


def test_a_selection_is_filmed_alone(play):
    player = play(Cells.union([R_PENTOMINO, BLINKER.moved(10, 0)]))
    player.press("6")
    player.draw((8, -2), (14, 2))
    player.game.do("film-selection")
    player.click_on("Save GIF")
    player.settle()
    assert len(frames_of(*saved())) == 2


def test_an_empty_world_has_no_loop_to_save(play):
    player = play()
    player.press("Ctrl+G")
    player.settle()
    player.press("Enter")
    player.click_on("There are no cells to show.")
    assert not saved()


def test_cancelling_leaves_no_file(play):
    player = play(R_PENTOMINO)
    player.press("Ctrl+G", "Enter")
    for job in player.game.jobs:
        job.cancel()
    player.settle()
    assert not saved()


@pytest.mark.parametrize("keys", [["Enter"], ["Left", "Enter", ".", "."]], ids=["export", "recording"])
def test_quitting_waits_for_the_gif(play, held_export, keys):
    player = play(BLINKER)
    player.press("Ctrl+G", *keys)
    player.post(pygame.WINDOWCLOSE)
    player.post(pygame.QUIT)
    player.frames(3)
    assert player.game.running and "will close" in player.toasts
    held_export.set()
    player.settle()
    assert not player.game.running and len(frames_of(*saved())) > 1


def test_quitting_twice_does_not_wait(play, held_export):
    player = play(BLINKER)
    player.press("Ctrl+G", "Enter", "Ctrl+Q")
    player.frames(elapsed=1)
    player.press("Ctrl+Q")
    assert not player.game.running
    held_export.set()


def test_the_window_stays_when_the_awaited_file_fails(play, held_export):
    player = play(BLINKER)
    player.press("Ctrl+G", "Enter", "Ctrl+Q")
    new_picture_path(".gif").parent.rmdir()
    held_export.set()
    player.settle()
    assert player.game.running and "cannot write" in player.toasts


def test_each_screenshot_is_a_new_file_of_the_world_alone(classic):
    player = classic(R_PENTOMINO)
    player.press("F12", "F12")
    player.settle()
    shots = [frames_of(path)[0] for path in saved()]
    assert [(cells_in(shot), np.count_nonzero(shot)) for shot in shots] == [(as_dict(R_PENTOMINO), 500)] * 2


def test_the_reason_for_no_preview_keeps_its_capitals():
    def plan(report):
        raise GlowlifeError("the world has outgrown 64 MB")

    take = Clip("Loop", "repeat", plan)
    Job("", lambda job: take.preview(job, None, (100, 100))).wait()
    assert take.fault == "The world has outgrown 64 MB."


@pytest.mark.parametrize("name", ["Gosper glider gun", "puffer train"])
def test_the_loop_of_a_sprawling_world_shows_the_part_in_view(play, name):
    far_block = picture("## ##", -900, 300)
    player = play(Cells.union([open_pattern(name).cells.at(-20, -10), far_block]), size=SIZE)
    view = player.game.camera.visible
    player.press("Ctrl+G")
    film = player.game.cards[-1].clip.planned(lambda _: None)
    shown = film.shot(film.length - 1).camera.visible
    assert shown.overlap(view) == view
    assert shown.width < 2 * view.width
