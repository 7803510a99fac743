"""Shades to pixels: each square becomes a rounded tile.

A pixel takes from each tile exactly the share that the tile covers, so nothing shimmers at fractional zooms or as the
camera creeps. Squares are at least a pixel wide, so a pixel meets at most two of them along each axis.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pygame
from numpy import float32, int32, uint32
from numpy.typing import NDArray

from engine.jit import kernel, subroutine
from game.view.pixels import RUN, Floats, Pixels, blend, pixels_of, stretch


@dataclass(frozen=True)
class Tiling:
    """Where the squares lie and how they are cut, in pixels."""

    origin: tuple[float, float]  # of the first square, at or before the surface's corner
    width: float  # from one square to the next
    gap: float = 0
    radius: float = 0
    grid: float = 0  # how strongly the lines between squares show, up to 1


class _Axis(NamedTuple):
    """For each column of pixels, or each row."""

    square: NDArray[np.int32]  # the first that it meets
    onward: Pixels  # the next square's share of its colour, in 256ths
    cover: Floats  # how much of it is tile, were the corners square
    corner: Floats  # how far it lies past where the corner's curve starts
    line: Pixels  # how much of it is grid line, in 256ths


class _Finish(NamedTuple):
    """What is done to each row of pixels once it is coloured."""

    radius: float
    shaped: bool
    grid_colour: int
    gridded: bool


def draw_tiles(
    surface: pygame.Surface, shades: NDArray[np.uint16], palette: Pixels, tiling: Tiling, grid_colour: int = 0
) -> None:
    """Fill a surface. `shades` must reach a square beyond it to the right and below. Shade 0 is the background."""
    width, height = surface.get_size()
    columns, rows = _axis(width, tiling.origin[0], tiling), _axis(height, tiling.origin[1], tiling)
    first = int(columns.square[0])
    columns.square[:] -= first
    scratch = np.empty((5, len(columns.square) + 2 * RUN), uint32)
    finish = _Finish(float(tiling.radius), tiling.gap + tiling.radius > 0, int(grid_colour), tiling.grid > 0)
    _draw(*pixels_of(surface), width, height, shades, first, palette, columns, rows, finish, scratch)


def _axis(length: int, origin: float, tiling: Tiling) -> _Axis:
    width, gap = tiling.width, tiling.gap
    pixel = np.minimum(np.arange(length + -length % RUN), length - 1) - origin
    square = np.floor(pixel / width)
    start = (pixel - square * width).astype(float32)  # from its square's edge
    # A one-pixel gap lies wholly before each edge, so that it is crisp at whole zooms.
    inset = max(gap - 1, 0) / 2
    own = np.maximum(np.minimum(start + 1, width - gap + inset) - np.maximum(start, inset), 0)
    following = np.maximum(start + (1 - width - inset), 0)
    cover = own + following
    half = (width - gap) / 2
    from_middle = np.abs(start + (0.5 - inset - half))
    corner = np.maximum(np.minimum(from_middle, np.abs(width - from_middle)) - (half - tiling.radius), 0)
    line = np.maximum(1 - np.abs(start + (1 - width)), 0) * (256 * tiling.grid)
    onward = following * 256 / np.maximum(cover, 1e-6) + 0.5
    corner *= tiling.radius > 0
    return _Axis(square.astype(int32), onward.astype(uint32), cover, corner, line.astype(uint32))


@kernel
def _draw(
    pixels: Pixels,
    pitch: int,
    width: int,
    height: int,
    shades: NDArray[np.uint16],
    first_column: int,
    palette: Pixels,
    columns: _Axis,
    rows: _Axis,
    finish: _Finish,
    scratch: Pixels,
) -> None:
    colours = scratch[2]
    ready = -1  # the last row of squares that has been stretched; even and odd rows take turns in the scratch
    for y in range(height):
        square = int(rows.square[y])
        onward = rows.onward[y]
        for row in range(max(ready + 1, square), square + 2):
            shown = shades[row][first_column:]
            for column in range(columns.square[-1] + 2):
                colours[column] = palette[shown[column]]
            stretch(colours, columns.square, columns.onward, scratch[3], scratch[4], scratch[row & 1])
            ready = row
        upper, lower = scratch[square & 1], scratch[~square & 1]
        out = pixels[y * pitch :]
        if onward:
            for x in range(width):
                out[x] = blend(upper[x], lower[x], onward)
        else:
            for x in range(width):
                out[x] = upper[x]
        if finish.shaped:
            _cut(out, width, columns, rows.cover[y], rows.corner[y], float32(finish.radius), palette[0])
        if finish.gridded:
            line, lines = rows.line[y], columns.line
            for x in range(width):
                out[x] = blend(out[x], uint32(finish.grid_colour), max(line, lines[x]))


@subroutine
def _cut(
    out: Pixels, width: int, columns: _Axis, cover: float32, corner: float32, radius: float32, background: uint32
) -> None:
    """Let the background through the gaps and round the corners, along one row of pixels."""
    covers, corners = columns.cover, columns.corner
    reach = radius + float32(0.5)
    none, whole = float32(0), float32(1)
    for x in range(width):
        share = covers[x] * cover
        if corner > 0:
            square_edge = min(max(reach - max(corners[x], corner), none), whole)
            round_edge = min(max(reach - np.sqrt(corners[x] * corners[x] + corner * corner), none), whole)
            share = max(share + round_edge - square_edge, none)
        out[x] = blend(background, out[x], uint32(int32(share * float32(256) + float32(0.5))))
