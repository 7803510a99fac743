"""Smooth-edged boxes and icons, in pixels. The surfaces are cached and shared."""

import functools
import io
import zipfile
from importlib import resources

import numpy as np
import pygame

from game.view.theme import Colour


@functools.lru_cache(maxsize=256)
def rounded_box(
    size: tuple[int, int], radius: int, fill: Colour | None, alpha: int, border: Colour | None, line: int
) -> pygame.Surface:
    """Only the corners are worked out; the row and the column between them are repeated."""
    radius = min(radius, (min(size) - 1) // 2)
    offsets = np.arange(-radius, radius + 1)
    depth = radius + 1 - np.hypot(offsets[:, None], offsets)
    outer = depth.clip(0, 1)
    inner = (depth - line).clip(0, 1) if border else outer
    rim = outer - inner
    body = inner * (alpha / 255 if fill else 0)
    share = (body / np.maximum(rim + body, 1e-6))[..., None]
    colour = share * (fill or (0, 0, 0)) + (1 - share) * (border or fill or (0, 0, 0))
    corners = np.dstack([colour[..., ::-1], (rim + body) * 255]).round().astype(np.uint8).view(np.uint32)[..., 0]
    across, down = ([1] * radius + [length - 2 * radius] + [1] * radius for length in size)
    return pygame.image.frombytes(corners.repeat(across, axis=1).repeat(down, axis=0).tobytes(), size, "BGRA")


@functools.lru_cache(maxsize=256)
def icon_image(name: str, size: int, colour: Colour, filled: bool = False) -> pygame.Surface:
    """An icon by its name in Lucide."""
    drawing = _icons().read(f"{name}.svg").decode().replace("h.01", "h.4")  # SDL would drop so short a dot
    if filled:
        drawing = drawing.replace('fill="none"', 'fill="currentColor"')
    drawing = drawing.replace("currentColor", "#" + bytes(colour).hex())
    return pygame.image.load_sized_svg(io.BytesIO(drawing.encode()), (size, size))


@functools.cache
def _icons() -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(resources.files("lucide").joinpath("lucide.zip").read_bytes()))
