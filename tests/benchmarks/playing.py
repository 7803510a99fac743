"""The window: starting, idling, frame times and history. It needs Xvfb, and Linux's /proc for the idle figure."""

import gc
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pygame

from engine.folders import ROOT
from engine.pattern import Pattern
from engine.warming import warm_first, warm_later
from engine.world import World
from game.cli import kernels
from game.library.sources import soup
from game.play.history.history import History
from game.play.pace import MAX
from game.view.theme import load_theme
from tests.benchmarks.peers import table
from tests.desktop import Desktop, until
from tests.player import Player


def measure():
    return table(["playing", "measured", "target"], [*starts(), *frames(), *history()])


def launch(desktop, home, *arguments, **variables):
    """The game, and the seconds until its progress screen and until its first frame."""
    theme, began = load_theme(), time.perf_counter()
    game = desktop.glowlife(*arguments, variables={"GLOWLIFE_HOME": str(home)} | variables)
    until(lambda: desktop.screenshot().getpixel((2, 2)) != (0, 0, 0))
    shown = time.perf_counter() - began
    until(lambda: desktop.screenshot().getpixel((312, 660)) == theme.accent, 120, 0.05 if not variables else 0.25)
    return game, shown, time.perf_counter() - began


def cpu_seconds(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def starts():
    desktop = Desktop()
    with tempfile.TemporaryDirectory() as home:
        try:
            game, shown, first = launch(desktop, home, NUMBA_CACHE_DIR=f"{home}/cache")
            desktop.stop(game)
            warm = []
            for _ in range(4):
                game, _, seconds = launch(desktop, home)
                warm.append(seconds)
                desktop.stop(game)
            game, _, _ = launch(desktop, home, "--paused")
            time.sleep(4)
            before = cpu_seconds(game)
            time.sleep(5)
            idle = (cpu_seconds(game) - before) / 5
        finally:
            desktop.close()
    return [
        ("first launch, to the progress screen", f"{shown:.2f} s", "1 s"),
        ("first launch, to playing", f"{first:.1f} s", "20 s"),
        ("warm start, to the first frame", f"{np.median(warm[1:]):.2f} s", "1.5 s"),
        ("paused and untouched", f"{idle:.1%} of a core", "3%"),
    ]


def frames(topic="playing"):
    """In a process of its own, which has a real window."""
    desktop = Desktop((1920, 1080))
    try:
        child = desktop.start(sys.executable, "-m", f"tests.benchmarks.{topic}", cwd=ROOT, stdout=subprocess.PIPE)
        return json.loads(child.communicate()[0].splitlines()[-1])
    finally:
        desktop.close()


def panning(label, zoom, *keys):
    player = Player(soup(4096, 4096, seed=1), size=(1920, 1080))
    game, times = player.game, []
    game.viewpoint.jump_to(game.camera.at(2048, 2048).zoomed(zoom / game.camera.zoom))
    player.press(*keys)
    game.pace.set_speed(MAX)
    game.pace.play()
    player.button(pygame.MOUSEBUTTONDOWN, (1260, 540), pygame.BUTTON_RIGHT)
    for frame in range(400):
        began, pixel = time.perf_counter(), (960 + 300 * np.cos(frame / 30), 540 + 300 * np.sin(frame / 30))
        player.move(pixel)
        times.append(1000 * (time.perf_counter() - began))
    player.close()
    figures = f"{np.percentile(times, 99):.1f} ms (median {np.median(times):.1f}, worst {max(times):.0f})"
    return f"4096 soup at max, panning at 1920x1080, {label}: 99 of 100 frames", figures, "25 ms"


def run_in_frames(advance, target):
    began = time.perf_counter()
    while not advance(target, time.perf_counter() + 0.01):
        pass
    return time.perf_counter() - began


def history():
    cells, generations, plain, kept = soup(1024, 1024, seed=1), 20_000, [], []
    for _ in range(21):
        world, played = World(cells), History.starting(World(cells), Pattern(cells))
        plain.append(run_in_frames(world.advance, generations))
        kept.append(run_in_frames(played.advance, generations))
        assert played.world.population == world.population == 35_535

    def wait(generation):
        began = time.perf_counter()
        played.seek(generation)
        played.advance(generation)
        return 1000 * (time.perf_counter() - began)

    back = max(wait(generations - step) for step in range(1, 21))
    jump = max(map(wait, random.Random(1).sample(range(generations), 40)))
    return [
        ("1024 soup, 20,000 generations: the cost of history", f"{min(kept) / min(plain) - 1:.1%}", "10%"),
        ("1024 soup: the slowest of 20 steps back", f"{back:.0f} ms", "100 ms"),
        ("1024 soup: the slowest of 40 jumps on the timeline", f"{jump:.0f} ms", "100 ms"),
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["GLOWLIFE_HOME"] = scratch
        sys.setswitchinterval(0.0005)  # with gc.freeze, as Loop.run does
        warm_first(kernels.FIRST, lambda _: None)
        warm_later(kernels.LATER)
        gc.freeze()
        views = [("all in view", 0.25), ("8 pixels a cell", 8), ("20 pixels a cell, N and P on", 20, "N", "P")]
        print(json.dumps([panning(*view) for view in views]))
