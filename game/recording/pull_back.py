"""A zoom from single cells out to the whole pattern while time speeds up, for films and for the screensaver."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from engine.rect import Rect
from engine.world import Snapshot, World
from game.recording.film import Report, run_to, silently, world_at
from game.view.bulk import bulk_of, overview
from game.view.camera import Camera, ease

_CLOSE_ZOOM = 16
_OPENING_SPEED = 12  # generations a second


@dataclass(frozen=True)
class PullBack:
    close: Camera
    far: Camera
    start: int
    generations: int
    seconds: float
    engine: str  # left to choose a frame at a time, a world may never see that HashLife wins in the long run

    @classmethod
    def plan(
        cls,
        opening: Snapshot,
        size: tuple[int, int],
        seconds: float,
        generations: int | None = None,
        cell: float | None = None,
        report: Report = silently,
    ) -> "PullBack":
        """Runs a copy of the world to the end, to see how far back to go. So call it beside a window's loop."""
        world = world_at(opening)
        first = world.bounds or Rect(0, 0, 1, 1)
        close = Camera(size, zoom=cell or _CLOSE_ZOOM).at(*_busy_place(world, first))
        generations = generations or min(max(2**13, 16 * max(first.width, first.height)), 2**20)
        run_to(world, opening.generation + generations, report)
        far = Camera.fitting(Rect.around([first, bulk_of(world)]), size, 0.06, close.zoom)
        engine = "hashlife" if world.engine == "hashlife" else "auto"
        return cls(close, far, opening.generation, generations, seconds, engine)

    def camera_at(self, fraction: float) -> Camera:
        return self.close.towards(self.far, ease(fraction))

    def generation_at(self, fraction: float) -> int:
        """Time runs evenly at first, and then grows in step with the view, so that things keep their pace on screen."""
        if fraction >= 1:
            return self.start + self.generations
        even = min(_OPENING_SPEED * self.seconds, self.generations)
        growth = (math.log2(self.generations) - math.log2(even)) * ease(fraction) ** 1.25
        elapsed = int(Fraction(max(fraction, 0) * even * 2 ** (growth % 1)) * 2 ** int(growth))
        spare_bits = max(elapsed.bit_length() - 8, 0)  # round numbers are quick for HashLife
        return self.start + (elapsed >> spare_bits << spare_bits)


def _busy_place(world: World, area: Rect) -> tuple[int, int]:
    """Home in on live cells, through ever finer pictures, choosing the crowded square nearest the middle."""
    while True:
        shift, squares, density = overview(world, area, 5)
        rows, columns = np.nonzero(density >= density.max() * 0.6 if shift else density >= min(density.max(), 1))
        nearest = np.argmin(np.hypot(rows - squares.height / 2, columns - squares.width / 2))
        area = Rect(
            squares.x + int(columns[nearest]) << shift, squares.y + int(rows[nearest]) << shift, 1 << shift, 1 << shift
        )
        if not shift:
            return area.x, area.y
