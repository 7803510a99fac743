"""`identify`, the census, and frame times with the field guide and the overlays on. It needs Xvfb."""

import gc
import json
import os
import sys
import tempfile
import time

import numpy as np

from engine.warming import warm_first, warm_later
from engine.world import World
from game.cli import kernels
from game.features.guide.census import prepare_census
from game.library.sources import open_pattern, soup
from game.library.verdicts import verdict_on
from game.play.pace import MAX
from tests.benchmarks.peers import table
from tests.benchmarks.playing import frames
from tests.player import Player

# With what each is known to be.
CASES = {
    "glider": "spaceship, c/4 diagonal, period 4",
    "pulsar": "oscillator, period 3",
    "Gosper glider gun": "gun, period 30",
    "diehard": "dies at generation 130",
    "R-pentomino": "methuselah, settles at generation 1,103",
    "acorn": "methuselah, settles at generation 5,206",
    "Lidka": "methuselah, settles at generation 29,053",
    "space rake": "growing",
}


def measure():
    identifying = table(["identified and named", "verdict", "ms"], [*map(verdict, CASES), census()])
    heading = ["at 1920x1080, pointer resting and moving", "99 of 100 frames, ms (target 25)", "median", "worst"]
    return f"{identifying}\n\n{table(heading, frames('identify'))}"


def timed(work):
    began = time.perf_counter()
    result = work()
    return result, 1000 * (time.perf_counter() - began)


def verdict(name):
    pattern = open_pattern(name)
    runs = [timed(lambda: verdict_on(pattern, 60)) for _ in range(4)][1:]
    identity, entry = runs[0][0]
    assert str(identity).startswith(CASES[name]) and entry, (name, identity)
    return entry.name, CASES[name], f"{np.median([taken for _, taken in runs]):.1f}"


def census():
    world = World(soup(1024, 1024, seed=1))
    world.step(20_000)
    count = prepare_census(world, (0, 0))
    first, (counted, taken) = timed(count)[1], timed(count)
    specimens = [specimen for alike in counted.species for specimen in alike]
    assert sum(len(specimen.found.points) for specimen in specimens) + counted.restless == world.population
    found = f"{len(specimens):,} objects of {len(counted.species)} kinds"
    return "census of a 1024 soup's ash, resting for the loop's sake", found, f"{taken:.0f} ({first:.0f} at first)"


def hovering(label, side, age, speed, zoom, *keys):
    """The pointer moves on every 40 frames, and frames are paced as the loop paces them."""
    world = World(soup(side, side, seed=1))
    world.step(age)
    player = Player(world.extract(), generation=age, size=(1920, 1080))
    game, times = player.game, []
    game.viewpoint.jump_to(game.camera.at(side // 2, side // 2).zoomed(zoom / game.camera.zoom))
    player.press(*keys)
    game.pace.set_speed(speed)
    game.pace.play()
    gc.freeze()
    for frame in range(400):
        pixel = 900 + 300 * np.cos(frame // 40), 500 + 300 * np.sin(frame // 40)
        times.append(timed(lambda pixel=pixel: player.move(pixel))[1])
        time.sleep(max(1 / 60 - times[-1] / 1000, 0))
    player.close()
    return label, f"{np.percentile(times, 99):.1f}", f"{np.median(times):.1f}", f"{max(times):.0f}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["GLOWLIFE_HOME"] = scratch
        sys.setswitchinterval(0.0005)
        warm_first(kernels.FIRST, lambda _: None)
        warm_later(kernels.LATER)
        rows = [
            hovering("4096 soup at max: the card", 4096, 0, MAX, 8),
            hovering("4096 soup at max: the card and the census", 4096, 0, MAX, 8, "K"),
            hovering("4096 soup at max: counts and preview", 4096, 0, MAX, 18, "N", "P"),
            hovering("1024 soup's ash at 30 a second: the card and the census", 1024, 5000, 30, 8, "K"),
        ]
        print(json.dumps(rows))
