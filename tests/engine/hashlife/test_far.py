"""Sizes that only a tree can hold, and the limits."""

import itertools
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from engine.auto import engines
from engine.auto.policy import EnginePolicy
from engine.cells import Cells
from engine.edits import Edit
from engine.errors import GlowlifeError, MemoryLimitError
from engine.formats import read_pattern
from engine.hashlife import stepper
from engine.rect import Rect
from engine.rules import parse_rule
from engine.tree import Tree
from engine.tree.tree import TooManyCellsError
from engine.warming import Compiling, warm_hashlife
from engine.world import World
from tests.oracle import picture

GLIDER = picture(".#. ..# ###")
SOUP = Cells.from_array(np.random.default_rng(1).random((256, 256)) < 0.5)
REPLICATOR = parse_rule("B1357/S1357")


@pytest.fixture(autouse=True)
def warm():
    warm_hashlife()


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The engines' clock moves on by 0.1 ms whenever it is read, however busy the machine is."""
    now = itertools.count(0, 0.0001).__next__
    for module in ("auto.engines", "chunks.stepper", "hashlife.stepper", "hashlife.step_size"):
        monkeypatch.setattr(f"engine.{module}.time", SimpleNamespace(perf_counter=now))
    return now


@pytest.fixture
def cold(monkeypatch):
    """As if HashLife were only in the cache. It lists the attempts to get it ready."""
    attempts = []
    monkeypatch.setattr(engines, "hashlife_is_ready", lambda: False)
    monkeypatch.setattr(engines, "seconds_to_warm_hashlife", lambda: 0.1)
    for name in ("warm_hashlife", "_begin_warming"):
        monkeypatch.setattr(engines, name, lambda: attempts.append(True))
    return attempts


@pytest.mark.parametrize("generations", [10**100, 10**1000])
def test_a_glider_is_in_the_right_place(generations):
    world = World(GLIDER)
    world.step(generations)
    assert world.extract() == GLIDER.moved(generations // 4, generations // 4)
    assert world.raster(world.bounds).sum() == 5


def test_a_population_past_any_float_is_exact():
    world = World(picture("#"), REPLICATOR)
    world.step(int("01" * 400, 2))
    assert world.population == 8**400  # each lone binary digit of the generation makes eight copies


def test_what_cannot_be_listed_is_refused_but_can_be_cut_and_kept():
    world = World(picture("#"), REPLICATOR)
    world.step(int("01" * 30, 2))
    with pytest.raises(TooManyCellsError, match=r"\.mc"):
        world.extract()
    with pytest.raises(TooManyCellsError):
        world.apply(Edit(world.generation, rule=parse_rule("Life:P0,2000000000")))
    east = Rect(1, -(2**70), 2**70, 2**71)
    kept = world.contents(east).population
    world.apply(Edit(world.generation, clears=east))
    assert world.rule == REPLICATOR
    assert 0 < kept < world.population == 8**30 - kept


@pytest.mark.parametrize("engine", ["auto", "chunks"])
def test_an_edit_beyond_the_chunks_moves_the_world(engine):
    world = World(GLIDER, engine=engine)
    world.apply(Edit(0, GLIDER.moved(10**30, 0)))
    world.step(40)
    assert (world.engine, world.bounds) == ("hashlife", Rect(10, 10, 10**30 + 3, 3))


def test_a_world_that_outgrows_the_limit_stops_intact():
    rule = parse_rule("Seeds")
    world, wanted = World(SOUP, rule, engine="hashlife", memory_limit=2**20), World(SOUP, rule, engine="chunks")
    with pytest.raises(MemoryLimitError, match="1 MB"):
        world.step(10**6)
    wanted.advance(world.generation)
    assert world.generation > 0
    assert world.extract() == wanted.extract()


def test_the_world_has_an_end():
    with pytest.raises(GlowlifeError, match="the world ends"):
        World(GLIDER, engine="hashlife").apply(Edit(0, GLIDER.moved(2**5000, 0)))


def test_ctrl_c_in_mid_step_loses_nothing(monkeypatch):
    world, wanted, calls, evolve = World(SOUP, engine="hashlife"), World(SOUP, engine="chunks"), [], stepper.evolve

    def interrupted(*arguments):
        calls.append(evolve(*arguments))
        if len(calls) == 12:
            raise KeyboardInterrupt
        return calls[-1]

    monkeypatch.setattr(stepper, "evolve", interrupted)
    with pytest.raises(KeyboardInterrupt):
        world.advance(4096)
    world.advance(4096)
    wanted.advance(4096)
    assert world.extract() == wanted.extract()


def test_a_snapshot_outlives_its_engine():
    world = World(SOUP, engine="hashlife")
    world.step(100)
    snapshot, cells = world.snapshot(), world.extract()
    world.apply(Edit(100, rule=parse_rule("Star Wars")))
    engines._wait_for_jobs()
    world.restore(snapshot)
    assert (world.generation, world.extract()) == (100, cells)


def test_an_edit_during_a_move_on_another_thread_is_kept(monkeypatch, clock):
    edited, load = threading.Event(), stepper.HashLifeStepper.load

    def held_up(*arguments):
        assert edited.wait(60)
        return load(*arguments)

    monkeypatch.setattr(engines, "_MOVES_AT_ONCE", 0)
    monkeypatch.setattr(stepper.HashLifeStepper, "load", held_up)
    world, wanted = World(SOUP), World(SOUP, engine="chunks")
    for _ in range(100):
        world.advance(10**9, clock())
    assert world._engines._move.running
    edit = Edit(world.generation, GLIDER.moved(-50, -50))
    for each in world, wanted:
        each.apply(edit)
        edited.set()
        assert each.advance(edit.generation + 3000, clock() + 60)
    assert world.extract() == wanted.extract()


def test_running_on_and_on_accelerates(monkeypatch, clock):
    monkeypatch.setattr("engine.hashlife.step_size._DOUBLES_EVERY", 0)
    world = World(GLIDER)
    for _ in range(3000):  # at which pace the chunk engine would not reach 10^10
        world.advance(None, clock() + 0.005)
        if world.generation > 10**30:
            break
    assert world.generation > 10**30


def test_a_short_run_of_a_small_macrocell_file_loads_no_hashlife(cold):
    world = World(read_pattern(b"[M2]\n.*$..*$***$\n4 1 0 0 0\n", "a.mc").cells)
    world.step(1000)
    assert (world.population, cold) == (5, [])


@pytest.mark.parametrize(("compiling", "begins"), [(Compiling.IF_FASTER, True), (Compiling.IF_REQUIRED, False)])
def test_a_long_run_compiles_hashlife_only_if_its_world_may(compiling, begins, cold, clock):
    world = World.at(World(SOUP, compiling=compiling).snapshot())
    for _ in range(20):
        world.advance(10**12, clock())
    assert (world.engine, bool(cold)) == ("chunks", begins)


def test_a_repetitive_tree_stays_one_however_short_its_steps(monkeypatch):
    monkeypatch.setattr(EnginePolicy, "wants_chunks", lambda *_: True)
    fleet = Cells.from_array(np.tile(GLIDER.to_array(Rect(0, 0, 32, 32)), (80, 80)))
    worlds = World(Tree.from_cells(fleet)), World(Tree.from_cells(SOUP))
    for world in worlds:
        world.step(1)
    assert [world.engine for world in worlds] == ["hashlife", "chunks"]


def test_a_series_of_near_targets_gets_a_trial_too(clock):
    world = World(GLIDER)
    for _ in range(10**5):
        if world.leaps:
            break
        world.advance(world.generation + 100, clock() + 1)
    assert world.engine == "hashlife"
