"""A world with its past, as plain data: a start, a tree of edits, and the places that undo and redo lead to."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.edits import Edit
from engine.pattern import Pattern
from engine.world import Snapshot


class Step(NamedTuple):
    """Steps are numbered from 1, and 0 stands for the start."""

    after: int  # the step before it
    edit: Edit


class Branch(NamedTuple):
    """The steps from the start to a last one, and how far the world has run along them."""

    last_step: int
    end: int
    graph: list[tuple[int, int]]  # (generation, population), in order


class Stop(NamedTuple):
    branch: int
    generation: int


@dataclass(frozen=True)
class Past:
    about: Pattern  # the name, author and comments; no cells
    start: Snapshot
    steps: list[Step]
    branches: list[Branch]
    here: Stop
    undos: list[Stop]
    redos: list[tuple[Stop, Stop]]  # where the undo led, and where it was made
    present: Snapshot  # at `here`, or on the way to it
    present_step: int  # the last one that `present` holds
