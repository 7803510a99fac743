from dataclasses import replace

import numpy as np
import pytest

from engine.cells import Cells
from engine.edits import Edit
from engine.errors import MemoryLimitError
from engine.rect import Rect
from engine.rules import LIFE, PLANE, Topology, parse_rule
from engine.world import World
from tests.oracle import FAMILIES, as_dict, golly_run, naive_run, picture, random_cells, random_rule
from tests.programs import needs

GLIDER = picture(".#. ..# ###")
R_PENTOMINO = picture(".## ##. .#.")


def chunk_world(cells, rule=LIFE, **options):
    return World(cells, rule, engine="chunks", **options)


def soup(side):
    return Cells.from_array(np.random.default_rng(1).random((side, side)) < 0.5)


def random_topology(random):
    sizes = [0, 1, 2, 3, 7, 8, 9, 16, 47, 48, 49, 81, 96, 97, 100, 113]
    return Topology(*random.choice(sizes, 2).tolist(), wraps=random.random() < 0.6) if random.random() < 0.7 else PLANE


def on_grid(cells, rule):
    return {(x, y): state for x, y, state in cells if rule.topology.clip(Rect(x, y, 1, 1))}


def assert_shows(world, cells):
    assert as_dict(world.extract()) == cells
    assert world.population == len(cells)
    assert world.bounds == Rect.around(Rect(x, y, 1, 1) for x, y in cells)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("family", FAMILIES)
