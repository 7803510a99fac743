import pytest

from engine.rules import parse_rule
from tests.oracle import as_dict, picture

GLIDER = picture(".#. ..# ###")
FAR = 10**100 // 4


def go_to(player, text):
    player.press("J")
    player.type(text)
    player.press("Enter")


def test_painting_undoing_and_stepping_back_beside_a_glider_a_googol_generations_on(play):
    player = play(GLIDER)
    go_to(player, "1e100")
    player.settle()
    player.frames(200)
    arrived = as_dict(GLIDER.moved(FAR, FAR))
    assert (player.game.world.generation, player.cells) == (10**100, arrived)
    assert player.game.camera.visible.contains(FAR, FAR)
    player.draw((FAR + 6, FAR))
    assert player.cells == arrived | {(FAR + 6, FAR): 1}
    player.press("Ctrl+Z", ",", ",", ",", ",")
    player.settle()
    assert player.cells == as_dict(GLIDER.moved(FAR - 1, FAR - 1))


def test_a_sign_counts_from_now(play):
    player = play(GLIDER, generation=100)
    for text, generation in ("+2^10", 1124), ("-24", 1100):
        go_to(player, text)
        player.settle()
        assert player.game.world.generation == generation


@pytest.mark.parametrize("text", ["soon", "99", "1.5", "1e5000", ""])
def test_the_card_stays_open_for_what_is_no_generation_of_this_world(play, text):
    player = play(GLIDER, generation=100)
    go_to(player, text)
    assert player.game.cards
    assert player.game.history.generation == 100


def test_a_run_that_cannot_end_is_cancelled_on_a_whole_generation(play):
    player = play(picture("##. #.# .##  #.. ..#"), parse_rule("Seeds"))
    go_to(player, "1e12")
    player.frames(2)
    player.press("Esc")
    reached = player.game.world.generation
    player.frames(3)
    assert 0 < reached == player.game.history.generation < 10**12


def test_the_slider_reaches_a_trillion_a_second(play):
    player = play(GLIDER)
    player.game.pace.set_speed(1e12)
    player.press("Space")
    for _ in range(2000):
        player.frames()
        if player.game.world.generation > 10**12:
            break
    assert player.game.world.generation > 10**12
    assert player.game.world.population == 5


@pytest.mark.parametrize("was_on", [False, True])
def test_the_view_arrives_too_and_keep_fitting_is_left_as_it_was(play, was_on):
    player = play(GLIDER)
    player.press(*"T" * was_on)
    go_to(player, "4000")
    player.settle()
    player.frames(60, elapsed=0.1)
    arrived = player.game.camera
    assert arrived.visible.contains(1001, 1001) and player.game.is_on("keep-fitting") == was_on
    player.press("Space")
    player.frames(10, elapsed=0.1)
    assert (player.game.camera != arrived) == was_on
