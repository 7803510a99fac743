"""Bloom: a picture's bright parts, shrunk, blurred and laid back over it."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pygame
from numpy import float32, int32, uint8, uint16, uint32
from numpy.typing import NDArray

from engine.jit import inlined, kernel
from engine.vectors import Vector, loader, saturating_sum, store, widened
from game.view.pixels import RUN, Floats, layout_of, packed, pixels_of, stretch
from game.view.theme import Theme

Bytes = NDArray[np.uint8]
_BLOCK = 8  # pixels a side in one sample of the glow
_HAZE_WIDTH, _HAZE_SHARE = 4.0, 0.7  # the wide haze, against the halo that hugs each cell
# A row is worked on 32 bytes at a time, and its last few pixels one by one.
_WIDTH = 32
_load_run, _load_pixel = loader(_WIDTH, 8), loader(4, 8)
_load_run_sums, _load_pixel_sums = loader(_WIDTH, 16), loader(4, 16)


class _Picture(NamedTuple):
    channels: Bytes
    pitch: int  # in bytes, as is the width
    width: int
    height: int
    negative: int  # 255 to work on the negative, or 0


def add_glow(surface: pygame.Surface, theme: Theme, zoom: float) -> None:
    """On a light theme the glow is a soft shadow: everything is worked out on the negative."""
    width, height = surface.get_size()
    pixels, pitch = pixels_of(surface)
    negative = 255 if theme.is_light else 0
    picture = _Picture(pixels.view(uint8), 4 * pitch, 4 * width, height, negative)
    across, down = -(-width // _BLOCK), -(-height // _BLOCK)
    totals = np.zeros((down + 2, across + 2), np.int64)  # with a dark border
    sums = np.empty(_BLOCK * across, np.int64)
    _gather(picture, sums.view(uint16), sums, totals)
    background = packed([theme.background], layout_of(surface)).view(uint8) ^ negative
    unlit = np.tile((background.astype(uint16) ** 2 >> 8) * _BLOCK**2, across + 2)
    light = (np.maximum(totals.view(uint16), unlit) - unlit).astype(float32).reshape(*totals.shape, 4)

    spread = min(max(zoom * 1.2, 6), 40) / _BLOCK
    halo = _blurred(light, spread)
    haze = _blurred(light, spread * _HAZE_WIDTH)
    # Small cells give little light, and large ones would drown in their own.
    gain = theme.glow * float(np.interp(math.log2(zoom), (-2, 1, 3, 6), (2.4, 1.45, 1.2, 0.65)))
    glow = np.zeros((down + 2, across + 2 + RUN, 4), uint8)
    _expose(halo, haze, gain / _BLOCK**2, glow)

    columns = np.arange(width + -width % RUN) + _BLOCK // 2
    samples, onward = (columns // _BLOCK).astype(int32), (columns % _BLOCK * 32 + 16).astype(uint32)
    scratch = np.empty((4, len(columns)), uint32)
    _lay_over(picture, glow.view(uint32).reshape(down + 2, -1), samples, onward, scratch, scratch.view(uint8))


def _blurred(light: Floats, spread: float) -> Floats:
    """A running average down and up, twice, is nearly a Gaussian, and costs the same at any width."""
    keep = 1 - (math.sqrt(1 + spread**2) - 1) * 2 / spread**2
    for _ in range(2):
        light = np.ascontiguousarray(light.view(np.complex128)[..., 0].T)[..., None].view(float32)  # whole samples
        _smear(light.reshape(len(light), -1), keep)
    return light


@kernel
def _smear(rows: Floats, keep: float) -> None:
    last = len(rows) - 1
    kept, taken = float32(keep), float32(1 - keep)
    for sweep in range(4):
        for step in range(last):
            row, before = (rows[last - step - 1], rows[last - step]) if sweep & 1 else (rows[step + 1], rows[step])
            for x in range(len(row)):
                row[x] = row[x] * taken + before[x] * kept + float32(1e-6)  # never down to slow subnormal floats


@inlined
def _light_of(channels: Vector, negative: int) -> Vector:
    """It is squared, so that live cells glow and dim trails hardly do."""
    light = widened(channels ^ negative)
    return (light * light) >> 8


@kernel
def _gather(
    picture: _Picture, sums: NDArray[np.uint16], pixel_sums: NDArray[np.int64], light: NDArray[np.int64]
) -> None:
    """Sum each block's light."""
    channels, pitch, width, height, negative = picture
    whole = width - width % _WIDTH
    for block in range(len(light) - 2):
        for x in range(len(sums)):
            sums[x] = 0
        for y in range(block * _BLOCK, min((block + 1) * _BLOCK, height), 2):
            upper, lower = channels[y * pitch :], channels[min(y + 1, height - 1) * pitch :]
            for x in range(0, whole, _WIDTH):
                added = _light_of(_load_run(upper, x), negative) + _light_of(_load_run(lower, x), negative)
                store(sums, x, _load_run_sums(sums, x) + added)
            for x in range(whole, width, 4):
                added_here = _light_of(_load_pixel(upper, x), negative) + _light_of(_load_pixel(lower, x), negative)
                store(sums, x, _load_pixel_sums(sums, x) + added_here)
        for sample in range(light.shape[1] - 2):  # a pixel's four sums are one 64-bit word, and none overflows
            total = 0
            for pixel in range(_BLOCK):
                total += pixel_sums[uint32(sample * _BLOCK + pixel)]
            light[block + 1, sample + 1] = total


