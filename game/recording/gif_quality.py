"""What a busy GIF gives up to stay small enough to post. Its size is estimated from a few pairs of frames."""

import functools
import math
from dataclasses import dataclass, replace

import pygame

from game.recording.colours import ENTRIES, ColourTable
from game.recording.film import Film, RenderOptions, Report, frames
from game.recording.gif import bytes_to_change

_BUDGET = 4_000_000  # bytes
_BUDGET_SECONDS = 15  # a longer film gets more in proportion
_WORST_BYTES_A_PIXEL = 0.5  # in a painted frame
_SAMPLES = 12


@dataclass(frozen=True)
class GifQuality:
    glow: bool = True
    colours: int = ENTRIES
    stride: int = 1  # frames of the film to each in the file

    def applied_to(self, options: RenderOptions) -> RenderOptions:
        return options if self.glow else replace(options, theme=replace(options.theme, glow=0))

    def __str__(self) -> str:
        savings = {"no glow": not self.glow, "fewer colours": self.colours < ENTRIES, "fewer frames": self.stride > 1}
        return ", ".join(words for words, made in savings.items() if made)


# The least noticed comes first. The glow goes before the colours are few, because it would show as bands.
_LADDER = (
    GifQuality(),
    GifQuality(colours=128),
    GifQuality(glow=False),
    GifQuality(glow=False, colours=48),
    GifQuality(glow=False, colours=32),
    GifQuality(glow=False, colours=48, stride=2),
    GifQuality(glow=False, colours=32, stride=2),
    GifQuality(glow=False, colours=32, stride=3),
)


def choose_quality(film: Film, options: RenderOptions, report: Report) -> tuple[GifQuality, ColourTable]:
    """The richest that fits the budget, or else the leanest that the film allows."""
    budget = _BUDGET * max(film.seconds / _BUDGET_SECONDS, 1)
    exact = [options.theme.background, options.theme.text, *options.theme.ages]
    numbers = {(film.length - 1) * sample // (_SAMPLES - 1) for sample in range(_SAMPLES)}
    if options.full_quality or film.length < 2 or math.prod(film.size) * film.length * _WORST_BYTES_A_PIXEL < budget:
        return GifQuality(), ColourTable(frames(film, options, report, numbers), exact)
    middles = {max(film.length * (2 * sample + 1) // (2 * _SAMPLES), 1) for sample in range(_SAMPLES)}
    wanted = sorted(middles | {number - 1 for number in middles} | {0, film.length - 1})

    @functools.lru_cache(1)
    def samples(glow: bool) -> dict[int, pygame.Surface]:
        def halfway(share: float | None) -> None:
            report(((share or 0) + (not glow)) / 2)

        painted = frames(film, GifQuality(glow).applied_to(options), halfway, wanted)
        return {number: frame.copy() for number, frame in zip(wanted, painted, strict=True)}

    may_drop_frames = not (film.loops or options.every_frame)
    for quality in (each for each in _LADDER if each.stride == 1 or may_drop_frames):
        seen = samples(quality.glow)
        table = ColourTable([seen[number] for number in {0, *middles, film.length - 1}], exact, quality.colours)
        change = sum(bytes_to_change(table.indices(seen[at - 1]), table.indices(seen[at])) for at in middles)
        if change / len(middles) * film.length / quality.stride**0.85 <= budget:  # frames further apart differ more
            break
    return quality, table
