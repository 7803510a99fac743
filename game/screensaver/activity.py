"""Where things are changing, on screen and just off it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.world import World
from game.view.camera import Camera
from game.view.trails import shift_for, squares_of

ASH_PERIOD = 6  # looks this many generations apart see no change in still lifes, blinkers or pulsars
_MOST_SPOTS = 1500
_FEWEST_CHANGES = 6


@dataclass(frozen=True)
class Activity:
    camera: Camera
    spots: NDArray[np.float64]  # a sample of the changes, as [x, y] in cells from the camera's centre
    share: float  # of the screen that has changed


class Look:
    """A picture of the world, twice as wide and high as the screen, to compare with the world later."""

    def __init__(self, world: World, camera: Camera) -> None:
        wider = camera.zoomed(0.5)
        self._shift = shift_for(wider.zoom)
        self._area = squares_of(wider.visible, self._shift)
        self._picture = world.raster(self._area, self._shift)

    def activity(self, world: World, camera: Camera) -> Activity:
        area, side = self._area, 1 << self._shift
        changes = np.flatnonzero(world.raster(area, self._shift) != self._picture)
        stride = len(changes) // _MOST_SPOTS + 1
        rows, columns = np.divmod(changes[::stride], area.width)
        corner = float(area.x * side - camera.x), float(area.y * side - camera.y)
        spots = (np.column_stack([columns, rows]) + 0.5) * float(side) + corner
        shown = stride * int((np.abs(spots) * 2 * camera.zoom < camera.size).all(axis=1).sum())
        share = shown * (side * camera.zoom) ** 2 / (camera.size[0] * camera.size[1])
        return Activity(camera, spots, share if shown >= _FEWEST_CHANGES else 0)
