"""How a library pattern moves, from the facts in its file."""

import math

from engine.analysis.motion import Motion
from engine.analysis.periods import Repeat
from engine.rect import Rect
from game.library import Entry

_GROWING = ("puffer", "rake", "breeder", "spacefiller", "replicator", "growth")


def repeat_of(entry: Entry) -> Repeat | None:
    return Repeat(entry.period, entry.displacement) if entry.period else None


def motion_of(entry: Entry, bounds: Rect) -> Motion:
    """`bounds` are those of its first cells. The area adds room for what it is about to do."""
    repeat = repeat_of(entry)
    if entry.kind == "spaceship":
        return Motion("travelling", bounds, repeat)
    if entry.kind in _GROWING or entry.velocity:  # a wick that has a velocity stretches
        return Motion("growing", bounds, repeat)
    if entry.kind == "methuselah":
        if not entry.lifespan:
            return Motion("growing", bounds)
        return Motion("fixed", bounds.grown(round(1.5 * math.sqrt(entry.lifespan))))  # as far as chaos spreads
    if entry.kind == "gun":
        return Motion("fixed", bounds.grown(max(bounds.width, bounds.height) // 3), repeat)
    return Motion("fixed", bounds, repeat)
