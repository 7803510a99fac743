import pytest

from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules import parse_rule
from engine.rules.arrangements import LETTERS
from game.features.rules.toggles import in_neighbourhood, toggled
from tests.oracle import as_dict, picture

BLOCK = picture("## ##", 20, 20)


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
def test_each_control_changes_the_running_world_at_once(play, size):
    player = play(BLOCK, size=size)
    player.press("U")
    for words, rule in ("HighLife", "B36/S23"), ("8", "B36/S238"), ("Shapes", "B36/S238"), ("k", "B2k36/S238"):
        player.click_on(words)
        assert player.game.world.rule == parse_rule(rule)
    player.click_on("Torus")
    assert player.game.world.rule.topology.wraps
    assert player.cells == as_dict(BLOCK)


def test_a_typed_rule_waits_for_enter_and_a_wrong_one_changes_nothing(play):
    player = play(BLOCK)
    player.press("U", "Space")
    assert player.game.pace.playing
    player.type("345/2/4")
    assert player.game.world.rule == parse_rule("Life")
    player.press("Enter")
    player.type("B9")
    player.press("Enter")
    player.click_on("A cell has only 8 neighbours, not 9")
    assert player.game.world.rule == parse_rule("Star Wars")


def test_a_grid_that_is_too_small_says_what_it_cost(play):
    player = play(BLOCK, parse_rule("Life:T100,90"))
    player.press("U")
    player.click_on("100")
    player.press("Ctrl+A")
    player.type("42")
    player.press("Enter")
    assert (str(player.game.world.rule), len(player.cells)) == ("B3/S23:T42,90", 2)
    assert "2 cells did not fit" in player.toasts
    player.press("Ctrl+Z")
    assert player.cells == as_dict(BLOCK)


def test_changes_keep_the_rest_of_the_rule():
    assert str(toggled(parse_rule("23/3/5:P9,9"), "survivals", LETTERS[2]["i"])) == "2-i3/3/5:P9,9"
    assert str(in_neighbourhood(parse_rule("B36/S2-a8:T9,9"), "V")) == "B3/S2V:T9,9"


def test_a_pattern_on_a_small_torus_opens_with_the_whole_torus_in_view(play):
    game, torus = play().game, Rect(-100, -60, 200, 120)
    game.open(Pattern(picture("###"), parse_rule("Life:T200,120")))
    assert game.camera.visible.overlap(torus) == torus
