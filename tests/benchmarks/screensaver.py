"""The screensaver in a real window for its cost and its reflexes, and 500 scenes on a fast clock for the rest."""

import concurrent.futures
import multiprocessing
import os
import time
from collections import deque
from pathlib import Path

import numpy as np
import pygame

from game.cli.tuning import share_one_heap
from game.screensaver.director import Director
from game.screensaver.options import ShowOptions
from game.view.trails import shift_for, squares_of
from tests.benchmarks.peers import table
from tests.desktop import Desktop, until

SCENES, SIZE, FPS = 500, (768, 432), 6  # few frames a second make each jump of brightness larger, never smaller
REAL_SECONDS = 120


def megabytes(process="self", field="VmRSS"):
    return int(Path(f"/proc/{process}/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def processor_seconds(process):
    user, system = Path(f"/proc/{process}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def in_a_window(seconds=REAL_SECONDS, seed=1):
    desktop = Desktop((1920, 1080))

    def started():
        saver = desktop.glowlife("screensaver", "--seed", str(seed))
        until(lambda: np.ptp(np.asarray(desktop.screenshot())[::4, ::4], axis=2).max() > 60, 90, 0.5)
        return saver

    try:
        saver = started()
        before = processor_seconds(saver.pid)
        time.sleep(seconds)
        share, peak = (processor_seconds(saver.pid) - before) / seconds, megabytes(saver.pid, "VmHWM")
        waits = []
        for action in ("key a", "mousedown 1 mouseup 1", "mousemove_relative 50 0"):
            saver = started() if waits else saver
            began = time.perf_counter()
            desktop.start("xdotool", *action.split())
            status = saver.wait()
            waits.append(time.perf_counter() - began)
            assert status == 0
    finally:
        desktop.close()
    return [
        (f"share of one core at 1920 x 1080, 30 frames a second, over {seconds} s", f"{share:.1%}", "20%"),
        ("peak memory there", f"{peak:.0f} MB", "300 MB"),
        ("slowest exit on a key, a click or a move, xdotool included", f"{max(waits) * 1000:.0f} ms", "100 ms"),
    ]


class Witness:
    """Judges activity by a rule of its own: five cells in view that were not alive in the last half second."""

    def __init__(self):
        self._player, self._past = None, deque(maxlen=FPS // 2)

    def sees_activity(self, player):
        if player is not self._player:
            self._player = player
            self._past.clear()
        camera = player.camera(SIZE)
        shift = shift_for(camera)
        area = squares_of(camera.visible, shift)
        levels = player.world.raster(area, shift)
        fresh = levels > 0 if shift else levels == 1
        for old_area, old_shift, old_levels in self._past:
            seen = np.ones_like(fresh)
            if old_shift == shift and (both := area.overlap(old_area)):
                seen[part(both, area)] = levels[part(both, area)] == old_levels[part(both, old_area)]
            fresh &= ~seen
        self._past.append((area, shift, levels))
        return fresh.sum() >= 5


def part(rect, whole):
    return np.s_[rect.y - whole.y : rect.bottom - whole.y, rect.x - whole.x : rect.right - whole.x]


def on_a_fast_clock(scenes=SCENES, seed=1):
    share_one_heap()  # as the command does
    director = Director(ShowOptions(fps=FPS, seed=seed), SIZE)
    surface = pygame.Surface(SIZE, depth=32)
    witness = Witness()
    frames = dull = longest_dull = brightness = largest_jump = longest_lit = 0
    memory, held, lit_for = {}, 0, 0
    while director.scenes_begun <= scenes:
        director.advance(SIZE)
        director.draw(surface)
        frames += 1
        if director.scenes_begun not in memory:
            memory[director.scenes_begun] = megabytes()
        dull = 0 if witness.sees_activity(director.dominant.player) else dull + 1
        longest_dull = max(longest_dull, dull)
        before, brightness = brightness, sum(pygame.transform.average_color(surface)[:3]) / 765
        largest_jump = max(largest_jump, abs(brightness - before))
        sample = pygame.surfarray.pixels3d(surface)[::13, ::13].sum(axis=2, dtype=int)
        stays = (np.abs(sample - held) < 24) & (sample > 380)
        held, lit_for = np.where(stays, held, sample), np.where(stays, lit_for + 1, 0)
        longest_lit = max(longest_lit, lit_for.max())
    fifths = [np.median(fifth) for fifth in np.array_split(list(memory.values()), 5)]
    return [
        (
            f"memory in each fifth of {scenes} scenes ({frames / FPS / 3600:.1f} hours)",
            ", ".join(f"{size:.0f}" for size in fifths) + " MB",
            "flat",
        ),
        ("peak memory in that run", f"{megabytes(field='VmHWM'):.0f} MB", "300 MB"),
        ("longest dull spell", f"{longest_dull / FPS:.1f} s", "5 s"),
        (f"largest jump of brightness, at {FPS} frames a second", f"{largest_jump:.1%}", "10%"),
        ("longest that a bright pixel kept its brightness", f"{longest_lit / FPS:.0f} s", ""),
    ]


def measure():
    """The long run uses another core meanwhile, which can only make the window's figures worse."""
    with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh_process:
        long_run = fresh_process.submit(on_a_fast_clock)
        rows = in_a_window() + long_run.result()
    return table(["screensaver", "measured", "limit"], rows)
