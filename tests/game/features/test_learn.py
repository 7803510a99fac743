import itertools

import numpy as np
import pygame
import pytest

from engine.rules import parse_rule
from game.features.learn.tour import STOPS, Tour
from game.features.studio.recorder import Recorder
from game.view.camera import Camera
from tests.oracle import picture


def close_up(player):
    player.game.viewpoint.jump_to(Camera(player.game.camera.size, zoom=40))
    player.move((640, 600))
    return player


def cell_pixels(player, x, y):
    corner = player.game.camera.screen_of(x, y)
    return pygame.surfarray.array3d(player.game.window.surface.subsurface(corner, (40, 40)))


def shows(player, x, y, colour):
    return (cell_pixels(player, x, y) == colour).all(axis=2).sum() > 60


def test_the_preview_follows_clicks_across_a_seam(play):
    player = close_up(play(picture("# #", -3, -1), parse_rule("Life:T6,6")))
    theme = player.game.theme
    player.press("P")
    assert shows(player, -3, 0, theme.death)
    assert not shows(player, 2, 0, theme.birth)
    player.draw((-3, 1))
    player.move((640, 600))
    assert shows(player, 2, 0, theme.birth)
    assert not shows(player, -3, 0, theme.death)


def test_equal_counts_look_alike_and_others_differ(play):
    player = close_up(play(picture("###", -1, 0)))
    player.game.do("theme-classic")
    player.press("N")
    three, other_three, two, none = (cell_pixels(player, *cell) for cell in [(0, -1), (0, 1), (1, 1), (5, 1)])
    assert np.array_equal(three, other_three)
    assert not np.array_equal(three, two)
    assert two.any() and not none.any()


def test_the_tour_by_hand(play):
    player = play(picture("## ##"))
    tour = player.feature(Tour)
    player.press("H")
    player.click_on("One-minute tour")
    moves = [
        lambda: [player.draw((x, 0)) for x in (-1, 0, 1)],
        lambda: player.press("P"),
        lambda: player.press(".", "."),
        lambda: player.draw((6, 1), (8, 3)),
        lambda: player.wheel(-8),
    ]
    for number, move in enumerate(moves):
        player.frames(10, 0.25)
        player.settle()
        assert tour.stop == number
        move()
    player.frames(10, 0.25)
    assert tour.stop == len(STOPS) - 1
    assert player.game.world.population == 8


def test_the_tour_can_show_every_stop(play):
    player = play()
    player.game.do("tour")
    for _ in range(6):  # the steps take two
        player.click_on("Show me")
        player.frames(12, 0.25)
    player.click_on("Open the zoo")
    assert player.game.cards and player.game.world.population == 8


@pytest.mark.parametrize("size", [(800, 600), (1280, 720)])
def test_the_tour_the_census_and_the_recording_bar_keep_clear_of_each_other(play, size):
    player = play(size=size)
    game = player.game
    game.do("tour")
    game.do("census")
    player.feature(Recorder).record(game)
    player.frames(2)
    at_side = [panel for panel in game.ui.shown if panel.right == game.ui.area.right - 16 and 60 < panel.top < 500]
    assert [panel.width for panel in at_side] == [288, 330, 272]  # the census takes what room is left
    assert all(map(game.ui.area.contains, game.ui.shown))
    assert not any(one.colliderect(other) for one, other in itertools.combinations(at_side, 2))


def test_the_tour_asks_for_steps_though_the_world_has_run(play):
    player = play()
    player.game.do("tour")
    player.game.history.seek(50)
    player.settle()
    for _ in range(2):
        player.click_on("Show me")
        player.frames(24, 0.25)
    assert STOPS[player.feature(Tour).stop].title == "Take two steps"


def test_the_reason_lies_over_the_panels(play, monkeypatch):
    player = play(picture("## ##"), size=(800, 600))
    ui, places = player.game.ui, {}
    player.press("P", "K")
    player.settle()
    draw_text = ui.text
    monkeypatch.setattr(ui, "text", lambda words, *a, **k: places.setdefault(words, draw_text(words, *a, **k)))
    player.move((505, 100))
    assert list(places).index("Stays empty") > list(places).index("Census")
