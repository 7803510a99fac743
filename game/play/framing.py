"""How a world is watched: the view that goes with a saved world, and the one that suits a pattern from the library."""

import math
from dataclasses import dataclass
from fractions import Fraction

from engine.pattern import Pattern
from game.library import Entry
from game.play.viewpoint import CameraMode, Viewpoint
from game.storage.world_file import State
from game.view.camera import Camera

_GROWING = ("puffer", "rake", "breeder", "spacefiller")


@dataclass(frozen=True)
class View:
    camera: Camera | None = None  # None shows all of the world
    speed: float | None = None  # None leaves this, or `playing`, as it is
    mode: CameraMode = CameraMode.FREE
    playing: bool | None = None


def saved_view(state: State) -> View:
    x, y, zoom = state.camera
    mode = CameraMode(state.tracking) if state.tracking in (CameraMode.FIT, CameraMode.ESCORT) else CameraMode.FREE
    return View(Camera((1, 1), Fraction(x), Fraction(y), zoom), float(state.speed), mode, state.playing)


def entry_view(entry: Entry, pattern: Pattern, viewpoint: Viewpoint) -> View:
    """At its pace, with room for what it is about to do."""
    bounds = pattern.cells.bounds
    if bounds is None:
        return View(speed=entry.speed, playing=True)
    if entry.lifespan and entry.kind == "methuselah":  # chaos spreads about as the square root of time
        bounds = bounds.grown(round(1.5 * math.sqrt(entry.lifespan)))
    elif entry.kind == "gun":
        bounds = bounds.grown(max(bounds.width, bounds.height) // 3)
    stretches = entry.kind == "wick" and entry.velocity
    if entry.kind in _GROWING or stretches or not (entry.in_life or entry.period):
        mode = CameraMode.FIT
    else:
        mode = CameraMode.ESCORT if entry.velocity else CameraMode.FREE
    return View(viewpoint.fitting(bounds), entry.speed, mode, playing=True)
