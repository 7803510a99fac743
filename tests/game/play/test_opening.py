import pygame
import pytest

from engine.formats import load_pattern
from engine.rules import parse_rule
from tests.oracle import as_dict, picture

BLOCK, BLINKER = picture("## ##", 20, 20), picture("###")


def paste(player, monkeypatch, text):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: text)
    player.press("Ctrl+V")
    player.settle()


def test_a_paste_is_a_stamp_that_offers_its_rule(play, monkeypatch):
    player = play()
    paste(player, monkeypatch, "x = 3, y = 1, rule = B36/S23\r\n3o!")
    player.click_on("Use its rule")
    player.draw((1, 0))
    assert (player.cells, player.game.world.rule) == (as_dict(BLINKER), parse_rule("HighLife"))


@pytest.mark.parametrize(
    ("text", "cause"), [("", "no text"), ("hello there", "no pattern"), ("https://a/b.rle", "link")]
)
def test_a_paste_of_something_else_says_so(play, monkeypatch, text, cause):
    player = play(BLOCK)
    paste(player, monkeypatch, text)
    assert cause in player.toasts
    assert player.game.tool.name == "brush"


def test_a_dropped_file_opens_and_a_broken_one_changes_nothing(play, tmp_path):
    player = play(BLOCK)
    for text, cells in ("x = 1, y = 1\no?", BLOCK), ("3o!", BLINKER):
        (tmp_path / "a.rle").write_text(text)
        player.post(pygame.DROPFILE, file=str(tmp_path / "a.rle"))
        player.frames()
        player.settle()
        assert player.cells == as_dict(cells)
    assert "a.rle: line 2" in player.toasts


def test_saving_asks_before_it_replaces(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "my 1.5 ship.rle").write_text("3o!")
    player = play(BLOCK, generation=9)
    player.press("Ctrl+S")
    player.type("my 1.5 ship")
    player.press("Enter")
    player.click_on("Cancel")
    assert path.read_text() == "3o!"
    player.press("Enter")
    player.click_on("Replace")
    player.settle()
    assert (load_pattern(path).cells, load_pattern(path).generation, player.game.cards) == (BLOCK, 9, [])


def test_a_save_that_fails_keeps_its_card(play, tmp_path):
    player = play(BLOCK)
    player.press("Ctrl+S")
    player.type(str(tmp_path / "none" / "a.mc"))
    player.press("Enter")
    player.settle()
    assert player.game.cards
    assert "cannot write" in player.toasts


def test_a_paste_with_the_pointer_away_says_what_to_do(play, monkeypatch):
    player = play()
    paste(player, monkeypatch, "#N Blinker\n3o!")
    assert "put Blinker down" in player.toasts
