"""Default GIFs: the whole command's time, the encoder against Pillow's `save_all`, and size against `gifsicle -O3`."""

import io
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pygame
from PIL import Image, ImageSequence

from engine.folders import ROOT
from engine.world import World
from game.library.sources import open_pattern
from game.recording.colours import ColourTable
from game.recording.film import RenderOptions, frames
from game.recording.framing import film_of
from game.recording.gif import write_gif
from game.recording.request import Request
from game.view.theme import load_theme
from tests.benchmarks.peers import table

CASES = [
    ("glider", "neon"),
    ("pulsar", "neon"),
    ("gosper-glider-gun", "neon"),
    ("r-pentomino", "neon"),
    ("r-pentomino", "classic"),
    ("heavyweight-spaceship", "classic"),
]


def timed(work, *arguments, **options):
    began = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - began, result


def encode(surfaces, theme, fps):
    file, colours = io.BytesIO(), ColourTable(surfaces[:: max(len(surfaces) // 12, 1)], [theme.background])
    write_gif(file, map(colours.indices, surfaces), colours.colours, surfaces[0].get_size(), fps)
    return file


def row(name, theme_name, path):
    command = [sys.executable, ROOT / "main.py", "gif", name, "--theme", theme_name, "-o", path]
    seconds = min(timed(subprocess.run, command, check=True, capture_output=True)[0] for _ in range(2))
    optimised = subprocess.run(["gifsicle", "-O3", path], check=True, capture_output=True).stdout
    pattern, theme = open_pattern(name), load_theme(theme_name)
    film = film_of(World(pattern.cells, pattern.rule).snapshot(), Request())
    surfaces = [frame.copy() for frame in frames(film, RenderOptions(theme))]
    images = [Image.frombytes("RGB", film.size, pygame.image.tobytes(frame, "RGB")) for frame in surfaces]
    encode(surfaces[:1], theme, film.fps)
    ours, file = timed(encode, surfaces, theme, film.fps)
    pillows, _ = timed(images[0].save, io.BytesIO(), "GIF", save_all=True, append_images=images[1:], duration=40)
    for decoded, image in zip(ImageSequence.Iterator(Image.open(file)), images, strict=True):
        assert np.abs(np.asarray(decoded.convert("RGB"), np.int16) - np.asarray(image)).mean() < 3
    size = path.stat().st_size
    whole = [f"{name}, {theme_name}", film.length, f"{seconds:.1f}", f"{size / 1000:,.0f}"]
    return [*whole, f"{size / len(optimised):.2f}", f"{ours:.3f}", f"{pillows:.3f}", f"{pillows / ours:.1f}x"]


def measure() -> str:
    with tempfile.TemporaryDirectory() as folder:
        rows = [row(name, theme, Path(folder, "out.gif")) for name, theme in CASES]
    heading = ["GIF", "frames", "whole command, s", "kB", "size / gifsicle -O3", "encoding, s", "Pillow, s", "speed-up"]
    note = "Both encoders start from the same painted frames, so each time includes choosing the colours."
    return f"{note}\n\n" + table(heading, rows)
