"""HashLife beside Golly's and lifelib's, `auto` beside both our engines, and frames on a tree."""

import contextlib
import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pygame

from engine.formats import load_pattern, save_pattern
from engine.warming import warm_hashlife
from engine.world import World
from game.view.camera import Camera
from game.view.painter import Painter
from game.view.theme import load_theme
from tests.benchmarks.chunks import life_workloads, soup_of
from tests.benchmarks.peers import golly_file, table, time_golly

TRIES = 3
GALAXY = "metapixel-galaxy.mc.gz"
# Exponents of the generations. `auto` was tuned on the other workloads and on the folder Life of Golly's patterns.
UNTUNED = {
    "gotts-dots.mc": 22,
    "hexadecimal.mc.gz": 16,
    "jagged.mc": 20,
    "mosquito5.mc": 18,
    "ruler.mc": 20,
    "unlimited-novelty.mc": 16,
    "Day-and-Night-gun-and-antigun.rle": 16,
    "persian-rugs.lif": 10,
    "white-whale.rle": 16,
    "p168-knightship.rle": 16,
    "limited-spacefiller.rle": 14,
    "wedge-grow.mc": 18,
    "nick-gotts-1.mc": 18,
    "horiship-guns.rle": 16,
    "Sierpinski-builder.rle": 16,
    "Delta.rle": 10,
    "Sawfish.rle": 10,
}
# In a process of its own, since lifelib compiles C++ and writes to standard output.
LIFELIB = """
import sys, time, lifelib
session = lifelib.load_rules("b3s23")
for _ in range(int(sys.argv[3])):
    pattern = session.lifetree(n_layers=1).load(sys.argv[1])
    start = time.perf_counter()
    later = pattern[int(sys.argv[2])]
    print("result", time.perf_counter() - start, later.population)
"""


def from_golly(name, exponent):
    return name.split(".")[0], load_pattern(golly_file(name)), 2**exponent


def hashlife_workloads():
    yield from_golly("lidka-predecessor.rle", 30)
    yield "soup 256", soup_of(256), 2**20
    yield from_golly(GALAXY, 20)
    yield from_golly("Turing-Machine-3-state.rle", 24)
    yield from_golly("twinprimes.rle", 18)
    yield from_golly("catacryst.mc", 22)
    yield from_golly("breeder.lif", 30)


def time_ours(pattern, generations, engine, limit=None):
    """The best seconds, making the world included, and the population. Infinity if it takes longer than `limit`."""
    results = []
    for _ in range(TRIES):
        start = time.perf_counter()
        world = World(pattern.cells, pattern.rule, engine=engine)
        reached = world.advance(generations, limit and start + limit)
        population = world.population
        results.append((time.perf_counter() - start if reached else math.inf, population))
    return min(results)


def time_lifelib(pattern, generations):
    with tempfile.TemporaryDirectory() as folder:
        save_pattern(pattern, path := Path(folder, "pattern.mc"))
        command = [sys.executable, "-c", LIFELIB, path, str(generations), str(TRIES)]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return min((float(line.split()[1]), int(line.split()[2])) for line in lines if line.startswith("result"))


def time_best_golly(pattern, generations):
    """The faster of its engines for the rule. The slower is stopped once it has clearly lost."""
    algorithms = ["Generations"] if pattern.rule.states > 2 else ["HashLife", "QuickLife"]
    algorithms = ["QuickLife"] if pattern.rule.alternates else algorithms
    results, timeout = [], 1
    while not results:
        for algorithm in algorithms:
            with contextlib.suppress(subprocess.TimeoutExpired):
                results.append((*time_golly(pattern, generations, algorithm, timeout), algorithm))
        timeout *= 4
    seconds, population, algorithm = min(results)
    return min((seconds, population), time_golly(pattern, generations, algorithm))


def short(count):
    return f"2^{count.bit_length() - 1}" if count.bit_count() == 1 else f"{count:,}"


