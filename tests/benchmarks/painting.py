"""The time to draw one frame with every effect on, from 128 pixels a cell out to 10^100 cells."""

import time

import numpy as np
import pygame

from engine.world import World
from game.library.sources import soup
from game.view.camera import Camera
from game.view.painter import Painter, warm_up
from game.view.theme import load_theme
from tests.benchmarks.peers import table

SIZE = (1920, 1080)
FRAMES = 40
# Just above 1, and just above 1.6 times each power of two below that, a frame holds the most squares.
ZOOMS = (128, 20.5, 8, 3.3, 1.5, 1.01, 0.81, 0.41, 0.21, 0.051, 0.0016, 1e-97)


def measure() -> str:
    warm_up()
    world, surface = World(soup(4096, 4096, 0.5, 1), engine="chunks"), pygame.Surface(SIZE, depth=32)
    world.step(100)
    rows = []
    for zoom in ZOOMS:
        painter = Painter(load_theme(), grid=True)
        camera = Camera(SIZE, *Camera.fitting(world.bounds, SIZE).centre, zoom)
        times = []
        for _ in range(FRAMES + 1):
            world.step()
            camera = camera.panned(3.3, 1.2)
            began = time.perf_counter()
            painter.paint(surface, world, camera)
            times.append(1000 * (time.perf_counter() - began))
        if world.extract(camera.visible.grown(-1)):  # very close in, there may be none in view
            assert pygame.surfarray.array3d(surface).max() > 100, "no cells were drawn"
        rows.append([f"{zoom:g}", f"{np.median(times[1:]):.1f}", f"{max(times[1:]):.1f}"])
    note = "A 1920 x 1080 frame of a running 4096 x 4096 soup, panning, with every effect on."
    return f"{note}\n\n" + table(["pixels a cell", "median ms", "slowest ms"], rows)
