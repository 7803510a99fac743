"""A change that a person makes to the world, as a value that can be kept and replayed."""

from dataclasses import dataclass
from typing import Literal

from engine.cells import EMPTY, Cells
from engine.rect import Rect
from engine.rules import Rule

Mode = Literal["add", "erase"]


@dataclass(frozen=True)
class Edit:
    """In this order: `rule` takes over, `clears` is emptied, and `cells` are added or erased."""

    generation: int
    cells: Cells = EMPTY
    mode: Mode = "add"
    clears: Rect | None = None
    rule: Rule | None = None
