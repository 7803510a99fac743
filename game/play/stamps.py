"""The patterns in hand: the browser and the clipboard fill it, and the stamp tool puts them down."""

import functools
from dataclasses import dataclass

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.rules import PLANE, Rule
from engine.tree import Tree
from engine.world import evolved
from game.library.sources import open_pattern

USE_ITS_RULE = "Use its rule"  # the button that offers a stamp's own
_STARTERS = ("glider", "lightweight spaceship", "Gosper glider gun", "pulsar", "R-pentomino")
_MOST = 6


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


class Stamps:
    def __init__(self) -> None:
        self.chosen = 0

    @functools.cached_property
    def recent(self) -> list[Held]:
        return [Held(starter.name, starter.cells.to_cells()) for starter in map(open_pattern, _STARTERS)]

    @property
    def held(self) -> Held:
        return self.recent[self.chosen]

    def change(self, held: Held) -> None:
        self.recent[self.chosen] = held

    def pick_up(self, cells: Cells | Tree, name: str = "", rule: Rule | None = None) -> None:
        if not cells:
            raise GlowlifeError("There are no live cells to stamp")
        held = Held(name or "Pasted cells", cells.to_cells(), rule)
        others = [other for other in self.recent if other.cells.shape != held.cells.shape]
        self.recent = [held, *others][:_MOST]
        self.chosen = 0


@functools.lru_cache(maxsize=2)
def _has_states_beyond(held: Held, states: int) -> bool:
    return held.cells.with_states_below(states).population < held.cells.population


@functools.lru_cache(maxsize=2)
def _evolved(held: Held, rule: Rule) -> Cells:
    return evolved(held.cells, rule.on(PLANE), held.phase) if held.phase else held.cells
