"""The stamp: a pattern in hand, shown as a ghost under the pointer and put down with a click."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace

import pygame

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.rules import PLANE, Rule
from engine.tree import Tree
from engine.world import World
from game.play.game import Game, Tool
from game.play.tools import symmetry
from game.play.tools.placing import put
from game.play.tools.symmetry import Symmetry
from game.sources import open_pattern
from game.ui.dock import OptionsBar
from game.ui.widgets import button
from game.view.camera import Camera
from game.view.painter import Painter
from game.view.theme import Theme

TURNS = {"turn": "rotate-cw", "flip-x": "flip-horizontal-2", "flip-y": "flip-vertical-2"}
MAX_REWORKED = 2**20  # live cells that can be turned, mirrored or stepped within a frame or two
_STARTERS = ("glider", "lightweight spaceship", "Gosper glider gun", "pulsar", "R-pentomino")
_RECENT = 6


@dataclass(frozen=True, eq=False)
class Held:
    name: str
    cells: Cells
    phase: int = 0  # generations on from `cells`


class Stamp(Tool):
    name, icon = "stamp", "stamp"

    def __init__(self) -> None:
        self._recent: list[Held] = []
        self._chosen = 0

    def pick_up(self, game: Game, cells: Cells | Tree, name: str = "") -> None:
        """Take a pattern in hand, and switch to this tool."""
        if not cells:
            raise GlowlifeError("There are no live cells to stamp")
        held = Held(name or "Pasted cells", cells.to_cells() if isinstance(cells, Tree) else cells)
        others = [other for other in self.recent if other.cells.shape != held.cells.shape]
        self._recent, self._chosen = [held, *others][:_RECENT], 0
        game.use(self)

    @property
    def recent(self) -> list[Held]:
        if not self._recent:
            patterns = [open_pattern(name) for name in _STARTERS]
            self._recent = [Held(each.name, each.cells) for each in patterns if isinstance(each.cells, Cells)]
        return self._recent

    def press(self, game: Game) -> None:
        put(game, self._placed(game))

    def cancel(self, game: Game) -> bool:
        if not game.dragging:
            game.use(game.tools[0])
        return True

    def reorient(self, game: Game, change: Callable[[Cells], Cells]) -> None:
        held = self.recent[self._chosen]
        self.recent[self._chosen] = replace(held, cells=change(reworkable(held.cells)))

    def shift_phase(self, game: Game, generations: int) -> None:
        held = self.recent[self._chosen]
        shifted = Held(held.name, reworkable(held.cells), max(held.phase + generations, 0))
        if not _evolved(shifted, game.world.rule):
            raise GlowlifeError("The stamp dies out in its next generation")
        self.recent[self._chosen] = shifted

    def draw_world(self, game: Game) -> None:
        if game.pointing:
            game.part(Symmetry).draw_axes(game)
            game.painter.paint_ghost(game.ui.surface, self._placed(game), game.camera, game.theme.accent, 0.65)

    def draw_options(self, game: Game) -> None:
        ui, buttons = game.ui, len(self.recent) + len(TURNS) + 2 + len(symmetry.BUTTONS)
        bar = OptionsBar(game, OptionsBar.BUTTON * buttons + 3 * OptionsBar.GAP + 64)
        for index, held in enumerate(self.recent):
            place = bar.take()
            if button(ui, place, on=index == self._chosen, flat=True, tip=held.name):
                self._chosen = index
            ui.blit(_thumbnail(held, round(24 * ui.scale), game.theme), place.center, "center")
        bar.gap()
        bar.actions(TURNS)
        bar.gap()
        bar.actions({"phase-back": "chevron-left"})
        bar.words(f"Phase {self.recent[self._chosen].phase}", 64)
        bar.actions({"phase-on": "chevron-right"})
        bar.gap()
        bar.actions(symmetry.BUTTONS)

    def _placed(self, game: Game) -> Cells:
        cells, (x, y) = _evolved(self.recent[self._chosen], game.world.rule), game.cell
        if cells.bounds is None:
            return cells
        cells, mirror = cells.at(x - cells.bounds.width // 2, y - cells.bounds.height // 2), game.part(Symmetry)
        if mirror.fold > 1 and (cells.population > MAX_REWORKED // 16 or game.camera.zoom < 2**-40):
            raise GlowlifeError("This is too large to mirror: zoom in, or turn symmetry off")
        return mirror.copies(cells)


def reworkable(cells: Cells) -> Cells:
    if cells.population > MAX_REWORKED:
        raise GlowlifeError(f"At most {MAX_REWORKED:,} live cells can be turned, flipped or stepped in hand")
    return cells


@functools.lru_cache(maxsize=2)
def _evolved(held: Held, rule: Rule) -> Cells:
    if not held.phase:
        return held.cells
    world = World(held.cells, rule.on(PLANE), engine="chunks")
    world.step(held.phase)
    return world.extract()


@functools.lru_cache(maxsize=2 * _RECENT)
def _thumbnail(held: Held, side: int, theme: Theme) -> pygame.Surface:
    image = pygame.Surface((3 * side, 3 * side), pygame.SRCALPHA)
    camera = Camera.fitting(held.cells.bounds, image.size, margin=0.02, max_zoom=side * 0.75)
    Painter(theme).paint_ghost(image, held.cells, camera, theme.text, 1)
    return pygame.transform.smoothscale(image, (side, side))
