import re

import numpy as np
import pytest

from engine.analysis import identify
from engine.analysis.periods import velocity_text
from engine.analysis.settling import Forecast
from engine.cells import EMPTY, Cells
from engine.rules import LIFE, Topology, parse_rule
from engine.world import World
from tests.lexicon import lexicon, needs_lexicon
from tests.oracle import FAMILIES, as_dict, naive_run, picture, random_cells, random_rule

GLIDER, BLOCK, R_PENTOMINO = picture(".#. ..# ###"), picture("## ##"), picture(".## ##. .#.")
ROUNDS = 10
SOUP_RULES = """B3/S23 B36/S23 B3/S23:T40,30 B3/S23:T0,24 B3/S23:P60,0 B3/S2-i34q 23/3/3 B2/S34H B3678/S34678
B0123478/S01234678 B017/S01"""
# The Lexicon's pictures of these show only a part, a glider on its way in, or a snake that doubles the period.
NOT_ALONE = {"buckaroo", "eater5", "natural Heisenburp", "PPS", "Simkin glider gun"}
PATIENT = 60  # seconds: no verdict here may hang on the machine's speed


def until(generation):
    """A budget that is the same on every machine."""
    return {"seconds": PATIENT, "keep_going": lambda reached: reached < generation}


def summary(cells, rule=LIFE, **options):
    identity = identify(cells, rule, **({"seconds": PATIENT} | options))
    return identity.kind, identity.period, identity.displacement, identity.settles_at


def test_the_simple_kinds():
    assert summary(BLOCK) == ("still life", 1, (0, 0), 0)
    assert summary(picture("###")) == ("oscillator", 2, (0, 0), 0)
    assert summary(GLIDER.moved(10**30, -(10**40))) == ("spaceship", 4, (1, 1), 0)
    assert summary(GLIDER.flipped_x()) == ("spaceship", 4, (-1, 1), 0)
    assert summary(picture("......#. ##...... .#...###")) == ("dies", None, None, 130)
    assert summary(EMPTY) == ("dies", None, None, 0)
    assert summary(R_PENTOMINO) == ("methuselah", None, None, 1103)


@pytest.mark.parametrize(
    ("move", "period", "text"),
    [((1, -1), 4, "c/4 diagonal"), ((0, 2), 4, "c/2 orthogonal"), ((-2, 0), 5, "2c/5 orthogonal"),
     ((1, 0), 1, "c orthogonal"), ((1, -2), 6, "(2,1)c/6 oblique")],
)  # fmt: skip
def test_speeds(move, period, text):
    assert velocity_text(move, period) == text


def test_a_long_quiet_is_not_the_end():
    """The glider meets the block as it would from close by, four generations later for each cell further."""
    kind, _, _, near = summary(Cells.union([GLIDER, BLOCK.moved(10, 11)]))
    assert near > 20
    assert summary(Cells.union([GLIDER, BLOCK.moved(5010, 5011)])) == (kind, None, None, near + 20_000)


def test_ships_that_part_are_not_one_ship():
    identity = identify(Cells.union([GLIDER, GLIDER.flipped_x().moved(-20, 0)]), seconds=PATIENT)
    assert (identity.kind, identity.period, str(identity)) == ("unknown", None, "separate objects that never meet")


def test_a_glider_on_a_grid():
    assert summary(GLIDER.moved(0, 0), parse_rule("B3/S23:T9,7"))[:3] == ("spaceship", 4, (1, 1))
    assert summary(GLIDER, parse_rule("B3/S23:P40,40"))[0] == "methuselah"


def test_it_gives_up():
    assert summary(R_PENTOMINO, **until(500)) == ("unknown", None, None, None)
    assert summary(picture("## #."), parse_rule("B2/S"), seconds=0.05)[0] == "unknown"
    assert summary(Cells.of([(0, 0), (2**50, 0)]))[0] == "unknown"


@needs_lexicon
def test_the_lexicons_periods_and_speeds():
    checked = 0
    for name, (words, cells) in lexicon().items():
        stated = re.match(r"\((?:(\d*c/\d+) (orthogonal|diagonal)ly, )?p(\d+)\)", words)
        if not stated or name in NOT_ALONE or re.search("reflector|bumper|bouncer", name):
            continue
        identity = identify(cells, seconds=PATIENT)
        assert identity.period == int(stated[3]), name
        assert identity.velocity == (f"{stated[1]} {stated[2]}" if stated[1] else ""), name
        checked += 1
    assert checked > 250


