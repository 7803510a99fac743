"""Run a few cells on their own, to see what they do and which of them belong together."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.analysis.tracer import ORIGIN, POPULATION, trace
from engine.cells import Cells, Words
from engine.rules import PLANE, Rule, Topology


class Trial(NamedTuple):
    points: Words  # the last generation: a row of x, y and state for each cell
    groups: Words  # for each first cell, a number that it shares with those that it came to touch
    heirs: Words  # for each last cell, the number of the group that it stems from
    log: Words  # a row for each generation from the first, with the tracer's columns

    @property
    def generations(self) -> int:
        return len(self.log) - 1


def run_trial(points: Words, rule: Rule, parity: int, generations: int, stop_on_return: bool = False) -> Trial:
    """It ends early when the cells die out or multiply several times over, or if asked when their shape returns."""
    room = 16 * len(points) + 4096
    groups = np.arange(len(points))
    cells = np.empty((room, 4), np.int64)
    cells[: len(points), :ORIGIN] = points
    cells[: len(points), ORIGIN] = groups
    places = np.empty((room, 6), np.int64)
    log = np.empty((generations + 1, 6), np.int64)
    buckets = np.zeros(2 << room.bit_length(), np.int32)
    grid = rule.topology.width, rule.topology.height, int(rule.topology.wraps)
    ran = trace(cells, len(points), places, buckets, groups, successors(rule), parity, grid, stop_on_return, log)
    last = cells[: log[ran, POPULATION]]
    return Trial(last[:, :ORIGIN].copy(), groups, groups[last[:, ORIGIN]], log[: ran + 1])


@functools.lru_cache(16)
def successors(rule: Rule) -> NDArray[np.uint8]:
    """A cell's next state, by [the generation's parity (if it matters), its state, its arrangement of neighbours]."""
    table = np.zeros((1 + rule.alternates, rule.states, 256), np.uint8)
    table[:, 1:] = (np.arange(2, rule.states + 1) % rule.states)[:, None]
    for parity, layer in enumerate(table):
        for state, arrangements in enumerate(rule.transitions(parity)):
            layer[state, list(arrangements)] = 1
    return table


def to_points(cells: Cells) -> Words:
    xs, ys, states = cells.points()
    return np.column_stack([xs + cells.x, ys + cells.y, states])


def to_cells(points: Words, topology: Topology = PLANE) -> Cells:
    """On a torus, points beyond the seam come in at the other side."""
    xs, ys, states = points.T
    return Cells.from_points(*topology.wrap(xs, ys), states)
