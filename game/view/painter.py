"""The one painter behind the window, the thumbnails, the GIFs and the screensaver."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pygame

from engine.cells import Cells
from engine.rect import Rect
from engine.world import World
from game.view.camera import Camera
from game.view.edge import draw_edge
from game.view.glow import add_glow
from game.view.palette import palette_for
from game.view.pixels import layout_of, packed
from game.view.shades import mark
from game.view.theme import Colour, Theme, load_theme
from game.view.tiles import Tiling, draw_tiles
from game.view.trails import Trails, shift_for, squares_of

_SHAPED_FROM, _FULLY_SHAPED = 3, 7  # pixels a cell: smaller cells have no room for gaps and corners
_GRID_FROM, _FULL_GRID = 4, 12


class Ghost(NamedTuple):
    cells: Cells
    colour: Colour
    opacity: float


class Painter:
    """It remembers ages and trails between frames. Any of its settings may be changed at any time."""

    def __init__(self, theme: Theme, grid: bool = False, trails: bool = True, edge: bool = True) -> None:
        self.theme, self.grid, self.trails, self.edge = theme, grid, trails, edge
        self.ghosts: tuple[Ghost, ...] = ()  # those in the latest frame, for a recording to repeat
        self._memory = Trails()

    def reset(self) -> None:
        """Forget ages and trails, for a new world."""
        self._memory = Trails()

    def recall(self, trails: Trails) -> None:
        """Take over ages and trails that were watched elsewhere."""
        self._memory = trails

    def fill_in(self, trails: Trails) -> None:
        """The same, but only for the places that were out of sight here."""
        trails.prefer(self._memory)
        self._memory = trails

    def observe(self, world: World, camera: Camera) -> None:
        """Bring ages and trails up to date without drawing."""
        self._memory.observe(world, camera)

    def paint(self, surface: pygame.Surface, world: World, camera: Camera) -> None:
        """Fill the whole surface, about the camera's centre."""
        if surface.get_bytesize() != 4:
            deep = pygame.Surface(surface.get_size(), depth=32)
            self.paint(deep, world, camera)
            surface.blit(deep)
            return
        if 0 in surface.get_size():
            return
        camera = camera.resized(surface.get_size())
        self.ghosts = ()
        self.observe(world, camera)
        memory = self._memory
        layout = layout_of(surface)
        theme = self.theme if self.trails else replace(self.theme, trail_length=0)
        tiling = self._tiling(camera, memory.area, memory.shift)
        if self.grid:
            tiling = replace(tiling, grid=_ramp(camera.zoom, _GRID_FROM, _FULL_GRID))
        palette = palette_for(theme, world.rule.states, memory.shift, layout)
        draw_tiles(surface, memory.shades, palette, tiling, int(packed(theme.grid, layout)))
        if theme.glow:
            add_glow(surface, theme, camera.zoom)
        if self.edge and world.rule.topology.bounded:
            draw_edge(surface, world.rule.topology, camera, theme)

    def paint_ghost(
        self, surface: pygame.Surface, cells: Cells, camera: Camera, colour: Colour | None = None, opacity: float = 0.6
    ) -> None:
        """Lay cells that are not in the world, such as a stroke or a stamp, over a painted frame."""
        shift = shift_for(camera)
        shown = cells.bounds and cells.bounds.overlap(camera.visible)
        if shown is None:
            return
        # Squares count from the cells' own corner, so that their coordinates fit in a machine word.
        area = squares_of(shown.moved(-cells.x, -cells.y), shift).grown(3)
        shades = np.zeros((area.height, area.width), np.uint16)
        mark(cells.xs, cells.ys, np.ascontiguousarray(cells.live), min(shift, 63), area.x, area.y, shades)
        tiling = self._tiling(camera.at(camera.x - cells.x, camera.y - cells.y), area, shift)
        left, top = (math.ceil(side + tiling.width) for side in tiling.origin)
        size = (math.floor((squares - 4) * tiling.width) + 1 for squares in (area.width, area.height))
        patch = pygame.Rect(left, top, *size).clip(surface.get_rect())
        ghost = pygame.Surface(patch.size, pygame.SRCALPHA)
        tint = colour or self.theme.ages[0]
        palette = np.array([ghost.map_rgb((*tint, alpha)) for alpha in (0, round(255 * opacity))]).astype(np.uint32)
        self.ghosts += (Ghost(cells, tint, opacity),)
        if patch:
            origin = tiling.origin[0] - patch.x, tiling.origin[1] - patch.y
            draw_tiles(ghost, shades, palette, replace(tiling, origin=origin))
            surface.blit(ghost, patch)

    def _tiling(self, camera: Camera, area: Rect, shift: int) -> Tiling:
        width = math.ldexp(camera.zoom, shift)
        shaped = _ramp(width, _SHAPED_FROM, _FULLY_SHAPED)
        gap = self.theme.gap * width * shaped
        radius = self.theme.roundness * (width - gap) / 2 * shaped
        return Tiling(camera.screen_of(area.x << shift, area.y << shift), width, gap, radius)


def warm_up() -> None:
    """Compile, or load from the cache, everything that painting needs."""
    cells = Cells.of([(0, 0)])
    surface = pygame.Surface((16, 16), depth=32)
    painter = Painter(load_theme())
    world = World(cells)
    for zoom in (8, 1 / 16):
        painter.paint(surface, world, Camera((16, 16), zoom=zoom))
    painter.paint_ghost(surface, cells, Camera((16, 16)))


def _ramp(value: float, start: float, end: float) -> float:
    return min(max((value - start) / (end - start), 0.0), 1.0)
