"""What is about to happen to each cell of an area, and why."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.numbers import counted
from engine.rect import Rect
from engine.rules.arrangements import NEIGHBOURHOODS, OFFSETS
from engine.rules.topology import wrapped
from engine.world import World


@dataclass(frozen=True)
class Fates:
    """Arrays of [row, column]. Under B0 they speak of the cells as shown: those that differ from the background."""

    states: NDArray[np.uint8]
    neighbours: NDArray[np.uint8]  # how many are alive
    born: NDArray[np.bool_]
    dies: NDArray[np.bool_]


def fates_in(world: World, area: Rect) -> Fates:
    """The area must lie on the world's grid."""
    states = _with_margin(world, area)
    alive = (states == 1).view(np.uint8)
    arrangements = np.zeros((area.height, area.width), np.uint8)
    for bit, (dx, dy) in enumerate(OFFSETS):
        arrangements |= alive[1 + dy :, 1 + dx :][: area.height, : area.width] * np.uint8(1 << bit)
    births, survivals = (
        np.bincount(list(part), minlength=256) > 0 for part in world.rule.transitions(world.generation)
    )
    states = states[1:-1, 1:-1]
    neighbours = np.bitwise_count(arrangements & NEIGHBOURHOODS[world.rule.neighbourhood])
    born = (states == 0) & births.take(arrangements)
    dies = (states == 1) & ~survivals.take(arrangements)
    return Fates(states, neighbours, born, dies)


def explain(world: World, x: int, y: int) -> tuple[str, str]:
    """A cell's fate in a word or two, and the reason in a sentence."""
    rule = world.rule
    fates = fates_in(world, Rect(x, y, 1, 1))
    state = int(fates.states[0, 0])
    count = int(fates.neighbours[0, 0])
    births, survivals = map(rule.counts, rule.transitions(world.generation))
    has = counted(count, "live neighbour") if count else "No live neighbours"
    if state > 1:
        left = rule.states - state
        return "Fading", f"It is no longer a neighbour, and is gone in {counted(left, 'generation')}."
    if fates.born[0, 0]:
        return "Birth", f"{has}: a cell is born here."
    if state and not fates.dies[0, 0]:
        return "Survival", f"{has}: it lives on."
    needed, outcome, verdict = (survivals, "survival", "Death") if state else (births, "birth", "Stays empty")
    if not needed:
        return verdict, f"This rule has no {outcome}."
    if count in needed:
        return verdict, f"{has}, but not in a shape that gives {outcome}."
    if state and not needed[0] < count < needed[-1]:
        verdict = "Underpopulation" if count < needed[0] else "Overpopulation"
    choices = " or ".join(filter(None, [", ".join(map(str, needed[:-1])), str(needed[-1])]))
    return verdict, f"{has}, but {outcome} needs {choices}."


def _with_margin(world: World, area: Rect) -> NDArray[np.uint8]:
    """The states of an area and of one more cell all round, which on a torus may lie across the seam."""
    grid = world.rule.topology
    if not grid.wraps:
        return world.raster(area.grown(1))
    columns, rows = _spans(area.x, area.width, grid.width), _spans(area.y, area.height, grid.height)
    return np.block([[world.raster(Rect(x, y, width, height)) for x, width in columns] for y, height in rows])


def _spans(start: int, length: int, size: int) -> list[tuple[int, int]]:
    return [(wrapped(start - 1, size), 1), (start, length), (wrapped(start + length, size), 1)]
