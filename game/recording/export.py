"""Films into files. The extension chooses the writer, and a file appears whole or not at all."""

import io
import math
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

import pygame
from PIL import Image

from engine.atomic import atomic_write, make_folder
from engine.errors import GlowlifeError
from engine.folders import pictures_folder
from game.recording.colours import ColourTable
from game.recording.film import Film, RenderOptions, Report, frames, silently
from game.recording.gif import MAX_FPS, write_gif
from game.recording.gif_quality import GifQuality, choose_quality
from game.recording.mp4 import find_ffmpeg, write_mp4

_SAMPLING_SHARE = 0.4  # of the progress bar
_SHORTEST_VIDEO = 4  # seconds: video players do not loop by themselves


def check_output(path: Path, fps: float | None = None) -> None:
    """Refuse what cannot be written before a long job, not after it."""
    extension = path.suffix.lower()
    if extension not in _WRITERS:
        raise GlowlifeError(f"cannot write {path}: its name must end in one of {', '.join(_WRITERS)}")
    if not path.parent.is_dir():
        raise GlowlifeError(f"cannot write {path}: there is no folder {path.parent}")
    if extension == ".gif" and fps and fps > MAX_FPS:
        raise GlowlifeError(f"players show a GIF at no more than {MAX_FPS} frames a second; an .mp4 can go faster")
    if extension == ".mp4":
        find_ffmpeg()


def export(film: Film, options: RenderOptions, path: Path, report: Report = silently) -> GifQuality:
    check_output(path, film.fps)
    with atomic_write(path) as file:
        return _WRITERS[path.suffix.lower()](file, film, options, report) or GifQuality()


def save_picture(surface: pygame.Surface, path: Path) -> None:
    with atomic_write(path) as file:
        _write_png(file, surface)


def new_picture_path(extension: str) -> Path:
    """A name that nothing has yet, in the user's pictures folder."""
    folder = pictures_folder()
    make_folder(folder)
    while True:  # to the millisecond, so that two files being written at once differ too
        path = folder / f"glowlife-{datetime.now().strftime('%Y-%m-%d-%H%M%S-%f')[:-3]}{extension}"
        if not path.exists():
            return path


def warm_up() -> None:
    """Compile, or load from the cache, what the encoder needs."""
    frame = pygame.Surface((1, 1), depth=32)
    table = ColourTable([frame], [(0, 0, 0)])
    write_gif(io.BytesIO(), [table.indices(frame)], table.colours, frame.size, 1)


def _as_gif(file: BinaryIO, film: Film, options: RenderOptions, report: Report) -> GifQuality:
    quality, table = choose_quality(film, options, _report_between(report, 0, _SAMPLING_SHARE))
    kept = range(0, film.length, quality.stride)
    painted = frames(film, quality.applied_to(options), _report_between(report, _SAMPLING_SHARE, 1), kept)
    write_gif(file, map(table.indices, painted), table.colours, film.size, film.fps / quality.stride)
    return quality


def _as_mp4(file: BinaryIO, film: Film, options: RenderOptions, report: Report) -> None:
    if film.loops:
        film = replace(film, length=film.length * math.ceil(_SHORTEST_VIDEO / film.seconds))
    write_mp4(file, frames(film, options, report), film.size, film.fps)


def _as_png(file: BinaryIO, film: Film, options: RenderOptions, report: Report) -> None:
    _write_png(file, next(frames(film, options, report)))


def _write_png(file: BinaryIO, surface: pygame.Surface) -> None:
    """Through Pillow, which lets other threads run while it compresses."""
    Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB")).save(file, "PNG")


def _report_between(report: Report, start: float, stop: float) -> Report:
    return lambda share: report(start + (stop - start) * (share or 0))


_WRITERS: dict[str, Callable[[BinaryIO, Film, RenderOptions, Report], GifQuality | None]] = {
    ".gif": _as_gif,
    ".png": _as_png,
    ".mp4": _as_mp4,
}
