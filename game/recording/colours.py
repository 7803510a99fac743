"""One table of colours for a whole GIF. A colour always maps to the same entry, undithered, so nothing flickers."""

from collections.abc import Iterable

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image

from engine.jit import kernel

Indices = NDArray[np.uint8]
TRANSPARENT = 0
ENTRIES = 255
_MOST_SAMPLES = 6000


class ColourTable:
    def __init__(
        self, samples: Iterable[pygame.Surface], exact: Iterable[tuple[int, int, int]], entries: int = ENTRIES
    ) -> None:
        """Choose colours that suit some of the frames. Those in `exact` are kept as they are."""
        kept = list(dict.fromkeys(exact))[: entries // 4]
        chosen = _choose(*_histogram(samples), entries - len(kept))
        self.colours = [kept[0], *dict.fromkeys(kept + chosen)]  # entry 0 is the transparent one
        self._channels = np.array(self.colours, np.int32).T.copy()
        self._known = np.zeros(2**24, np.uint8)  # only the pages that are used take memory

    def indices(self, frame: pygame.Surface) -> Indices:
        indices = np.empty(frame.get_size()[::-1], np.uint8)
        _look_up(_pixels(frame), self._channels, self._known, indices.ravel())
        return indices


def _pixels(frame: pygame.Surface) -> NDArray[np.uint32]:
    """0xRRGGBB under a spare byte, as a plain 32-bit surface holds them."""
    return pygame.surfarray.pixels2d(frame).T.ravel()


def _histogram(samples: Iterable[pygame.Surface]) -> tuple[np.ndarray, np.ndarray]:
    parts = [np.unique_counts(_pixels(frame) & 0xFFFFFF) for frame in samples]
    colours, places = np.unique(np.concatenate([part.values for part in parts]), return_inverse=True)
    return colours, np.bincount(places, np.concatenate([part.counts for part in parts]))


def _choose(colours: NDArray[np.uint32], counts: NDArray[np.float64], entries: int) -> list[tuple[int, int, int]]:
    channels = np.stack([colours >> 16, colours >> 8, colours], -1).astype(np.uint8)
    if len(colours) > entries:
        weights = np.cumsum(counts**0.5)  # by plain counts, the vast dark glow would leave the cells no entries
        picks = Image.fromarray(channels[np.searchsorted(weights, np.linspace(0, weights[-1], _MOST_SAMPLES))][None])
        # Median cut smooths the common colours, and the outliers leave no rare one far from an entry.
        common = np.unique(np.asarray(picks.quantize(entries // 3).convert("RGB"))[0], axis=0)
        channels = np.concatenate([common, _outliers(channels, common, entries - len(common))])
    return [(red, green, blue) for red, green, blue in channels.tolist()]


def _outliers(colours: NDArray[np.uint8], chosen: NDArray[np.uint8], count: int) -> NDArray[np.uint8]:
    """Again and again, the colour that is furthest from all those chosen so far."""
    colours = colours[:: len(colours) // _MOST_SAMPLES + 1]
    channels = colours.T.astype(np.float32, order="C")
    gaps = np.full(len(colours), np.inf, np.float32)
    picks = []
    for step in range(len(chosen) + count):
        picks.append(chosen[step] if step < len(chosen) else colours[gaps.argmax()])
        np.minimum(gaps, np.square(channels - picks[-1][:, None]).sum(0), out=gaps)
    return np.array(picks[len(chosen) :])


@kernel
def _look_up(pixels: NDArray[np.uint32], channels: NDArray[np.int32], known: Indices, indices: Indices) -> None:
    reds, greens, blues = channels[0][1:], channels[1][1:], channels[2][1:]
    for pixel in range(len(pixels)):
        colour = pixels[pixel] & 0xFFFFFF
        if not known[colour]:
            best = np.int32(2**31 - 1)  # the distance, above the entry's number
            for entry in range(len(reds)):
                red = reds[entry] - (colour >> 16)
                green = greens[entry] - ((colour >> 8) & 255)
                blue = blues[entry] - (colour & 255)
                distance = 3 * red * red + 4 * green * green + 2 * blue * blue
                best = min(best, np.int32((distance << 8) | entry))
            known[colour] = (best & 255) + 1
        indices[pixel] = known[colour]
