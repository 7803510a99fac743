"""A zoom from single cells out to the whole pattern while time speeds up, for films and for the screensaver."""

import math
import time
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from engine.rect import Rect
from engine.tree import Tree
from engine.world import Snapshot, World
from game.recording.film import SLICE_SECONDS, Report, run_to, silently
from game.view.bulk import bulk_of, overview
from game.view.camera import Camera, ease

_CLOSE_ZOOM = 16
_OPENING_SPEED = 12  # generations a second
_FIRST_LOOK = 512  # the generation at which a pattern is first asked whether it has exploded
_FEW_CELLS = 64_000  # so few are quick to run, however they lie
_MOST_CHAOS = 2000  # different squares of 32 x 32 cells: a field about 1,500 cells wide, which is a blur from afar
_REPETITIVE = 8  # places for each different square. HashLife makes light work of such a pattern, at any size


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
        world = World.at(opening)
        first = world.bounds or Rect(0, 0, 1, 1)
        close = Camera(size, zoom=cell or _CLOSE_ZOOM).at(*_busy_place(world, first))
        if generations:
            run_to(world, opening.generation + generations, report)
        else:
            usual = min(max(2**13, 16 * max(first.width, first.height)), 2**20)
            if not _run_unless_it_explodes(world, usual, report):
                world = _world_as_it_explodes(opening, usual, report)
            generations = world.generation - opening.generation
        far = Camera.fitting(Rect.around([first, bulk_of(world)]), size, 0.06, close.zoom)
        engine = "hashlife" if world.leaps else "auto"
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
        return self.start + ((elapsed >> spare_bits) << spare_bits)


def _run_unless_it_explodes(world: World, generations: int, report: Report) -> bool:
    """Whether it got there. It heads straight for the end, for a run in short stages would not be given to HashLife."""
    end = world.generation + generations
    looked_at = first_population = world.population
    while not world.advance(end, time.perf_counter() + SLICE_SECONDS):
        report(None)
        if world.population > 2 * looked_at:
            if _has_exploded(world, first_population):
                return False
            looked_at = world.population
    return not _has_exploded(world, first_population)


def _world_as_it_explodes(opening: Snapshot, most: int, report: Report) -> World:
    """After a round number of generations, so that a command makes the same film on a fast machine and a slow one."""
    world = World.at(opening)
    generations = _FIRST_LOOK
    while generations < most:
        if _has_exploded(run_to(world, opening.generation + generations, report), opening.population):
            return world
        generations *= 2
    return run_to(world, opening.generation + most, report)


def _has_exploded(world: World, first_population: int) -> bool:
    """Whether it has grown into a wide field of chaos, where each doubling of time costs eight times the work."""
    if world.population < max(2 * first_population, _FEW_CELLS):
        return False
    cells = world.contents()
    layers = (cells if isinstance(cells, Tree) else Tree.from_cells(cells)).layers()
    different = len(layers.leaves)
    return different > _MOST_CHAOS and layers.places_of_leaves() < _REPETITIVE * different


def _busy_place(world: World, area: Rect) -> tuple[int, int]:
    """Home in on live cells, through ever finer pictures, choosing the crowded square nearest the middle."""
    while True:
        shift, squares, density = overview(world, area, 5)
        rows, columns = np.nonzero(density >= density.max() * 0.6 if shift else density >= min(density.max(), 1))
        nearest = np.argmin(np.hypot(rows - squares.height / 2, columns - squares.width / 2))
        x, y = squares.x + int(columns[nearest]), squares.y + int(rows[nearest])
        area = Rect(x << shift, y << shift, 1 << shift, 1 << shift)
        if not shift:
            return area.x, area.y
