"""The chunk engine beside Golly. Seconds, loading excluded, best of three. Soups are half full, with seed 1."""

import time
from statistics import geometric_mean

from engine.formats import load_pattern
from engine.pattern import Pattern
from engine.rules import parse_rule
from engine.world import World
from game.library.sources import open_pattern, soup
from tests.benchmarks.peers import golly_file, table, time_golly

TRIES = 3


def soup_of(side, rule="Life"):
    return Pattern(soup(side, side, 0.5, seed=1), parse_rule(rule))


def life_workloads():
    yield "soup 256", soup_of(256), 10_000
    yield "soup 1024", soup_of(1024), 20_000
    yield "soup 2048", soup_of(2048), 1000
    yield "soup 4096", soup_of(4096), 1000
    yield "Lidka", load_pattern(golly_file("lidka-predecessor.rle")), 30_000
    yield "Gosper gun", open_pattern("Gosper glider gun"), 100_000
    yield "breeder", load_pattern(golly_file("breeder.lif")), 10_000


def soups_in(rules, generations):
    return [(f"soup 1024, {rule}", soup_of(1024, rule), generations) for rule in rules]


def time_chunks(pattern, generations):
    world = World(pattern.cells, pattern.rule, engine="chunks")
    start = time.perf_counter()
    world.step(generations)
    return time.perf_counter() - start, world.population


def compare(title, workloads):
    rows, ratios = [], []
    for name, pattern, generations in workloads:
        algorithm = "QuickLife" if pattern.rule.states == 2 else "Generations"
        golly, population = min(time_golly(pattern, generations, algorithm) for _ in range(TRIES))
        ours, our_population = min(time_chunks(pattern, generations) for _ in range(TRIES))
        assert our_population == population, f"{name}: {our_population} cells, but Golly has {population}"
        ratios.append(golly / ours)
        rows.append([name, f"{generations:,}", f"{population:,}", f"{golly:.3f}", f"{ours:.4f}", f"{ratios[-1]:.1f}x"])
    rows.append(["**geometric mean**", "", "", "", "", f"**{geometric_mean(ratios):.1f}x**"])
    return table([title, "generations", "population", "Golly", "Glowlife", "speed-up"], rows)


def measure():
    lifelike = soups_in(["HighLife", "Day & Night", "Morley", "2x2", "Seeds", "Maze"], 1000)
    lifelike.append(("Morley breeder", load_pattern(golly_file("breeder2.rle")), 10_000))
    isotropic = ["Just Friends", "tlife", "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8"]
    families = soups_in([*isotropic, "B2/S34H", "B13/S012V", "B013568/S01"], 1000)
    families += soups_in(["Brian's Brain", "Star Wars", "Fireworks", "12-a/2ce3/5"], 100)
    tables = {"Life": life_workloads(), "other Life-like rules": lifelike, "other families": families}
    return "\n\n".join(compare(title, workloads) for title, workloads in tables.items())
