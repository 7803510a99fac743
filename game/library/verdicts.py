"""What the command line and the window say about a whole pattern."""

from collections.abc import Callable
from typing import NamedTuple

from engine.analysis import Identity, identify
from engine.analysis.verdict import is_examinable
from engine.pattern import Pattern
from engine.warming import Compiling
from game.library import Entry
from game.library.naming import recognise


class Verdict(NamedTuple):
    identity: Identity
    entry: Entry | None

    def __str__(self) -> str:
        return f"{self.entry.name}: {self.identity}" if self.entry else str(self.identity)


def verdict_on(
    pattern: Pattern,
    seconds: float,
    keep_going: Callable[[int], bool] = lambda _: True,
    compiling: Compiling = Compiling.IF_REQUIRED,
) -> Verdict:
    if not is_examinable(pattern.cells):
        return Verdict(Identity("unknown", pattern.cells.bounds, 0), None)
    cells = pattern.cells.to_cells()
    identity = identify(cells, pattern.rule, pattern.generation, seconds, keep_going, compiling)
    return Verdict(identity, recognise(cells, pattern.rule, pattern.generation, identity))
