import ctypes
import os
import struct
import sys
import zipfile
from pathlib import Path

import pygame
import pytest
from PIL import Image

from engine.formats import load_pattern, read_pattern
from engine.rules import parse_rule
from game.features.browser.folders import last_folder, list_folder
from tests.oracle import as_dict, picture

BLOCK, BLINKER = picture("## ##", 20, 20), picture("###")
SHIP_TEXT = "x = 2, y = 3, rule = 345/2/4\n2A$2B$2C!"
SHIP = read_pattern(SHIP_TEXT.encode(), "a ship")


def paste(player, monkeypatch, text):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: text)
    player.press("Ctrl+V")
    player.settle()


def test_a_paste_is_a_stamp_that_offers_its_rule(play, monkeypatch):
    player = play(BLOCK)
    paste(player, monkeypatch, "x = 3, y = 1, rule = B36/S23\r\n3o!")
    player.click_on("Use its rule")
    player.draw((1, 0))
    assert (player.cells, player.game.world.rule) == (as_dict(BLINKER) | as_dict(BLOCK), parse_rule("HighLife"))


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


@pytest.mark.parametrize("places_first", [False, True])
def test_dying_cells_are_kept_whether_placing_or_the_rule_comes_first(play, monkeypatch, places_first):
    player = play(BLOCK)
    paste(player, monkeypatch, SHIP_TEXT)
    if places_first:
        player.draw((1, 1))
        assert player.cells == as_dict(BLOCK)
    player.click_on("Use its rule")
    if not places_first:
        player.draw((1, 1))
    assert (player.cells, player.game.world.rule) == (as_dict(SHIP.cells) | as_dict(BLOCK), SHIP.rule)


def test_a_stamp_keeps_its_dying_cells_through_a_phase_and_a_new_world(play, monkeypatch):
    player = play(BLOCK)
    paste(player, monkeypatch, SHIP_TEXT)
    player.press("PageDown", "Ctrl+N")
    player.draw((1, 1))
    assert (player.game.world.extract().shape, player.game.world.rule) == (SHIP.cells.shape, SHIP.rule)  # at period 1


@pytest.mark.parametrize(
    ("before", "text", "after"),
    [
        ("Life", SHIP_TEXT, "Star Wars"),
        ("Life:T30,30", SHIP_TEXT, "Star Wars:T30,30"),
        ("HighLife", "x = 3, y = 1, rule = B3/S23:T8,8\n3o!", "Life:T8,8"),
        ("HighLife", ".O.\n..O\nOOO", "HighLife"),
        ("HighLife", "x = 3, y = 1, rule = B3/S23\n3o!", "Life"),
    ],
)
def test_an_empty_world_takes_the_rule_that_a_paste_states(play, monkeypatch, before, text, after):
    player = play(rule=parse_rule(before))
    paste(player, monkeypatch, text)
    player.draw((0, 0))
    assert player.game.world.rule == parse_rule(after)
    assert player.game.world.extract().shape == read_pattern(text.encode(), "it").cells.shape


def test_a_hexagonal_paste_turns_on_its_own_lattice(play, monkeypatch):
    player = play(BLOCK)
    paste(player, monkeypatch, "x = 3, y = 1, rule = B2/S34H\n3o!")
    player.press("R")
    player.click_on("Use its rule")
    player.draw((1, 1))
    assert player.cells == as_dict(picture("#.. .#. ..#")) | as_dict(BLOCK)


def test_a_stamp_says_what_an_edge_cut_off(play, monkeypatch):
    player = play(rule=parse_rule("Life:P8,8"))
    paste(player, monkeypatch, "3o!")
    player.draw((3, 0))
    assert "cut off 1 cell" in player.toasts


def test_a_paste_shows_its_notice(play, monkeypatch):
    player = play()
    paste(player, monkeypatch, "x = 3, y = 5\n3o$")
    assert "may be cut off" in player.toasts


def drop(player, _, path):
    player.post(pygame.DROPFILE, file=str(path))
    player.frames()
    player.settle()


def paste_path(player, monkeypatch, path):
    paste(player, monkeypatch, f'"{path}"')


def paste_link(player, monkeypatch, path):
    paste(player, monkeypatch, path.as_uri() + "\r\n")


