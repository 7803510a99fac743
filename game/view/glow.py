"""Bloom: a picture's bright parts, shrunk, blurred and laid back over it."""

import math

import numpy as np
import pygame
from numpy import float32, int32, uint8, uint16, uint32
from numpy.typing import NDArray

from engine.jit import kernel
from game.view.lanewise import Words, bytewise, lanewise
from game.view.pixels import RUN, blend, layout_of, packed, pixels_of, stretch_run
from game.view.theme import Theme

Floats = NDArray[np.float32]
_BLOCK = 8  # pixels a side in one sample of the glow
_HAZE_WIDTH, _HAZE_SHARE = 4.0, 0.7  # the wide haze, against the halo that hugs each cell


def add_glow(surface: pygame.Surface, theme: Theme, zoom: float) -> None:
    """On a light theme the glow is a soft shadow: everything is worked out on the negative."""
    width, height = surface.get_size()
    pixels, pitch = pixels_of(surface)
    negative = 255 if theme.is_light else 0
    picture = (pixels.view(uint8), 4 * pitch, 4 * width, height, negative)
    across, down = -(-width // _BLOCK), -(-height // _BLOCK)
    totals = np.zeros((down + 2, across + 2), np.int64)  # with a dark border
    sums = np.empty(_BLOCK * across, np.int64)
    _gather(*picture, sums.view(uint16), sums, totals)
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
    _lay_over(*picture, glow.view(uint32).reshape(down + 2, -1), samples, onward, scratch, scratch.view(uint8))


def _blurred(light: Floats, spread: float) -> Floats:
    """A running average down and up, twice, is nearly a Gaussian, and costs the same at any width."""
    keep = 1 - (math.sqrt(1 + spread**2) - 1) * 2 / spread**2
    for _ in range(2):
        light = np.ascontiguousarray(light.view(np.complex128)[..., 0].T)[..., None].view(float32)  # whole samples
        _smear(light.reshape(len(light), -1), keep)
    return light


@kernel
def _smear(rows: Floats, keep: float) -> None:
    last, kept, taken = len(rows) - 1, float32(keep), float32(1 - keep)
    for sweep in range(4):
        for step in range(last):
            row, before = (rows[last - step - 1], rows[last - step]) if sweep & 1 else (rows[step + 1], rows[step])
            for x in range(len(row)):
                row[x] = row[x] * taken + before[x] * kept + float32(1e-6)  # never down to slow subnormal floats


@lanewise
def _squares(total: Words, negative: Words, *channels: Words) -> Words:
    return sum(((channel ^ negative) * (channel ^ negative) >> 8 for channel in channels), total)


@bytewise
def _lightened(channel: Words, negative: Words, upper: Words, eighth: Words, quarter: Words, half: Words) -> Words:
    """Each of the last three is the upper or the lower row of glow, which gives any mix of the two in eighths."""
    return (channel ^ negative).saturating_sum(upper.averaged(eighth).averaged(quarter).averaged(half)) ^ negative


@kernel
def _gather(
    picture: NDArray[np.uint8],
    pitch: int,
    width: int,
    height: int,
    negative: int,
    sums: NDArray[np.uint16],
    pixel_sums: NDArray[np.int64],
    light: NDArray[np.int64],
) -> None:
    """Sum each block's light. It is squared, so that live cells glow and dim trails hardly do."""
    for block in range(len(light) - 2):
        for x in range(len(sums)):
            sums[x] = 0
        for y in range(block * _BLOCK, min((block + 1) * _BLOCK, height), 2):
            _squares(width, (sums, negative, picture[y * pitch :], picture[min(y + 1, height - 1) * pitch :]))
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


@kernel
def _lay_over(
    picture: NDArray[np.uint8],
    pitch: int,
    width: int,
    height: int,
    negative: int,
    glow: NDArray[np.uint32],
    samples: NDArray[np.int32],
    onward: NDArray[np.uint32],
    scratch: NDArray[np.uint32],
    scratch_bytes: NDArray[np.uint8],
) -> None:
    """Widen the glow smoothly, and add it to the picture."""
    ready = -1
    for y in range(height):
        sample = (y + _BLOCK // 2) // _BLOCK
        for row in range(ready + 1, sample + 2):
            own, following, out = scratch[2], scratch[3], scratch[row & 1]
            for x in range(0, len(samples), RUN):
                stretch_run(glow[row], samples, own, x)
                stretch_run(glow[row][1:], samples, following, x)
            for x in range(len(samples)):
                out[x] = blend(own[x], following[x], onward[x])
            ready = row
        rows, eighths = (scratch_bytes[sample & 1], scratch_bytes[~sample & 1]), y + _BLOCK // 2
        mixture = rows[0], rows[eighths & 1], rows[eighths >> 1 & 1], rows[eighths >> 2 & 1]
        _lightened(width, (picture[y * pitch :], negative, *mixture))
