"""The stamp: a pattern in hand, shown as a ghost under the pointer and put down with a click."""

import functools
from dataclasses import dataclass, replace

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.rules import PLANE, Rule
from engine.tree import Tree
from engine.world import World
from game.play.game import Game, Tool
from game.play.tools import symmetry, turns
from game.play.tools.placing import MAX_REWORKED, put, wrapped
from game.play.tools.symmetry import Symmetry
from game.sources import open_pattern
from game.ui.dock import OptionsBar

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
        held = Held(name or "Pasted cells", cells.to_cells())
        others = [other for other in self.recent if other.cells.shape != held.cells.shape]
        self._recent, self._chosen = [held, *others][:_RECENT], 0
        game.use(self)

    @property
    def recent(self) -> list[Held]:
        if not self._recent:
            patterns = [open_pattern(name) for name in _STARTERS]
            self._recent = [Held(each.name, each.cells.to_cells()) for each in patterns]
        return self._recent

    def press(self, game: Game) -> None:
        put(game, self._placed(game))

    def cancel(self, game: Game) -> bool:
        if not game.dragging:
            game.use(game.tools[0])
        return True

    def reorient(self, game: Game, how: str) -> None:
        held = self.recent[self._chosen]
        if area := held.cells.bounds:
            cells, _ = turns.reoriented(_reworkable(held.cells), area, how, game.world.rule)
            self.recent[self._chosen] = replace(held, cells=cells)

    def shift_phase(self, game: Game, generations: int) -> None:
        held = self.recent[self._chosen]
        shifted = Held(held.name, _reworkable(held.cells), max(held.phase + generations, 0))
        if not _evolved(shifted, game.world.rule):
            raise GlowlifeError("The stamp dies out in its next generation")
        self.recent[self._chosen] = shifted

    def draw_world(self, game: Game) -> None:
        if game.pointing:
            game.part(Symmetry).draw_axes(game)
            game.painter.paint_ghost(game.ui.surface, self._placed(game), game.camera, game.theme.accent, 0.65)

    def draw_options(self, game: Game) -> None:
        buttons = len(self.recent) + len(turns.BUTTONS) + 2 + len(symmetry.BUTTONS)
        bar = OptionsBar(game, OptionsBar.BUTTON * buttons + 3 * OptionsBar.GAP + 64)
        for index, held in enumerate(self.recent):
            if bar.pattern(held.cells, held.name, on=index == self._chosen):
                self._chosen = index
        bar.gap()
        bar.actions(turns.BUTTONS)
        bar.gap()
        bar.actions({"phase-back": "chevron-left"})
        bar.words(f"Phase {self.recent[self._chosen].phase}", 64)
        bar.actions({"phase-on": "chevron-right"})
        bar.gap()
        bar.actions(symmetry.BUTTONS)

    def _placed(self, game: Game) -> Cells:
        cells = _evolved(self.recent[self._chosen], game.world.rule).centred(*game.cell)
        return wrapped(game, game.part(Symmetry).copies(cells, game.world.rule))


def _reworkable(cells: Cells) -> Cells:
    if cells.population > MAX_REWORKED:
        raise GlowlifeError(f"A stamp of over {MAX_REWORKED:,} live cells can be turned only once it is put down")
    return cells


@functools.lru_cache(maxsize=2)
def _evolved(held: Held, rule: Rule) -> Cells:
    if not held.phase:
        return held.cells
    world = World(held.cells, rule.on(PLANE), engine="chunks")
    world.step(held.phase)
    return world.extract()