def against_peers():
    rows, ratios = [], []
    for name, pattern, generations in hashlife_workloads():
        golly, population = min(time_golly(pattern, generations, "HashLife") for _ in range(TRIES))
        lifelib, its_population = time_lifelib(pattern, generations)
        ours, our_population = time_ours(pattern, generations, "hashlife")
        assert population == its_population == our_population, name
        ratios.append((golly / ours, lifelib / ours))
        seconds = (f"{value:.4f}" for value in (golly, lifelib, ours))
        rows.append([name, short(generations), f"{population:,}", *seconds, *(f"{r:.1f}x" for r in ratios[-1])])
    rows.append(
        ["**geometric mean**", *[""] * 5, *(f"**{geometric_mean(r):.1f}x**" for r in zip(*ratios, strict=True))]
    )
    return table(
        ["HashLife", "generations", "population", "Golly", "lifelib", "Glowlife", "/ Golly", "/ lifelib"], rows
    )


def auto(title, workloads):
    rows, losses, gains = [], [], []
    for name, pattern, generations in workloads:
        golly, population = time_best_golly(pattern, generations)
        ours, our_population = time_ours(pattern, generations, "auto")
        assert population == our_population, name
        fixed = [time_ours(pattern, generations, engine, 2 * ours)[0] for engine in ("chunks", "hashlife")]
        losses.append(ours / min(fixed))
        gains.append(golly / ours)
        seconds = ("slower" if value == math.inf else f"{value:.4f}" for value in (golly, *fixed, ours))
        rows.append([name, short(generations), *seconds, f"{losses[-1]:.2f}", f"{gains[-1]:.1f}x"])
    rows.append(["**worst, and mean**", *[""] * 5, f"**{max(losses):.2f}**", f"**{geometric_mean(gains):.1f}x**"])
    heading = [title, "generations", "Golly's faster", "chunks", "HashLife", "auto", "auto / our better", "speed-up"]
    return table(heading, rows)


def frames(name, pattern, count, memory_limit):
    """Run at `max` with 8 ms of each frame at 60 a second, and paint the whole pattern at 1920 x 1080."""
    world, painter = World(pattern.cells, engine="hashlife", memory_limit=memory_limit), Painter(load_theme())
    surface = pygame.Surface((1920, 1080), depth=32)
    painter.paint(surface, world, Camera.fitting(world.bounds, surface.get_size()))
    times = []
    for _ in range(count):
        start = time.perf_counter()
        world.advance(None, start + 0.008)
        stepped = time.perf_counter()
        painter.paint(surface, world, Camera.fitting(world.bounds, surface.get_size()))
        times.append((stepped - start - 0.008, time.perf_counter() - start))
        time.sleep(max(1 / 60 - times[-1][1], 0))
    overruns, whole = 1000 * np.array(times).T
    figures = (f"{value:.1f}" for value in (*np.percentile(whole, [50, 99]), overruns.max()))
    return [name, f"{memory_limit >> 20} MB", short(1 << world.generation.bit_length() >> 1), *figures]


def on_a_tree():
    start = time.perf_counter()
    galaxy = load_pattern(golly_file(GALAXY))
    assert World(galaxy.cells).population == 7_408_195
    opened = time.perf_counter() - start
    rows = [
        frames("metapixel-galaxy", galaxy, 900, 2**30),
        frames("breeder", load_pattern(golly_file("breeder.lif")), 600, 2**30),
        frames("soup 2048, collecting often", soup_of(2048), 600, 2**26),
    ]
    heading = ["frames at `max`", "limit", "reached", "median ms", "99th percentile", "longest overrun of a deadline"]
    return f"{table(heading, rows)}\n\n`{GALAXY}` opens in {opened:.2f} s."


def measure():
    warm_hashlife()
    hard = from_golly("coral.rle", 12), from_golly("spiral-growth.rle", 16)  # they start wide awake and end asleep
    tuned = auto("`auto`", [*life_workloads(), *hashlife_workloads(), *hard])
    untuned = auto("`auto`, not tuned to", (from_golly(*item) for item in UNTUNED.items()))
    return "\n\n".join([against_peers(), tuned, untuned, on_a_tree()])
