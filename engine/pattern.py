"""A pattern as files hold it: cells, the rule and generation that they belong to, and words about them."""

from dataclasses import dataclass, field

from engine.cells import Cells
from engine.rules import LIFE, Rule
from engine.tree import Tree


@dataclass(frozen=True)
class Pattern:
    cells: Cells | Tree
    rule: Rule = LIFE
    generation: int = 0
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    notice: str = field(default="", compare=False)  # what was left out in opening it, for the user to hear