@kernel
def _expose(halo: Floats, haze: Floats, gain: float, glow: NDArray[np.uint8]) -> None:
    """Faint light counts in full, and strong light levels off, so that a crowd does not wash out."""
    for y in range(halo.shape[0]):
        for x in range(halo.shape[1]):
            strongest = float32(0)
            for channel in range(4):
                halo[y, x, channel] += haze[y, x, channel] * float32(_HAZE_SHARE)
                strongest = max(strongest, halo[y, x, channel])
            scale = float32(gain) / (float32(1) + strongest * float32(gain / 90))
            for channel in range(4):
                glow[y, x, channel] = int32(halo[y, x, channel] * scale)


@inlined
def _lighten(load: Callable[..., Vector], row: Bytes, x: int, negative: int, mixture: tuple[Bytes, ...]) -> None:
    """Add the first row of `mixture`, averaged with each of the others in turn."""
    light = load(mixture[0], x)
    for part in range(1, len(mixture)):
        other = load(mixture[part], x)
        light = (light | other) - ((light ^ other) >> 1)  # rounded up, which LLVM knows as one instruction
    store(row, x, saturating_sum(load(row, x) ^ negative, light) ^ negative)


@kernel
def _lay_over(
    picture: _Picture,
    glow: NDArray[np.uint32],
    samples: NDArray[np.int32],
    onward: NDArray[np.uint32],
    scratch: NDArray[np.uint32],
    scratch_bytes: NDArray[np.uint8],
) -> None:
    """Widen the glow smoothly, and add it to the picture."""
    channels, pitch, width, height, negative = picture
    whole = width - width % _WIDTH
    ready = -1
    for y in range(height):
        sample = (y + _BLOCK // 2) // _BLOCK
        for row in range(ready + 1, sample + 2):
            stretch(glow[row], samples, onward, scratch[2], scratch[3], scratch[row & 1])
            ready = row
        # Each bit of `eighths` picks the upper or the lower row of glow, which gives any mix of the two.
        rows = scratch_bytes[sample & 1], scratch_bytes[~sample & 1]
        eighths = y + _BLOCK // 2
        mixture = rows[0], rows[eighths & 1], rows[(eighths >> 1) & 1], rows[(eighths >> 2) & 1]
        line = channels[y * pitch :]
        for x in range(0, whole, _WIDTH):
            _lighten(_load_run, line, x, negative, mixture)
        for x in range(whole, width, 4):
            _lighten(_load_pixel, line, x, negative, mixture)
