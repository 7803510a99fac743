"""Where things are changing, on screen and just off it."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.rect import Rect
from engine.world import World
from game.view.camera import Camera
from game.view.trails import shift_for, squares_of

Runs = NDArray[np.uint64]
_RUN = 8  # squares side by side, compared as one word
ASH_PERIOD = 6  # looks this many generations apart see no change in still lifes, blinkers or pulsars
_MOST_SPOTS = 1500
_FEWEST_CHANGES = 6


@dataclass(frozen=True)
class Activity:
    camera: Camera
    spots: NDArray[np.float64]  # a sample of the changes, as [x, y] in cells from the camera's centre
    share: float  # of the screen that has changed


class ActivityWatcher:
    """Watches an area twice as wide and high as the screen. What repeats one of its last few looks is not news."""

    def __init__(self, memory: int) -> None:
        self._looks: deque[tuple[Rect, Runs]] = deque(maxlen=memory)
        self._shift = 0

    def look(self, world: World, camera: Camera) -> Activity | None:
        """None when there is no earlier look at this scale to compare with."""
        wider = camera.zoomed(0.5)
        shift = shift_for(wider)
        if shift != self._shift:
            self._looks.clear()
            self._shift = shift
        squares = squares_of(wider.visible, shift)
        area = Rect.between(squares.x // _RUN, squares.y, -(-squares.right // _RUN), squares.bottom)
        runs = world.raster(Rect(area.x * _RUN, area.y, area.width * _RUN, area.height), shift).view(np.uint64)
        changes = self._changes(area, runs) if self._looks else None
        self._looks.append((area, runs))
        if changes is None:
            return None
        stride = len(changes) // _MOST_SPOTS + 1
        side = 1 << shift
        rows, columns = np.divmod(changes[::stride], area.width * _RUN)
        corner = float(area.x * _RUN * side - camera.x), float(area.y * side - camera.y)
        spots = (np.column_stack([columns, rows]) + 0.5) * float(side) + corner
        shown = stride * int((np.abs(spots) * 2 * camera.zoom < camera.size).all(axis=1).sum())
        share = shown * (side * camera.zoom) ** 2 / (camera.size[0] * camera.size[1])
        return Activity(camera, spots, share if shown >= _FEWEST_CHANGES else 0)

    def _changes(self, area: Rect, runs: Runs) -> NDArray[np.intp]:
        """The squares that differ from the last look, in runs that differ from every look."""
        differences = np.zeros_like(runs)
        for age, (old_area, old_runs) in enumerate(reversed(self._looks)):
            if shared := area.overlap(old_area):
                here = shared.slices_in(area)
                changed = runs[here] ^ old_runs[shared.slices_in(old_area)]
                differences[here] = differences[here] * (changed != 0) if age else changed
        return np.flatnonzero(differences.view(np.uint8) != 0)
