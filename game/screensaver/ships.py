"""Formations of Life's small spaceships."""

import functools
from random import Random

import numpy as np

from engine.cells import Cells
from engine.formats import load_pattern
from engine.rect import Rect
from engine.rules import LIFE
from engine.symmetries import about_origin, headings
from engine.world import World
from game import library
from game.view.camera import Camera

SHIPS = ("lightweight spaceship", "middleweight spaceship", "heavyweight spaceship")


@functools.cache
def small_cells(name: str) -> Cells:
    """A library pattern, about the origin."""
    return load_pattern(library.lookup(name).path).cells.to_cells().centred()


def turned(cells: Cells, quarters: int) -> Cells:
    """Clockwise about the corner where cell (0, 0) begins."""
    for _ in range(quarters % 4):
        cells = about_origin(cells, "turn", LIFE).moved(-1, 0)
    return cells


@functools.cache
def eastbound(name: str) -> Cells:
    """A ship, turned to fly east or, if it is a glider, south-east."""
    turns = headings(library.lookup(name).displacement, LIFE)[::2]
    quarters = next(quarters for quarters, (dx, dy) in enumerate(turns) if dx > 0 and dy >= 0)
    return turned(small_cells(name), quarters).centred()


def wedge(name: str, ranks: int, spacing: int) -> Cells:
    """Ships in a V like geese, the leader at the origin."""
    ship = eastbound(name)
    places = [(-rank * spacing, side * rank * spacing) for rank in range(ranks) for side in (-1, 1)]
    if name == "glider":
        places = [((x - y) * 2 // 3, (x + y) * 2 // 3) for x, y in places]
    return Cells.union(ship.moved(*place) for place in places)


def raiders(world: World, camera: Camera, random: Random) -> Cells:
    """Two wedges just off opposite sides of the screen, bound for what lies in view."""
    view = camera.visible
    rows, columns = np.nonzero(world.raster(view))
    x = view.x + (int(np.median(columns)) if len(columns) else view.width // 2)
    y = view.y + (int(np.median(rows)) if len(rows) else view.height // 2)
    fleet = wedge(random.choice(SHIPS), random.randint(3, 4), random.randint(9, 12))
    miss = random.randint(-6, 6)
    edge = view.grown(8)
    across = [fleet.moved(edge.x, y), turned(fleet, 2).moved(edge.right, y + miss)]
    down = [turned(fleet, 1).moved(x, edge.y), turned(fleet, 3).moved(x + miss, edge.bottom)]
    return min(map(Cells.union, (down, across)), key=lambda ships: _crowding(world, ships, view))


def _crowding(world: World, ships: Cells, view: Rect) -> int:
    """How many cells lie off screen where the ships would start, and might wreck them unseen."""
    area = ships.bounds or view
    return int(np.count_nonzero(world.raster(area)) - np.count_nonzero(world.raster(area.overlap(view) or view)))