def test_random_steps_and_edits_match_the_naive_oracle(family, seed):
    random = np.random.default_rng([seed, FAMILIES.index(family)])
    rule = random_rule(random, family).on(random_topology(random))
    corner = -(rule.topology.width // 2), -(rule.topology.height // 2)
    world, cells = chunk_world(Cells.of([]), rule), {}
    for turn in range(5):
        patch = random_cells(random, rule, 12).moved(*corner).moved(*random.integers(-10, 1, 2).tolist())
        if turn % 2 == 0:
            world.apply(Edit(world.generation, patch))
            cells |= on_grid(patch, rule)
        elif turn == 1:
            world.apply(Edit(world.generation, patch, "erase"))
            cells = {place: state for place, state in cells.items() if place not in as_dict(patch)}
        else:
            world.apply(Edit(world.generation, clears=patch.bounds))
            cells = {place: state for place, state in cells.items() if not patch.bounds.contains(*place)}
        generations = int(random.choice([1, 2, 3, 8, 9, 17]))
        cells = naive_run(cells, generations, rule, world.generation)
        world.step(generations)
        assert_shows(world, cells)


@needs("bgolly")
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("family", FAMILIES)
def test_long_runs_match_golly(family, seed):
    random = np.random.default_rng([seed, FAMILIES.index(family), 1])
    grid = [PLANE, PLANE, Topology(101, 50, wraps=True), Topology(100, 51), Topology(0, 45, wraps=True)][seed]
    rule = random_rule(random, family).on(grid)
    cells, generations = (
        random_cells(random, rule, 40).moved(-20, -20),
        [2001, 5000, 1001, 1001, 301][seed] if family == "life" else 61 + seed,
    )
    world = chunk_world(cells, rule)
    world.step(generations)
    assert as_dict(world.extract().at(0, 0)) == golly_run(as_dict(cells), generations, rule)


@needs("bgolly")
@pytest.mark.parametrize("rule", ["B013568/S01", "B0123478/S34678", "B017/S01:P20,14", "B02/S38:T15,12", "B01/S2H"])
@pytest.mark.parametrize("generations", [6, 7])
def test_the_two_oracles_agree_on_a_background_that_lives(rule, generations):
    rule, cells = parse_rule(rule), as_dict(soup(8).centred())
    naive = Cells.of(naive_run(cells, generations, rule))
    assert naive and as_dict(naive.at(0, 0)) == golly_run(cells, generations, rule)


def test_the_r_pentomino_settles_to_116_cells():
    world = chunk_world(R_PENTOMINO)
    world.step(1103)
    assert world.population == 116


def test_a_large_soup_shared_between_threads():
    world = chunk_world(soup(2048))
    world.step(1000)
    assert world.population == 189_133  # as Golly and lifelib count


def test_a_blinker_that_slept_through_long_passes_wakes_for_a_short_one():
    world = chunk_world(picture("###", 46, 47))
    world.step(10**30)
    world.step(1)
    assert world.extract() == picture("# # #", 47, 46)


def test_passes_cut_short_by_deadlines_and_edits_give_the_same_world():
    steady, hurried = chunk_world(soup(1000)), chunk_world(soup(1000))
    for calls in range(1, 1000):
        if hurried.advance(50, deadline=0):  # which has passed
            break
        if calls == 3:
            edit = Edit(hurried.generation, GLIDER.moved(500, 500), clears=Rect(400, 400, 200, 200))
            hurried.apply(edit)
            steady.apply(edit)
    steady.advance(50)
    assert calls > 8
    assert hurried.extract() == steady.extract()


@pytest.mark.parametrize("far", [2**60, -(2**60)])
def test_cells_far_apart_are_exact(far):
    gliders = Cells.union([GLIDER.moved(far, -far), GLIDER])
    world = chunk_world(gliders)
    world.apply(Edit(0, GLIDER.moved(-far, far)))
    world.step(400)
    assert world.extract() == Cells.union([gliders, GLIDER.moved(-far, far)]).moved(100, 100)


@pytest.mark.parametrize("seed", range(12))
def test_a_change_of_rule_and_a_restore_keep_each_cell_that_the_rule_has(seed):
    random = np.random.default_rng(seed)
    grid, names = random_topology(random), [f"345/2/{states}" for states in random.choice([2, 3, 4, 5, 7, 16, 200], 2)]
    old, new = (replace(parse_rule(name), topology=grid) for name in names)
    world = chunk_world(random_cells(random, old, 70).moved(-30, -41), old)
    world.step(3)
    before, snapshot = as_dict(world.extract()), world.snapshot()
    kept = {place: state for place, state in before.items() if state < new.states}
    assert as_dict(world.extract().with_states_below(new.states)) == kept
    world.apply(Edit(3, rule=new))
    assert_shows(world, kept)
    world.step(4)
    assert_shows(world, naive_run(kept, 4, new))
    world.restore(snapshot)
    world.step(4)
    assert_shows(world, naive_run(before, 4, old))


def test_a_flying_glider_needs_no_more_memory():
    world = chunk_world(GLIDER)
    world.step(1000)
    early = world.nbytes
    world.advance(10**7)
    assert world.extract() == GLIDER.moved(2_500_000, 2_500_000)
    assert world.nbytes == early


def test_memory_is_handed_back_when_a_world_dies_down():
    world = chunk_world(Cells.union([soup(3500), picture("## ##", -9, -9)]))
    world.apply(Edit(0, clears=Rect(0, 0, 3500, 3500)))
    world.step(16)
    assert world.extract() == picture("## ##", -9, -9)
    assert world.nbytes < 10_000


def test_a_world_at_its_memory_limit_stops_intact():
    seeds, start = parse_rule("Seeds"), soup(30)
    world = chunk_world(start, seeds, memory_limit=100_000)
    with pytest.raises(MemoryLimitError):
        world.step(10_000)
    with pytest.raises(MemoryLimitError):
        world.apply(Edit(world.generation, soup(500)))
    roomy = chunk_world(start, seeds)
    roomy.step(world.generation)
    assert world.generation > 50
    assert world.extract() == roomy.extract()


@pytest.mark.parametrize("shift", [0, 1, 2, 3, 4, 5, 7, 61, 63, 64, 200])
@pytest.mark.parametrize(("rule", "far"), [("Life", -(10**20)), ("Fireworks", 2**200), ("Life", 10**30)])
def test_a_raster_shows_states_or_density(rule, far, shift):
    rule = parse_rule(rule)
    cells = random_cells(np.random.default_rng(shift), rule, 150).moved(far - 70, -33)
    cells = Cells.union([cells, Cells.from_array(np.ones((70, 70), bool), cells.x, 120)])
    area = Rect((cells.x + 9 >> shift) - 1, (cells.y + 5 >> shift) - 1, 130, 220)
    totals = np.zeros((area.height, area.width))
    for x, y, state in cells:
        if area.contains(x >> shift, y >> shift):
            totals[(y >> shift) - area.y, (x >> shift) - area.x] += 1 if shift else state
    raster = chunk_world(cells, rule).raster(area, shift)
    assert ((raster > 0) == (totals > 0)).all()
    assert np.abs(raster - totals * (256 / 4**shift if shift else 1)).max() <= (1 if shift else 0)
