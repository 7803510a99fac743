from pathlib import Path

import pytest

from engine.formats import load_pattern
from game import library
from game.features.browser.folders import list_folder
from game.features.browser.items import library_item, recent_item
from game.features.common.thumbnails import Reel
from game.storage.worlds import Saved, State
from tests.oracle import as_dict, picture

BLOCK = picture("## ##", 20, 20)


@pytest.mark.parametrize("size", [(800, 600), (3840, 2160)])
def test_search_and_open(play, size):
    player = play(BLOCK, size=size)
    player.press("Tab")
    player.type("pulsar")
    player.click_on("Open")
    player.settle()
    about, pace = player.game.history.timeline.about, player.game.pace
    assert (about.name, pace.speed, pace.playing) == ("Pulsar", library.lookup("pulsar").speed, True)
    assert not player.game.cards


def test_a_ship_is_picked_up_and_dropped_into_the_world(play):
    player = play(BLOCK)
    player.press("Tab")
    player.click_on("Stamp")
    player.settle()
    player.draw((1, 1))
    assert player.cells == as_dict(BLOCK) | as_dict(load_pattern(library.lookup("glider").path).cells)


def test_a_cleared_world_comes_back_from_recent(play):
    player = play(BLOCK, generation=5)
    player.press("Delete", "Tab")
    player.click_on("Recent")
    player.settle()
    player.press("Enter")
    player.settle()
    assert (player.cells, player.game.world.generation) == (as_dict(BLOCK), 5)


def test_folders_are_walked_by_keys_and_by_a_typed_path(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "ships").mkdir()
    for name, text in {"p10.rle": "3o!", "p9.RLE": "?", ".hidden.rle": "o!", "odd.name": "2o!"}.items():
        (folder / name).write_text(text)
    assert [each.path.name for each in list_folder(folder)] == ["p9.RLE", "p10.rle"]
    player = play()
    for key in ("Ctrl+O", "Enter", "Enter", "Right", "Enter"):  # the first file is broken, and the browser stays
        player.press(key)
        player.settle()
    assert player.cells == as_dict(picture("###"))
    player.press("Ctrl+O")
    player.type(str(folder / "odd.name"))
    player.press("Enter")
    player.settle()
    assert player.cells == as_dict(picture("##"))


@pytest.mark.parametrize("name", ["glider", "lightweight spaceship", "pulsar"])
def test_a_thumbnail_keeps_a_repeating_pattern_in_the_picture(name):
    reel = Reel(library_item(library.lookup(name)).subject)
    reel.world.step(1001)
    assert reel.repeats
    assert reel.camera((150, 108)).visible.overlap(reel.world.bounds) == reel.world.bounds


def test_a_world_of_one_cell_is_captioned_in_the_singular():
    state = State("", "B3/S23", 1, True, ("0", "0", 8.0), "30", False)
    assert recent_item(Saved(Path("world.zip"), 10**9, 100, state)).caption.endswith(" · 1 cell")