def choose(player, monkeypatch, path):
    monkeypatch.chdir(path.parent)
    player.press("Ctrl+O")
    player.settle()
    player.press("Enter")
    player.settle()


def type_path(player, _, path):
    player.press("Ctrl+O")
    player.type(str(path))
    player.press("Enter")
    player.settle()


WAYS_IN = pytest.mark.parametrize("bring", [drop, paste_path, paste_link, choose, type_path])


def zip_of(folder, members):
    with zipfile.ZipFile(folder / "my ships.zip", "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return folder / "my ships.zip"


def arrived(player):
    """The cells in the world, once any in hand are put down."""
    if player.game.tool.name == "stamp":
        player.draw((1, 0))
    return player.cells


@WAYS_IN
def test_a_zip_of_one_pattern_opens(play, monkeypatch, tmp_path, bring):
    player = play()
    bring(player, monkeypatch, zip_of(tmp_path, {"readme.txt": "Hello", "in/a.rle": "3o!"}))
    assert arrived(player) == as_dict(BLINKER) and not player.game.cards


@WAYS_IN
def test_a_zip_of_several_is_browsed(play, monkeypatch, tmp_path, bring):
    player = play()
    bring(player, monkeypatch, zip_of(tmp_path, {"in/p10.rle": "3o!", "p9.rle": "o!"}))
    player.frames()
    player.settle()
    player.press("Right", "Enter")
    player.settle()
    assert (player.cells, player.game.cards, last_folder()) == (as_dict(BLINKER), [], tmp_path)


@WAYS_IN
def test_a_damaged_zip_says_so(play, monkeypatch, tmp_path, bring):
    path = zip_of(tmp_path, {"a.rle": "3o!", "b.rle": "o!"})
    path.write_bytes(path.read_bytes()[:50])
    player = play(BLOCK)
    bring(player, monkeypatch, path)
    assert "damaged" in player.toasts and player.cells == as_dict(BLOCK)


def test_a_zip_is_no_place_to_save(tmp_path):
    zip_of(tmp_path, {"a.rle": "3o!", "b.rle": "o!"})
    assert list_folder(tmp_path, to_open=False) == []


@WAYS_IN
def test_an_image_opens(play, monkeypatch, tmp_path, bring):
    image = Image.new("1", (9, 9), "white")
    image.paste("black", (3, 4, 6, 5))
    image.save(tmp_path / "bar.png")
    player = play()
    bring(player, monkeypatch, tmp_path / "bar.png")
    assert arrived(player) and player.game.world.extract().shape == BLINKER.shape


@pytest.mark.parametrize("dropped", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "```\nx = 3, y = 3\nbo$2bo$3o!\n```",
        "> .O.\n> ..O\n> OOO",
        "0,1,0\n0,0,1\n1,1,1",
        "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
        "░█░\n░░█\n███",
        "(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)",
    ],
)
def test_text_of_any_kind_becomes_a_stamp(play, monkeypatch, text, dropped):
    player = play()
    if dropped:
        for line in text.splitlines():
            player.post(pygame.DROPTEXT, text=line)
        player.frames()
        player.settle()
    else:
        paste(player, monkeypatch, text)
    player.draw((1, 1))
    assert player.cells == as_dict(picture(".#. ..# ###"))


def test_an_apgcode_is_pasted(play, monkeypatch):
    player = play()
    paste(player, monkeypatch, "xs4_33\n")
    player.draw((21, 21))
    assert player.cells == as_dict(BLOCK)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' file names are always Unicode")
def test_a_dropped_file_whose_name_is_not_utf_8_opens(play, tmp_path):
    player, name = play(), os.fsencode(tmp_path) + b"/caf\xe9.rle"
    Path(os.fsdecode(name)).write_text("3o!")
    sdl = ctypes.CDLL(pygame.base.__file__)  # a posted event would skip pygame's decoding of the name
    sdl.SDL_strdup.restype = ctypes.c_void_p
    sdl.SDL_PushEvent(struct.pack("IIP", pygame.DROPFILE, 0, sdl.SDL_strdup(name)).ljust(56, b"\0"))
    player.frames()
    player.settle()
    assert player.game.world.population == 3
