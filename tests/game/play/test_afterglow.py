import numpy as np
import pygame
import pytest

from game.sources import open_pattern


def middle(player):
    player.settle()
    player.game.wake()
    player.frames()
    return pygame.surfarray.array3d(player.game.host.surface.subsurface(340, 200, 600, 340)).astype(int)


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
