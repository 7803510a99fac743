"""How a world is watched: the view that goes with a saved world, and the one that suits a pattern from the library."""

from dataclasses import dataclass
from fractions import Fraction

from engine.pattern import Pattern
from game.library import Entry
from game.library.motion import motion_of
from game.play.viewpoint import CameraMode, Viewpoint
from game.storage.world_file import State
from game.view.camera import Camera

_CAMERA_MODES = {"fixed": CameraMode.FREE, "travelling": CameraMode.ESCORT, "growing": CameraMode.FIT}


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
    motion = motion_of(entry, bounds)
    return View(viewpoint.fitting(motion.area), entry.speed, _CAMERA_MODES[motion.kind], playing=True)
