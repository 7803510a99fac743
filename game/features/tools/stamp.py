"""The stamp: a pattern in hand, shown as a ghost under the pointer and put down with a click."""

import functools
from dataclasses import dataclass, replace

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.numbers import counted
from engine.rules import PLANE, Rule, name_of
from engine.tree import Tree
from engine.world import World
from game.features.common.cards import Confirm
from game.features.tools import symmetry, turns
from game.features.tools.dock import OptionsBar
from game.features.tools.symmetry import Symmetry
from game.library.sources import open_pattern
from game.play.game import Game, Tool
from game.play.placing import MAX_REWORKED, on_grid, put, wrapped

_STARTERS = ("glider", "lightweight spaceship", "Gosper glider gun", "pulsar", "R-pentomino")
_RECENT = 6
USE_ITS_RULE = "Use its rule"


def rule_title(rule: Rule) -> str:
    return name_of(rule) or str(rule.on(PLANE))


@dataclass(frozen=True, eq=False)
class Held:
    name: str
    cells: Cells
    rule: Rule | None = None  # its own, where that is known
    phase: int = 0  # generations on from `cells`

    def needed_rule(self, here: Rule) -> Rule | None:
        """Its own, on the same surface, if some of its cells are in states that the rule `here` lacks."""
        if self.rule and self.rule.states > here.states and _has_states_beyond(self, here.states):
            return self.rule.on(here.topology)
        return None

    def evolved(self, here: Rule) -> Cells:
        return _evolved(self, self.needed_rule(here) or here)


class Stamp(Tool):
    name, icon = "stamp", "stamp"

    def __init__(self) -> None:
        self._recent: list[Held] = []
        self._chosen = 0
        self._question: Confirm | None = None

    def pick_up(self, game: Game, cells: Cells | Tree, name: str = "", rule: Rule | None = None) -> None:
        """Take a pattern in hand, and switch to this tool."""
        if not cells:
            raise GlowlifeError("There are no live cells to stamp")
        held = Held(name or "Pasted cells", cells.to_cells(), rule)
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
        """Cells that the world's rule would drop wait for the stamp's own."""
        held, cells, here = self.recent[self._chosen], self._placed(game), game.world.rule
        rule, self._question = held.needed_rule(here), None
        if rule and game.world.population:
            words = f"This pattern is meant for {rule_title(rule)}, and has dying cells that {rule_title(here)} lacks."
            self._question = Confirm("Change the world's rule?", words, USE_ITS_RULE, lambda: _put(game, cells, rule))
        else:
            _put(game, cells, rule)

    def release(self, game: Game) -> None:
        question, self._question = self._question, None
        if question:  # not at the press, which the card would take for a click outside it
            withdraw_offer(game)
            game.show(question)

    def cancel(self, game: Game) -> bool:
        if not game.dragging:
            game.use(game.tools[0])
        return True

    def reorient(self, game: Game, how: str) -> None:
        held = self.recent[self._chosen]
        if area := held.cells.bounds:
            cells, _ = turns.reoriented(_reworkable(held.cells), area, how, held.rule or game.world.rule)
            self.recent[self._chosen] = replace(held, cells=cells)

    def shift_phase(self, game: Game, generations: int) -> None:
        held = self.recent[self._chosen]
        shifted = replace(held, cells=_reworkable(held.cells), phase=max(held.phase + generations, 0))
        if not shifted.evolved(game.world.rule):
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
        held, here = self.recent[self._chosen], game.world.rule
        cells = held.evolved(here).centred(*game.cell)
        return wrapped(game, game.part(Symmetry).copies(cells, held.rule or here))


def withdraw_offer(game: Game) -> None:
    game.toasts = [toast for toast in game.toasts if toast.button != USE_ITS_RULE]


def _put(game: Game, cells: Cells, rule: Rule | None) -> None:
    put(game, cells, rule=rule)
    if 0 < (inside := on_grid(game, cells).population) < cells.population:
        game.toast(
            f"The edge of this world cut off {counted(cells.population - inside, 'cell')}",
            "Undo",
            lambda: game.do("undo"),
        )


@functools.lru_cache(maxsize=2)
def _has_states_beyond(held: Held, states: int) -> bool:
    return held.cells.with_states_below(states).population < held.cells.population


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
