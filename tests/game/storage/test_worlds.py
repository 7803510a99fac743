import os
import random
from dataclasses import replace

import pytest

from engine.edits import Edit
from engine.errors import GlowlifeError
from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules import parse_rule
from engine.world import World
from game.library.sources import open_pattern, soup
from game.play.history.history import History
from game.play.history.stored import history_of, prepare_past
from game.storage import worlds
from game.storage.world_file import State
from game.storage.worlds import Slot, prune, saved_worlds
from tests.oracle import picture

GLIDER = Pattern(picture(".#. ..# ###", 10**40, -3), parse_rule("B36/S23"), 10**30, "Mine", "Me", ("caf\udce9",))
GLIDER = replace(GLIDER, script="[[ ZOOM 4 ]]")


def started(pattern=GLIDER, engine="auto"):
    return History.starting(World.of(pattern, engine), pattern)


def save(history, name="", edited=True, slot=None, release=True):
    slot = slot or Slot()
    slot.save(State(name, "B3/S23", 5, edited, ("1/3", "0", 8.0), "inf", True), prepare_past(history)())
    if release:
        slot.release()
    return slot


def present_of(saved):
    past = saved.load()
    return past.present.pattern(past.about)


def seen(history):
    history.advance(history.generation)
    world, timeline = history.world, history.timeline
    return world.generation, world.rule, world.extract(), timeline.end, history.can_undo, history.can_redo


@pytest.mark.parametrize("engine", ["chunks", "hashlife"])
def test_a_world_comes_back_from_either_engine(engine):
    save(started(engine=engine))
    assert present_of(saved_worlds()[0]) == GLIDER


def test_a_world_too_large_to_list_comes_back():
    history = started(open_pattern("Gosper glider gun"), "hashlife")
    history.advance(10**30)
    save(history)
    world = history_of(saved_worlds()[0].load()).world
    corner = Rect(history.world.bounds.right - 50, history.world.bounds.bottom - 50, 50, 50)
    assert (world.population, world.bounds) == (history.world.population, history.world.bounds)
    assert world.extract(corner) == history.world.extract(corner)


@pytest.mark.parametrize("seed", range(8))
def test_a_history_that_is_saved_at_every_turn_goes_on_as_one_that_never_is(seed):
    choose = random.Random(seed)
    pattern = Pattern(soup(12, 12, seed=seed), generation=seed)
    engine = ["chunks", "hashlife"][seed % 2]
    kept, reloaded, slot = started(pattern, engine), started(pattern, engine), Slot()
    for turn in range(40):
        now = kept.generation
        cells = soup(5, 5, seed=turn).moved(choose.randint(-70, 70), choose.randint(-9, 9))
        rule = parse_rule(choose.choice(["Life", "Star Wars", "B03/S23", "Life:T30,20"]))
        edits = [Edit(now, cells), Edit(now, cells, "erase"), Edit(now, clears=Rect(0, 0, 6, 6)), Edit(now, rule=rule)]
        moves = [("edit", choose.choice(edits)), ("seek", now + choose.randint(-9, 12)), ("undo",), ("redo",)]
        method, *arguments = choose.choices(moves, [3, 3, 2, 1])[0]
        for history in kept, reloaded:
            getattr(history, method)(*arguments)
        assert seen(reloaded) == seen(kept)
        save(reloaded, slot=slot)
        reloaded = history_of(saved_worlds()[0].load())
        assert seen(reloaded) == seen(kept)


def test_no_damaged_byte_gives_a_wrong_world_or_a_traceback():
    history = started()
    history.edit(Edit(GLIDER.generation, GLIDER.cells))
    path = save(history).path
    good = path.read_bytes()
    for at in range(len(good)):
        for data in good[:at], good[:at] + bytes([good[at] ^ 0x55]) + good[at + 1 :]:
            path.write_bytes(data)
            messages = []
            try:
                loaded = [present_of(saved) for saved in saved_worlds(messages)]
            except GlowlifeError as error:
                loaded, messages = [], [str(error)]
            assert loaded == [GLIDER] or ("damaged" in messages[0] and not path.exists())
            for aside in path.parent.glob("*.damaged-*"):
                aside.unlink()


def test_a_file_that_another_game_has_written_since_is_left_alone():
    ours = save(started(), "ours")
    os.utime(save(started(), "theirs", slot=Slot(saved_worlds()[0])).path, (1, 1))
    save(started(), "ours again", slot=ours)
    assert [saved.state.name for saved in saved_worlds()] == ["ours again", "theirs"]


def test_pruning_spares_drawings_and_worlds_in_play(monkeypatch):
    monkeypatch.setattr(worlds, "MOST_WATCHED", 1)
    history = started()
    slots = [save(history, "drawing"), save(history, "in play", False, release=False)]
    slots += [save(history, name, False) for name in "abc"]
    for age, slot in enumerate(slots):
        os.utime(slot.path, (age, age))
    prune()
    assert [saved.state.name for saved in saved_worlds()] == ["c", "b", "in play", "drawing"]
