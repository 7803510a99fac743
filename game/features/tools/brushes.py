"""The brush, the spray and the eraser. A stroke stays out of the world, whole, until the button is released."""

import math
import random

import pygame

from engine.cells import EMPTY, Cells
from engine.edits import Mode
from engine.errors import GlowlifeError
from engine.rect import Rect
from game.features.tools.options_bar import OptionsBar
from game.features.tools.strokes import MAX_SWEEP, ZOOM_IN, Position, speckled, straightened, sweep
from game.features.tools.symmetry import SYMMETRY_BUTTONS, Symmetry
from game.play.feature import Tool
from game.play.game import Game
from game.play.placing import on_grid, put

SIZES = (1, 2, 3, 4, 5, 7, 9, 12, 16, 24, 32, 48, 64)  # in cells, or in pixels once cells are smaller than those
_MAX_STRIPS = 2**18  # of a whole stroke, each up to 64 cells in a row


class Brush(Tool):
    name, icon = "brush", "brush"
    mode: Mode = "add"
    size = 1

    def __init__(self, symmetry: Symmetry) -> None:
        self._symmetry = symmetry
        self._notches = 0.0
        self._start: Position | None = None  # None between strokes
        self._last: Position = 0, 0
        self._stroke = EMPTY
        self._erasing = self._straight = self._moved = False

    def press(self, game: Game) -> None:
        self._start = self._last = game.cell
        self._straight, self._moved = game.ui.inputs.shift, False
        toggles = self._width(game) == 1 and game.world.raster(Rect(*game.cell, 1, 1)).any()
        self._erasing = self.mode == "erase" or bool(toggles)
        self._extend(game)

    def drag(self, game: Game) -> None:
        if self._start and game.cell != self._last:
            self._moved = True
            self._extend(game)

    def release(self, game: Game) -> None:
        self.drag(game)
        stroke = self._stroke
        clicked = self._start and not self._moved and self._width(game) == 1
        self.cancel(game)
        put(game, stroke, "erase" if self._erasing else "add")
        if stroke and clicked and self.mode == "add" and game.pace.playing:
            game.pace.pause()
            game.toast("Paused, so that your cells stay. Add some more, then press Space.")

    def cancel(self, game: Game) -> bool:
        drawing = self._start is not None
        self._start = None
        self._stroke = EMPTY
        return drawing

    def resize(self, notches: float) -> None:
        steps, self._notches = divmod(self._notches + notches + 0.5, 1)
        self._notches -= 0.5
        self.size = SIZES[min(max(SIZES.index(self.size) + int(steps), 0), len(SIZES) - 1)]

    def draw_world(self, game: Game) -> None:
        surface, theme, camera = game.ui.surface, game.theme, game.camera
        colour, opacity = (theme.death, 0.45) if self._erasing else (theme.ages[0], 1.0)
        game.painter.paint_ghost(surface, on_grid(game, self._stroke), camera, colour, opacity)
        if not (game.dragging or game.pointing) or not game.panel_opacity:
            return
        self._symmetry.draw_axes(game)
        width = self._width(game)
        line = max(round(game.ui.scale), 1)
        side = max(width * camera.zoom, 6)
        ink = theme.death if self.mode == "erase" else theme.text
        x, y = camera.screen_of(*(coordinate - (width - 1) // 2 for coordinate in game.cell))
        centre = (x + width * camera.zoom / 2, y + width * camera.zoom / 2)
        if width <= 3:
            outline = pygame.FRect(0, 0, side + 2, side + 2).move_to(center=centre)
            pygame.draw.rect(surface, ink, outline, line, round(side / 4))
        else:
            pygame.draw.aacircle(surface, ink, centre, side / 2 + 1, line)

    def draw_options(self, game: Game) -> None:
        bar = OptionsBar(game, self._options_width())
        share = bar.slider("Size", SIZES.index(self.size) / (len(SIZES) - 1), str(self.size))
        if share is not None:
            self.size = SIZES[round(share * (len(SIZES) - 1))]
        self._draw_more_options(bar)
        bar.gap()
        bar.actions(SYMMETRY_BUTTONS)

    def _options_width(self) -> float:
        return OptionsBar.SLIDER + OptionsBar.GAP + OptionsBar.BUTTON * len(SYMMETRY_BUTTONS)

    def _draw_more_options(self, bar: OptionsBar) -> None: ...

    def _ink(self, cells: Cells) -> Cells:
        return cells

    def _width(self, game: Game) -> int:
        return math.ceil(self.size / min(game.camera.zoom, 1))

    def _extend(self, game: Game) -> None:
        """Past the cap on its size, a stroke ends where it had got to."""
        start, mirror, rule = self._start, self._symmetry, game.world.rule
        self._start = None
        if len(self._stroke.xs) > _MAX_STRIPS or start is None:
            raise GlowlifeError(ZOOM_IN)
        ends = (start, straightened(start, game.cell)) if self._straight else (self._last, game.cell)
        cells = mirror.copies(self._ink(sweep(*ends, self._width(game), MAX_SWEEP // mirror.count(rule))), rule)
        self._stroke = cells if self._straight else Cells.union([self._stroke, cells])
        self._start, self._last = start, game.cell


class Spray(Brush):
    name, icon = "spray", "spray-can"
    size = 12
    density = 0.35
    _seed = 0

    def press(self, game: Game) -> None:
        self._seed = random.getrandbits(64)
        super().press(game)

    def _ink(self, cells: Cells) -> Cells:
        return speckled(cells, self.density, self._seed)

    def _options_width(self) -> float:
        return super()._options_width() + OptionsBar.SLIDER

    def _draw_more_options(self, bar: OptionsBar) -> None:
        if (share := bar.slider("Density", (self.density - 0.05) / 0.9, f"{self.density:.0%}")) is not None:
            self.density = 0.05 + round(share * 18) * 0.05


class Eraser(Brush):
    name, icon = "eraser", "eraser"
    mode = "erase"
    size = 7
