"""The catalogue, and every figure that it states. The figures are checked by running, without `identify`."""

import math
import re
from dataclasses import replace

import pytest

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.folders import PATTERNS
from engine.formats import load_pattern, to_rle
from engine.rules import LIFE, parse_rule
from engine.world import World
from game import library
from tests.oracle import as_dict, golly_run
from tests.programs import needs

WHOLE = ("still life", "oscillator", "spaceship")  # kinds that repeat with nothing left over
NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
WARM_UP = 3000  # generations in which the wake near an engine falls into step
MARGIN = 50
BUILT_BY = 1000  # the generation by which every synthesis is done
FLIGHT = 6060  # generations: a multiple of the period of all that these methuselahs leave


def each(wanted=lambda entry: True):
    return pytest.mark.parametrize("entry", [*filter(wanted, library.entries())], ids=lambda entry: entry.path.stem)


def world_of(entry):
    pattern = load_pattern(entry.path)
    return World(pattern.cells, pattern.rule, engine="chunks")


def moves_at_its_velocity(entry):
    """Every move in one period that fits the stated velocity."""
    if not entry.velocity:
        return {(0, 0)}
    parts = re.fullmatch(r"(?:\((\d+),(\d+)\)|(\d*))c(?:/(\d+))? (orthogonal|diagonal|oblique)", entry.velocity)
    major, over = int(parts[1] or parts[3] or 1), int(parts[4] or 1)
    minor = {"orthogonal": 0, "diagonal": major, "oblique": int(parts[2] or 0)}[parts[5]]
    assert entry.period % over == 0
    a, b = (part * entry.period // over for part in (major, minor))
    return {(x * i, y * j) for x, y in ((a, b), (b, a)) for i in (1, -1) for j in (1, -1)}


def repeats_whole(entry, start=0):
    """Whether its shape first returns after the stated period, moved as stated."""
    world = world_of(entry)
    world.step(start)
    first = world.extract()
    for generation in range(1, entry.period + 1):
        world.step()
        if world.population == first.population and (later := world.extract()).shape == first.shape:
            return generation == entry.period and (later.x - first.x, later.y - first.y) == entry.displacement
    return False


def engine_repeats(entry):
    """Whether a window that rides with a gun or a puffer shows the stated period, and no shorter one."""
    world, period = world_of(entry), entry.period
    window, start = world.bounds.grown(MARGIN), WARM_UP // period * period
    world.advance(start)
    warm = world.snapshot()

    def seen(generation, dx, dy):
        world.restore(warm)
        world.advance(generation)
        x, y = dx * generation // period, dy * generation // period
        return world.extract(window.moved(x, y)).moved(-x, -y)

    def rides(dx, dy):
        first = seen(start, dx, dy)
        parts = (n for n in range(2, period + 1) if math.gcd(period, dx, dy) % n == 0)
        return (
            first
            and first == seen(start + period, dx, dy) == seen(start + 7 * period, dx, dy)
            and all(first != seen(start + period // n, dx, dy) for n in parts)
            and not (entry.velocity and is_wake(first, dx, dy))
        )

    def is_wake(first, dx, dy):
        """A window that lags behind the engine sees the same again a period's travel further on."""
        world.restore(warm)
        x, y = (part * (start // period + 1) for part in (dx, dy))
        return first == world.extract(window.moved(x, y)).moved(-x, -y)

    return rides(*entry.displacement)


def keeps_its_period(entry):
    if entry.displacement not in moves_at_its_velocity(entry):
        return False
    return repeats_whole(entry) or (entry.kind not in WHOLE and engine_repeats(entry))


def has_settled(entry, generation):
    """Whether nothing is left but ash that repeats, and ships that fly off without touching it."""
    world = world_of(entry)
    world.advance(generation)
    now = set(world.extract())
    world.step(FLIGHT)
    later = set(world.extract())
    ash, ships = World(Cells.of(now & later), engine="chunks"), World(Cells.of(now - later), engine="chunks")
    for part in ash, ships:
        part.step(FLIGHT)
    return len(now) == len(later) and (set(ash.extract()), set(ships.extract())) == (now & later, later - now)


def settles_on_time(entry):
    return has_settled(entry, entry.lifespan) and not has_settled(entry, entry.lifespan - 1)


@each(lambda entry: entry.period)
def test_period_and_velocity(entry):
    assert keeps_its_period(entry)


@each(lambda entry: entry.lifespan)
def test_lifespan(entry):
    assert settles_on_time(entry)


@pytest.mark.parametrize(
    ("name", "mistake"),
    [
        ("pulsar", {"period": 6}),
        ("glider", {"velocity": "c/4 orthogonal"}),
        ("glider", {"velocity": ""}),
        ("glider", {"displacement": (-1, 1)}),
        ("pufferfish", {"displacement": (-6, 0)}),
        ("Gosper glider gun", {"period": 60}),
        ("Gosper glider gun", {"period": 15}),
        ("pufferfish", {"period": 24, "displacement": (12, 0)}),
        ("pufferfish", {"period": 18, "velocity": "c/3 orthogonal", "displacement": (6, 0)}),
        ("acorn", {"lifespan": 5205}),
        ("acorn", {"lifespan": 5207}),
    ],
)
def test_a_wrong_figure_would_be_caught(name, mistake):
    entry = replace(library.lookup(name), **mistake)
    assert not (settles_on_time if entry.lifespan else keeps_its_period)(entry)


@each(lambda entry: entry.kind in ("gun", "puffer", "rake", "breeder", "spacefiller", "growth"))
def test_what_should_grow_does(entry):
    world, lap = world_of(entry), 8 * (entry.period or 60)
    world.step(WARM_UP if entry.kind == "gun" else lap)
    before = world.population
    world.step(lap)
    assert world.population > before


@pytest.mark.parametrize("name", ["diehard", "vanishing act"])
def test_those_said_to_vanish_do(name):
    world = world_of(entry := library.lookup(name))
    world.step(entry.lifespan)
    assert world.population == 0


@each(lambda entry: re.search(r"\bp\d+\b", entry.name.lower()))
def test_a_period_in_a_name_is_true(entry):
    period = int(re.search(r"\bp(\d+)", entry.name.lower())[1])
    if entry.kind == "synthesis":
        assert repeats_whole(replace(entry, period=period), start=BUILT_BY)
    else:
        assert entry.period == period


@pytest.mark.parametrize("name", ["LWSS", "HWSS", "loafer", "pentadecathlon", "harbor"])
def test_a_synthesis_makes_what_it_says(name):
    world, product = world_of(library.lookup(f"{name} synthesis")), library.lookup(name)
    world.step(BUILT_BY)
    wanted, shapes = load_pattern(product.path).cells, set()
    for _ in range(4):
        shapes |= {(wanted := wanted.turned()).shape, wanted.flipped_x().shape}
    for _ in range(product.period):
        world.step()
        if world.extract().shape in shapes:
            return
    pytest.fail(f"no {name}")


@needs("bgolly")
@each(lambda entry: not entry.in_life)
def test_other_rules_play_as_in_golly(entry):
    world = world_of(entry)
    expected = golly_run(as_dict(world.extract()), 24, parse_rule(entry.rule))
    world.step(24)
    assert as_dict(world.extract().at(0, 0)) == expected


@each()
def test_each_file_is_complete(entry):
    pattern = load_pattern(entry.path)
    assert to_rle(pattern) == entry.path.read_text(encoding="utf-8")
    assert (pattern.name, pattern.rule) == (entry.name, parse_rule(entry.rule))
    assert (pattern.rule == LIFE) == entry.in_life
    assert entry.source and 1 <= len(re.findall(r"\.( |$)", entry.description)) <= 2
    assert entry.period or not (entry.velocity or entry.kind in (*WHOLE, "gun", "puffer"))
    assert bool(entry.velocity) == any(entry.displacement)
    assert entry.velocity or entry.kind not in ("spaceship", "puffer")
    assert entry.lifespan or not (entry.kind == "methuselah" and entry.in_life)
    assert all(library.find(spelling) == entry for spelling in entry.spellings)


@each()
def test_a_description_leaves_timings_to_the_facts_and_counts_rightly(entry):
    assert not re.search(r"\d|generations|speed of light", entry.description)
    if count := re.match(rf"({'|'.join(NUMBERS)}) (cell|glider)s?\b", entry.description.lower()):
        cells_each = 5 if count[2] == "glider" else 1
        assert world_of(entry).population == (NUMBERS.index(count[1]) + 1) * cells_each


def test_the_library_has_every_kind_and_every_family_of_rule():
    entries = library.entries()
    assert {entry.path for entry in entries} == set(PATTERNS.rglob("*.rle"))
    assert {entry.kind for entry in entries} == set(library.KINDS)
    rules = [parse_rule(entry.rule) for entry in entries]
    assert sum(entry.in_life for entry in entries) >= 150
    assert sum(rule.states > 2 for rule in rules) >= 12
    assert {rule.neighbourhood for rule in rules} == {"", "H", "V"}
    assert any(rule.alternates for rule in rules)
    assert any("-" in entry.rule for entry in entries)


def test_a_kind_is_in_order_of_rank():
    ships = [entry for entry in library.entries() if entry.kind == "spaceship"]
    assert [entry.name for entry in ships[:2]] == ["Glider", "Copperhead"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("breeder", "Gosper's breeder"),
        ("LIDKA", "Lidka"),
        ("koks_galaxy", "Kok's galaxy"),
        ("r pentomino", "R-pentomino"),
    ],
)
def test_names_are_found_however_they_are_typed(typed, name):
    assert library.lookup(typed).name == name


def test_a_mistyped_name_suggests_the_nearest():
    with pytest.raises(GlowlifeError, match="did you mean 'Pentadecathlon'"):
        library.lookup("pentadecathalon")
