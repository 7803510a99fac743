"""Loading and saving a 4096 x 4096 soup, beside bgolly."""

import subprocess
import tempfile
import time
from pathlib import Path

from engine.formats import load_pattern, save_pattern
from engine.pattern import Pattern
from engine.world import World
from game.library.sources import soup
from tests.benchmarks.peers import table

SIDE, REPEATS = 4096, 3


def best_of(job):
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def golly_seconds(algorithm, *arguments):
    command = ["bgolly", "-q", "-q", "-a", algorithm, "-m", "0", *arguments]
    return best_of(lambda: subprocess.run(command, check=True, capture_output=True))


def rows_for(folder, extension, algorithm):
    """Both sides go between a file and an engine that is ready to run. bgolly's start-up is taken off."""
    cells = soup(SIDE, SIDE, seed=1)
    ours, theirs, tiny = (folder / f"{name}{extension}" for name in ("ours", "theirs", "tiny"))
    save_pattern(Pattern(soup(4, 4, seed=1)), tiny)
    world = World(cells)
    save = best_of(lambda: save_pattern(Pattern(world.contents()), ours))
    load = best_of(lambda: World(load_pattern(ours).cells).population)
    golly_start, golly_load = golly_seconds(algorithm, tiny), golly_seconds(algorithm, ours)
    golly_save = golly_seconds(algorithm, "-o", theirs, ours) - golly_load
    assert World(load_pattern(theirs).cells).extract() == cells
    for job, mine, golly in ("load", load, golly_load - golly_start), ("save", save, golly_save):
        yield f"{job} `{extension}`", f"{mine:.3f}", f"{golly:.3f}", f"{golly / mine:.1f}x"


def measure():
    with tempfile.TemporaryDirectory() as folder:
        rows = [*rows_for(Path(folder), ".rle", "QuickLife"), *rows_for(Path(folder), ".mc", "HashLife")]
    return table([f"{SIDE} x {SIDE} soup", "Glowlife (s)", "bgolly (s)", "speed"], rows)