@needs_lexicon
def test_the_lexicons_lifespans():
    stated = {name: re.match(r"\(stabilizes at time (\d+)\)", words) for name, (words, _) in lexicon().items()}
    lifespans = {name: int(match[1]) for name, match in stated.items() if match}
    assert {"acorn": 5206, "Lidka": 29053}.items() <= lifespans.items()
    assert {name: identify(lexicon()[name][1], seconds=PATIENT).settles_at for name in lifespans} == lifespans


@needs_lexicon
@pytest.mark.parametrize("period", [22, 24, 30, 36, 44, 45, 46, 60, 104, 184, 246])
def test_guns(period):
    assert summary(lexicon()[f"p{period} gun"][1])[:2] == ("gun", period)


@needs_lexicon
@pytest.mark.parametrize("name", ["puffer", "blinker puffer", "space rake", "backrake", "tubstretcher", "blinker ship"])
def test_puffers_and_rakes_are_not_guns(name):
    assert summary(lexicon()[name][1])[0] == "growing"


@needs_lexicon
def test_a_gun_whose_stream_will_hit_something_is_not_a_gun():
    gun = lexicon()["Gosper glider gun"][1]
    world = World(gun)
    world.step(6000)
    x, y, _ = max(world.extract(), key=lambda cell: cell[1])
    assert summary(Cells.union([gun, BLOCK.moved(x, y)]), **until(5000))[0] == "unknown"
    assert summary(gun, parse_rule("B3/S23:T3000,3000"), **until(5000))[0] == "unknown"
    assert summary(Cells.union([gun, BLOCK.moved(x + 100, y)]))[:2] == ("gun", 30)


@pytest.mark.parametrize("family", FAMILIES)
def test_small_grids_against_brute_force(family):
    """A finite world must repeat, and a list of all that it has been says when."""
    random, judged = np.random.default_rng(FAMILIES.index(family)), 0
    for _ in range(ROUNDS):
        rule = random_rule(random, family).on(Topology(*random.integers(4, 10, 2).tolist(), random.random() < 0.5))
        cells = random_cells(random, rule, 4).moved(-2, -2)
        state, seen = as_dict(cells), {}
        while len(seen) < 150 and (key := (frozenset(state.items()), len(seen) % (1 + rule.alternates))) not in seen:
            seen[key], state = len(seen), naive_run(state, 1, rule, len(seen))
        identity = identify(cells, rule, **until(1000))
        if identity.kind == "unknown" or len(seen) == 150:
            continue
        judged += 1
        assert identity.settles_at == seen[key], (rule, list(cells))
        assert (identity.kind == "dies") == (not state)
        if identity.kind in ("still life", "oscillator"):
            assert identity.period == len(seen), (rule, list(cells))
    assert judged >= ROUNDS // 5


@pytest.mark.parametrize("spelling", SOUP_RULES.split())
def test_what_soups_settle_into_is_what_they_go_on_to_do(spelling):
    random, rule, judged = np.random.default_rng(1), parse_rule(spelling), 0
    for _ in range(ROUNDS):
        cells = random_cells(random, rule, 10)
        identity = identify(cells, rule, **until(3000))
        if identity.kind not in ("methuselah", "dies"):
            continue
        judged += 1
        forecast, world = Forecast(identity.objects, identity.examined, rule.topology), World(cells, rule)
        world.step(identity.settles_at - 1)
        if identity.kind == "methuselah" and not identity.objects:  # it repeats as a whole
            before, seen = (world.extract(), world.generation % (1 + rule.alternates)), []
            while len(seen) < 2 or seen[-1] != seen[0]:
                world.step()
                seen.append((world.extract(), world.generation % (1 + rule.alternates)))
                assert len(seen) < 3000
            assert before not in seen
            continue
        assert world.extract() != forecast.cells_at(world.generation)
        for generations in [1] * 20 + [37] * 10 + [3001]:
            world.step(generations)
            assert world.extract() == forecast.cells_at(world.generation), (list(cells), world.generation)
    assert judged
