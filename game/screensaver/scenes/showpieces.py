"""Patterns from the library, shown whole: machines and oscillators, and methuselahs from their few cells."""

from dataclasses import replace

from engine.formats import load_pattern
from engine.pattern import Pattern
from game import library
from game.library import Entry
from game.screensaver.activity import ASH_PERIOD
from game.screensaver.scene import Brief, Scene, steady
from game.screensaver.seeker import Seeker
from game.view.camera import Camera

_SHOWY = ("oscillator", "gun", "spacefiller", "wick", "synthesis", "circuit", "other rule")
_FEWEST_CELLS = 36


def showpieces() -> list[Entry]:
    """Not those of the shortest periods, which only blink."""
    showy = (entry for entry in library.entries() if entry.kind in _SHOWY and not entry.velocity)
    return [
        entry
        for entry in showy
        if (entry.period or 99) > ASH_PERIOD and pattern_of(entry).cells.population >= _FEWEST_CELLS
    ]


def methuselahs() -> list[Entry]:
    return [entry for entry in library.entries() if entry.kind == "methuselah" and (entry.lifespan or 0) > 1000]


def showpiece(brief: Brief, entry: Entry) -> Scene:
    pattern = pattern_of(entry)
    whole = Camera.fitting(pattern.cells.bounds, brief.size, 0.14, 26)
    repeats = entry.kind in ("oscillator", "gun", "circuit") or entry.period is not None
    seconds = brief.seconds * (0.5 if repeats else 1)
    camera = Seeker(whole, min(whole.zoom, 3), max(whole.zoom, 12))
    near, far = whole.zoomed(1.25), whole.zoomed(0.8)
    speed = steady(min(max(entry.speed, 10), 60))
    if repeats:
        return Scene(
            pattern, note_on(entry), lambda now: near.towards(far, now / seconds), speed, seconds, repeats=True
        )
    return Scene(pattern, note_on(entry), camera, speed, seconds)


def methuselah(brief: Brief, entry: Entry) -> Scene:
    """It starts slowly, while the cells can be counted, and gathers pace."""
    pattern = pattern_of(entry)
    camera = Seeker(Camera.fitting(pattern.cells.bounds, brief.size, 0.3, 48), 6, 48)

    def generations(seconds: float) -> int:
        return int(4 * seconds + 1.3 * min(seconds, 10) ** 2 + 26 * max(seconds - 10, 0))

    return Scene(pattern, note_on(entry), camera, generations, brief.seconds, stirs=2, dull=0.004)


def pattern_of(entry: Entry) -> Pattern:
    return replace(load_pattern(entry.path), name=entry.name)


def note_on(entry: Entry) -> str:
    return f"{entry.description} Found by {entry.discoverer}." if entry.discoverer else entry.description
