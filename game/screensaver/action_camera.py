"""A camera that goes where things are changing."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from game.screensaver.activity import Activity
from game.view.camera import Camera

_CANDIDATES = 120
_FILL = 0.8  # the share of the screen that the action should span
_BREATH = 0.45  # how far the widest zoom swings, as a share of it
_BREATH_SECONDS = 41


@dataclass(frozen=True)
class ActionCamera:
    opening: Camera
    far: float  # the zooms that it keeps between
    near: float
    centred: bool = False  # a symmetric scene only zooms, so that it stays symmetric on screen

    def goal(self, activity: Activity, seconds: float) -> Camera | None:
        """Where to head for, or None when nothing is happening."""
        camera = activity.camera
        spots = activity.spots
        if not len(spots):
            return None
        screen = np.array(camera.size) / camera.zoom
        if self.centred:
            reach = np.quantile(np.abs(spots / screen).max(axis=1), 0.8)
            centre = np.zeros(2)
        else:
            centre = _busiest(spots / screen) * screen
            distances = np.abs((spots - centre) / screen).max(axis=1)
            reach = np.quantile(distances[distances <= max(0.8, distances.min())], 0.85)
        # When the action overflows any view, the camera breathes in and out.
        far = self.far * (1 + _BREATH * (1 + math.cos(math.tau * seconds / _BREATH_SECONDS)))
        zoom = min(max(camera.zoom * _FILL / 2 / max(reach, 0.01), far), self.near)
        return Camera(camera.size, camera.x + Fraction(centre[0]), camera.y + Fraction(centre[1]), zoom)


def _busiest(spots: NDArray[np.float64]) -> NDArray[np.float64]:
    """The middle of the largest crowd, in screens. The mean of all could be the empty space between two crowds."""
    candidates = spots[:: len(spots) // _CANDIDATES + 1]
    crowds = _nearness(candidates[:, None] - candidates, 0.2).sum(axis=1)
    best = candidates[np.argmax(crowds * _nearness(candidates, 0.6))]  # one in view wins a close contest
    return np.average(spots, axis=0, weights=_nearness(spots - best, 0.35))


def _nearness(offsets: NDArray[np.float64], spread: float) -> NDArray[np.float64]:
    return np.exp(-(offsets**2).sum(axis=-1) / (2 * spread**2))
