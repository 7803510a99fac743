import numpy as np
import pygame
import pytest

from game.library.sources import open_pattern
from game.view.camera import Camera


def middle(player):
    player.settle()
    player.game.wake()
    player.frames()
    return pygame.surfarray.array3d(player.game.window.surface.subsurface(340, 200, 600, 340)).astype(int)


@pytest.mark.parametrize("overshoot", [1, 70, -30])
def test_a_generation_looks_the_same_however_it_was_reached(play, overshoot):
    player = play(open_pattern("r-pentomino").cells)
    game = player.game
    for _ in range(32):
        player.press(".")
    watched = middle(player)
    for generation in (32 + overshoot, 32):
        game.history.seek(generation)
        jumped = middle(player)
    assert game.world.generation == 32
    assert np.array_equal(jumped, watched)


def test_a_window_that_grows_shows_true_ages_in_its_new_part(play):
    def ages_after_growing_from(size):
        player = play(open_pattern("soup:400x200", seed=1).cells, size=size)
        player.game.viewpoint.jump_to(Camera(size, zoom=2))
        player.game.wake()
        player.frames()
        player.press(*"." * 20)
        player.game.window.sdl.size = 1280, 720
        player.frames(30)
        return middle(player)

    assert np.array_equal(ages_after_growing_from((200, 150)), ages_after_growing_from((1280, 720)))
