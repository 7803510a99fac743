import pygame
import pytest

from engine.errors import GlowlifeError, MemoryLimitError
from engine.folders import ASSETS
from engine.formats import load_pattern
from engine.rect import Rect
from engine.world import World
from game.library.sources import open_pattern
from game.play.pace import MAX
from tests.desktop import until
from tests.oracle import as_dict, naive_run, picture

R_PENTOMINO = picture(".## ##. .#.")


@pytest.mark.parametrize(("speed", "fps"), [(0.5, 5), (30, 10), (30, 100), (250, 20)])
def test_speed_does_not_depend_on_the_frame_rate(play, speed, fps):
    player = play(picture("###"), size=(320, 240))
    player.game.pace.set_speed(speed)
    player.game.pace.play()
    player.frames(round(2.2 * fps), 1 / fps)
    assert player.game.world.generation == pytest.approx(2.2 * speed, abs=1, rel=0.1)


def test_stepping_rewinding_and_restarting(play):
    player = play(R_PENTOMINO)
    player.press(*"....,")
    assert player.cells == naive_run(as_dict(R_PENTOMINO), 3)
    player.press("Ctrl+R", ",")
    assert (player.cells, player.game.world.generation) == (as_dict(R_PENTOMINO), 0)


def test_dragging_the_timeline_rewinds_and_replays_an_edit(play):
    player = play(R_PENTOMINO)
    player.press(*"." * 10)
    player.draw((20, 20), (22, 20))
    player.press(*"." * 10)
    latest = player.cells
    timeline = player.place_of_timeline().inflate(-16, 0)  # its grip is wider than its graph
    player.drag(timeline.midright, (timeline.x + timeline.width / 4, timeline.centery))
    assert player.cells == naive_run(as_dict(R_PENTOMINO), 5)
    player.drag(timeline.center, (timeline.right + 100, timeline.y - 200))
    assert player.cells == latest


def test_undo_returns_to_the_edit_and_redo_to_where_it_was(play):
    player = play(R_PENTOMINO)
    player.press(".", ".", "Q", ".", ".", ".")
    latest = player.cells
    player.press("Ctrl+Z")
    assert player.cells == naive_run(as_dict(R_PENTOMINO), 2)
    player.press("Ctrl+Shift+Z")
    assert (player.cells, player.game.world.generation) == (latest, 5)
    for key in ("Delete", "Ctrl+N"):
        player.press(key)
        assert player.cells == {}
        player.press("Ctrl+Z")
        player.settle()
        assert player.cells == latest


def test_zoom_eases_about_the_pointer(play):
    player = play()
    player.move((300, 200))
    place = player.game.camera.place_at(300, 200)
    player.wheel(2)
    assert 10 < player.game.camera.zoom < 15
    player.frames(15, 0.1)
    assert player.game.camera.zoom == pytest.approx(15.625)
    assert player.game.camera.screen_of(*place) == pytest.approx((300, 200))


def test_a_fling_coasts_and_comes_to_rest(play):
    player = play()
    player.drag((600, 300), (580, 300), (560, 300), (540, 300), button=pygame.BUTTON_RIGHT)
    player.frames(20, 0.1)
    rest = player.game.camera
    player.frames(2)
    assert rest == player.game.camera and rest.x > 12 and rest.y == 0


def test_keys_pan_but_not_with_ctrl(play):
    player = play()
    player.key(pygame.KEYDOWN, "D", pygame.KMOD_LCTRL)
    player.frames(5)
    assert player.game.camera.x == 0
    player.key(pygame.KEYUP, "left ctrl")
    player.frames(5)
    assert player.game.camera.x > 0


@pytest.mark.parametrize("far", [300, 10**100])
def test_fit_and_home_arrive_from_any_distance(play, far):
    player = play(R_PENTOMINO.moved(far, far), size=(320, 240))
    player.press("F")
    player.frames(20, 0.1)
    assert player.game.camera.cell_at(160, 120) == (far + 1, far + 1)
    player.press("Home")
    player.frames(20, 0.1)
    assert player.game.camera.centre == (0, 0)


def test_keep_fitting_holds_a_growing_pattern(play):
    player = play(R_PENTOMINO, size=(320, 240))
    player.game.pace.speed = 120
    player.press("T", "Space")
    player.frames(60, 0.1)
    bounds = player.game.world.bounds
    assert bounds.width > 100 and player.game.camera.visible.overlap(bounds) == bounds


def test_a_paused_and_untouched_game_draws_nothing(play):
    player = play(R_PENTOMINO)
    player.frames(8, 0.25)
    assert not player.loop.frame()
    player.post(pygame.WINDOWEXPOSED)
    assert player.loop.frame()


def test_panels_fade_while_it_runs_and_return_at_a_touch(play):
    player = play(R_PENTOMINO, size=(320, 240))
    player.press("Space")
    player.frames(15, 1)
    assert player.game.panel_opacity == 0
    player.move((160, 120))
    player.frames(10)
    assert player.game.panel_opacity == 1


def test_running_out_of_memory_pauses_with_a_message(play, monkeypatch):
    def refuse(*_):
        raise MemoryLimitError("the world has outgrown its memory")

    player = play(R_PENTOMINO)
    monkeypatch.setattr(World, "advance", refuse)
    player.game.pace.speed = MAX
    player.press("Space")
    assert not player.game.pace.playing and "outgrown" in player.toasts


def test_jobs_finish_fail_or_are_cancelled(play):
    def fail(_):
        raise GlowlifeError("the disk is full")

    def endless(job):
        until(lambda: job.report(0.5), pause=0.001)

    player, results = play(), []
    player.game.start_job("Adding", lambda _: 1 + 1, results.append)
    player.game.start_job("Failing", fail, results.append)
    player.game.start_job("Waiting", endless, results.append).cancel()
    player.settle()
    assert results == [2] and player.toasts == "the disk is full"


def test_the_opening_gun_fires_for_ever():
    opening, gun = World(load_pattern(ASSETS / "opening.rle").cells), open_pattern("Gosper glider gun").cells
    alone = World(gun.at(-66, -31))
    opening.step(9000)
    alone.step(9150)
    stream = as_dict(alone.extract())
    assert len(stream) > 1500 and stream.items() <= as_dict(opening.extract()).items()
    assert opening.extract(Rect(-70, -35, 45, 15)) == alone.extract(Rect(-70, -35, 45, 15))
