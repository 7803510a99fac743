"""A pattern as files hold it: cells, the rule and generation that they belong to, and words about them.

Bytes of those words that are not UTF-8 are kept as lone surrogates, so that saving writes them back.
"""

from dataclasses import dataclass, field, replace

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
    script: str = ""  # for LifeViewer. It is saved again, but never run or shown
    stated_rule: Rule | None = field(default=None, compare=False)  # by its file, if that names one

    def with_notice(self, *notices: str) -> "Pattern":
        return replace(self, notice="; ".join(filter(None, [self.notice, *notices])))
