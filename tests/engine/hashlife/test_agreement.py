"""The two engines, cell for cell, through steps, edits, switches, collections and restores."""

import random
from collections import Counter

import numpy as np
import pytest

from engine.auto.policy import EnginePolicy
from engine.cells import Cells
from engine.edits import Edit
from engine.hashlife.stepper import HashLifeStepper
from engine.rect import Rect
from engine.rules import parse_rule
from engine.warming import warm_hashlife
from engine.world import World
from tests.oracle import FAMILIES, as_dict, golly_run, naive_run, random_cells, random_rule
from tests.programs import needs


def any_rule(family, rng):
    return random_rule(np.random.default_rng(rng.getrandbits(32)), family)


def blob(rule, rng, x=0, y=0, side=40):
    cells = random_cells(np.random.default_rng(rng.getrandbits(32)), rule, rng.randint(2, side))
    return cells.moved(x + rng.randint(-60, 60), y + rng.randint(-60, 60))


def area_near(rng, x, y):
    return Rect(x + rng.randint(-90, 40), y + rng.randint(-90, 40), rng.randint(1, 130), rng.randint(1, 130))


def picture_of(cells, area, shift):
    if not shift:
        return cells.to_array(area)
    picture = np.zeros((area.height, area.width), np.uint8)
    for (x, y), count in Counter((x >> shift, y >> shift) for x, y, _ in cells).items():
        if area.contains(x, y):
            picture[y - area.y, x - area.x] = min(max(256 * count >> 2 * shift, 1), 255)
    return picture


@pytest.fixture
def fickle(monkeypatch):
    """Make `auto` change engine whenever it is asked."""
    warm_hashlife()
    monkeypatch.setattr(EnginePolicy, "wants_hashlife", lambda *_: True)
    monkeypatch.setattr(EnginePolicy, "wants_chunks", lambda *_: True)
    monkeypatch.setattr(EnginePolicy, "stint", lambda _: 1)  # so that each `advance` makes one change


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("seed", range(2))
def test_the_engines_agree(family, seed, fickle):
    rng = random.Random(f"{family}{seed}")
    rule, (x, y) = any_rule(family, rng), rng.choice([(0, 0), (10**30, -(2**70) - 1)])
    cells, start = blob(rule, rng, x, y), rng.randrange(4)
    worlds = chunks, hashlife, auto = [World(cells, rule, start, name) for name in ("chunks", "hashlife", "auto")]
    snapshots, used = [], set()
    for _ in range(14):
        target = chunks.generation + rng.choice([1, 2, 7, 16, 37])
        chunks.advance(target)
        for _ in range(10_000):
            if hashlife.advance(target, deadline=0):  # which has passed
                break
            if rng.random() < 0.05:
                hashlife._engines.current.collect(keep_results=rng.random() < 0.5)
        used.add(auto.engine)
        auto.advance(target)
        used.add(auto.engine)
        action = rng.choice(["add", "erase", "clear", "rule", "snapshot", "restore"])
        edit = {
            "add": Edit(target, blob(rule, rng, x, y)),
            "erase": Edit(target, blob(rule, rng, x, y), "erase"),
            "clear": Edit(target, clears=area_near(rng, x, y)),
            "rule": Edit(target, rule=any_rule(family, rng)),
        }.get(action)
        if edit:
            for world in worlds:
                world.apply(edit)
        elif action == "restore" and snapshots:
            for world, snapshot in zip(worlds, rng.choice(snapshots), strict=True):
                world.restore(snapshot)
        else:
            snapshots.append([world.snapshot() for world in worlds])
        shift = rng.choice([0, 1, 2, 3, 4, 5, 6, 9, 200])
        area, pixels = area_near(rng, x, y), area_near(rng, x >> shift, y >> shift)
        assert np.array_equal(hashlife.raster(pixels, shift), picture_of(chunks.extract(), pixels, shift))
        assert hashlife.contents(area).to_cells() == chunks.contents(area)
        for world in hashlife, auto:
            assert (world.generation, world.rule) == (chunks.generation, chunks.rule)
            assert (world.population, world.bounds) == (chunks.population, chunks.bounds)
            assert (world.extract(), world.extract(area)) == (chunks.extract(), chunks.extract(area))
    assert used == {"chunks", "hashlife"}


@pytest.mark.parametrize("family", FAMILIES)
def test_against_the_naive_oracle(family):
    rng = random.Random(family)
    rule = any_rule(family, rng)
    cells = blob(rule, rng, side=12)
    world = World(cells, rule, 3, "hashlife")
    world.step(21)
    assert as_dict(world.extract()) == naive_run(as_dict(cells), 21, rule, 3)


@needs("bgolly")
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3/S2-i34q", "345/2/4", "B2/S34H", "B017/S01"])
def test_long_runs_against_golly(rule):
    rule = parse_rule(rule)
    cells = Cells.from_array(np.random.default_rng(5).random((24, 24)) < 0.4)
    world = World(cells, rule, engine="hashlife")
    world.step(300)
    assert world.population
    assert as_dict(world.extract().at(0, 0)) == golly_run(as_dict(cells), 300, rule)


@pytest.mark.parametrize(("rule", "generations"), [("B3/S23", 2000), ("345/2/4", 300)])
def test_a_full_store_is_only_slower_even_with_edits_during_its_collections(rule, generations):
    rule, rng = parse_rule(rule), random.Random(1)
    cells = Cells.from_array(np.random.default_rng(1).random((300, 300)) < 0.4)
    tight, chunks = HashLifeStepper(rule, 2**21).load(cells, 0), World(cells, rule, engine="chunks")
    first, edits = tight.freeze(), 0
    for _ in range(100_000):
        if tight.generation == generations:
            break
        tight.advance(generations, deadline=0)
        assert tight.nbytes <= 2**21
        if tight._collection and rng.random() < 0.5:
            edit, edits = Edit(tight.generation, blob(rule, rng, 150, 150)), edits + 1
            tight.put(edit.cells, edit.mode)
            chunks.apply(edit)
    chunks.advance(generations)
    assert tight.generation == generations
    assert min(tight.collections, edits) > 0
    assert tight.extract(None) == chunks.extract()
    assert first.thaw().to_cells() == cells
