"""The colour of every shade that `Trails` can produce."""

import functools

import numpy as np
from numpy.typing import NDArray

from game.view.pixels import Layout, Pixels, packed
from game.view.shades import FRESH
from game.view.theme import Ramp, Theme, mix

_FULL_DENSITIES = (160, 150, 120, 100)  # at shifts 1, 2, 3 and beyond: what counts as crowded


def palette_for(theme: Theme, states: int, shift: int, layout: Layout) -> Pixels:
    return _palette(theme, 2 if shift else states, min(shift, len(_FULL_DENSITIES)), layout)


@functools.lru_cache(maxsize=32)
def _palette(theme: Theme, states: int, shift: int, layout: Layout) -> Pixels:
    ages = np.maximum(FRESH - np.arange(256), 0)
    background = np.array(theme.background, np.float32)
    # Most cells die young, so the first few generations get most of the ramp.
    living = _along(theme.ages, np.log1p(ages) / np.log1p(theme.age_length))
    # Under Generations the dying states are the trail, and only its dim end follows them.
    trails = theme.trails if states == 2 else (mix(theme.background, theme.dying[-1], 0.6),)
    length = theme.trail_length if states == 2 else theme.trail_length / 4
    fading = (ages / length) ** 0.6 if length else np.ones(256)
    palette = np.empty((256, 256), np.uint32)
    palette[0] = packed(_along((*trails, theme.background), fading), layout)
    if shift:
        crowding = np.minimum(np.arange(1, 256) / _FULL_DENSITIES[shift - 1], 1) ** 0.65
        settled = _along(theme.density, crowding)[:, None]
        # Where the density has just changed, the colours of youth show through.
        young = background + (living[FRESH - 1] - background) * (0.6 + 0.4 * crowding.astype(np.float32))[:, None, None]
        youth = np.maximum(1 - ages / min(theme.age_length, 12), 0) * (theme.age_length > 1)
        palette[1:] = packed(settled + (young - settled) * youth.astype(np.float32)[:, None], layout)
    else:
        palette[1] = packed(living, layout)
        palette[2:] = packed(_along(theme.dying, np.arange(254) / max(states - 3, 2)), layout)[:, None]
    return palette.ravel()


def _along(ramp: Ramp, shares: NDArray[np.float64]) -> NDArray[np.float32]:
    stops = np.linspace(0, 1, len(ramp))
    return np.stack([np.interp(shares, stops, channel) for channel in zip(*ramp, strict=True)], -1, dtype=np.float32)
