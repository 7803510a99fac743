import os
import zipfile

from engine.errors import GlowlifeError
from engine.pattern import Pattern
from engine.rules import parse_rule
from engine.tree import Tree
from game.storage import worlds
from game.storage.worlds import Slot, State, prune, saved_worlds
from tests.oracle import picture

GLIDER = Pattern(picture(".#. ..# ###", 10**40, -3), parse_rule("B36/S23"), 10**30, "Mine")


def save(name="", edited=True, pattern=GLIDER, release=True):
    slot = Slot()
    slot.save(pattern, State(name, str(pattern.rule), 5, edited, ("1/3", "0", 8.0), "inf", True))
    if release:
        slot.release()
    return slot


def test_cells_and_trees_come_back():
    save()
    save(pattern=Pattern(Tree.from_cells(GLIDER.cells), GLIDER.rule, GLIDER.generation, "Mine"))
    assert [saved.load() for saved in saved_worlds()] == [GLIDER, GLIDER]


def test_format_1_stays_readable():
    worlds.folder().mkdir(parents=True)
    with zipfile.ZipFile(worlds.folder() / "old.zip", "w") as archive:
        archive.writestr("world.rle", "x = 3, y = 1, rule = B3/S23\n3o!\n")
        archive.writestr(
            "state.json",
            '{"format": 1, "name": "Old", "rule": "B3/S23", "population": 3, "edited": true,'
            ' "camera": ["1/2", "0", 8.0], "speed": "30", "playing": false}',
        )
    (saved,) = saved_worlds()
    assert (saved.state.name, saved.load().cells) == ("Old", picture("###"))


def test_no_damaged_byte_gives_a_wrong_world_or_a_traceback():
    path = save().path
    good = path.read_bytes()
    for at in range(len(good)):
        for data in good[:at], good[:at] + bytes([good[at] ^ 0x55]) + good[at + 1 :]:
            path.write_bytes(data)
            messages = []
            try:
                loaded = [saved.load() for saved in saved_worlds(messages)]
            except GlowlifeError as error:
                loaded, messages = [], [str(error)]
            assert loaded == [GLIDER] or ("damaged" in messages[0] and not path.exists())


def test_pruning_spares_drawings_and_worlds_in_play(monkeypatch):
    monkeypatch.setattr(worlds, "MOST_WATCHED", 1)
    slots = [save("drawing"), save("in play", False, release=False), *(save(name, False) for name in "abc")]
    for age, slot in enumerate(slots):
        os.utime(slot.path, (age, age))
    prune()
    assert [saved.state.name for saved in saved_worlds()] == ["c", "b", "in play", "drawing"]
