"""An immutable set of cells of any size, held as a quadtree."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.cells import EMPTY, MAX_SPAN, Cells, states_below
from engine.errors import GlowlifeError
from engine.rect import Rect
from engine.tree.edges import bounds_of
from engine.tree.layers import Layers, from_cells, placed
from engine.tree.records import (
    COLUMNS,
    EXACT_BELOW,
    LEAF_LEVEL,
    LEAF_SIDE,
    RECORDS_A_PLANE,
    Nodes,
    Records,
    populations,
    read_leaves,
)

# What `to_cells` lists at most: enough for a soup 16,384 cells a side.
MAX_LISTED_CELLS = 2**28
MAX_LISTED_LEAVES = 2**19
_SMALL_POPULATION = 200_000


class TooManyCellsError(GlowlifeError):
    """The cells asked for fit only in a tree."""


@dataclass(frozen=True, eq=False)
class Tree:
    """The root is a branch, 2^level cells a side and centred on the origin. Every branch under it has been counted."""

    records: Records
    root: int
    level: int
    planes: int
    large_counts: dict[int, int] = field(default_factory=dict)  # the populations that a float cannot hold

    @classmethod
    def from_cells(cls, cells: Cells) -> "Tree":
        return cls.from_layers(from_cells(cells))

    @classmethod
    def from_layers(cls, layers: Layers) -> "Tree":
        leaves = layers.leaves.reshape(-1, COLUMNS)
        records = np.concatenate([leaves, np.zeros((sum(map(len, layers.branches)), COLUMNS), np.uint32)])
        counts = np.bitwise_count(np.bitwise_or.reduce(layers.leaves, axis=1)).sum(axis=1, dtype=np.float64)
        start = len(leaves)
        nodes = np.where(counts > 0, np.arange(0, start, RECORDS_A_PLANE * layers.planes), 0)
        for quarters in layers.branches:
            stop = start + len(quarters)
            records[start:stop, :4] = nodes[quarters]
            with np.errstate(over="ignore"):
                populations(records)[start:stop] = counts = counts[quarters].sum(axis=1)
            nodes = np.where(counts > 0, np.arange(start, stop), 0)
            start = stop
        return cls(records, int(nodes[-1]), layers.level, layers.planes)

    def layers(self) -> Layers:
        """Only the nodes under the root."""
        nodes = np.unique([0, self.root])
        branches = []
        for _ in range(self.level - LEAF_LEVEL):
            nodes, quarters = np.unique(self.records[nodes, :4].ravel(), return_inverse=True)
            branches.append(quarters.reshape(-1, 4))
        return Layers(read_leaves(self.records, nodes, self.planes), branches[::-1])

    @property
    def corner(self) -> int:
        """Both coordinates of the root's top-left cell."""
        return -1 << (self.level - 1)

    @property
    def nbytes(self) -> int:
        return self.records.nbytes

    @cached_property
    def population(self) -> int:
        for _ in self.counting():
            pass
        return self.large_counts.get(self.root) or int(populations(self.records)[self.root])

    def counting(self) -> Iterator[None]:
        """Work out the populations that a float cannot hold, with a pause about every millisecond."""
        rough = populations(self.records).data
        known = self.large_counts
        waiting = [self.root]
        if rough[self.root] < EXACT_BELOW or self.root in known:
            return
        words = self.records.reshape(-1).data
        while waiting:
            start = waiting[-1] * COLUMNS
            total = 0
            for child in words[start : start + 4]:
                if child in known:
                    total += known[child]
                elif rough[child] < EXACT_BELOW:
                    total += int(rough[child])
                else:
                    waiting.append(child)
                    break
            else:
                known[waiting.pop()] = total
                if len(known) % 512 == 0:
                    yield

    @cached_property
    def bounds(self) -> Rect | None:
        if not self:
            return None
        return bounds_of(self.records, self.root, self.level, self.planes).moved(self.corner, self.corner)

    def moved(self, dx: int, dy: int) -> "Tree":
        return Tree.from_layers(placed(self.layers(), self.corner + dx, self.corner + dy))

    def with_states_below(self, states: int) -> "Tree":
        """Without the cells whose state a rule of so many states lacks."""
        if (1 << self.planes) <= states:
            return self
        layers = self.layers()
        return Tree.from_layers(Layers(states_below(layers.leaves, states), layers.branches))

    def to_cells(self, area: Rect | None = None) -> Cells:
        """The cells in an area, or all of them. Raises TooManyCellsError, quickly, for more than can be listed."""
        # At each level, nodes[i] lies at (column + columns[i], row + rows[i]), in squares from the root's corner.
        nodes, columns, rows = np.array([self.root]), np.zeros(1, np.int64), np.zeros(1, np.int64)
        column = row = 0
        for level in range(self.level - 1, LEAF_LEVEL - 1, -1):
            quarters = self.records[nodes, :4]
            parent, quarter = np.nonzero(quarters)
            nodes = quarters[parent, quarter]
            column, columns = 2 * column, 2 * columns[parent] + (quarter & 1)
            row, rows = 2 * row, 2 * rows[parent] + (quarter >> 1)
            whole = nodes
            if area:
                across, within_x = _overlap(columns, column, area.x - self.corner, area.width, level)
                down, within_y = _overlap(rows, row, area.y - self.corner, area.height, level)
                keep = across & down
                whole = nodes[within_x & within_y]
                nodes, columns, rows = nodes[keep], columns[keep], rows[keep]
            if not len(nodes):
                return EMPTY
            left, top = int(columns.min()), int(rows.min())
            column, row, columns, rows = column + left, row + top, columns - left, rows - top
            crowded = level > LEAF_LEVEL and populations(self.records)[whole].max(initial=0) > MAX_LISTED_CELLS
            if crowded or len(nodes) > MAX_LISTED_LEAVES:
                raise TooManyCellsError("too many cells to list one by one: take fewer, or save as macrocell (.mc)")
            if max(columns.max(), rows.max()) >= (MAX_SPAN >> LEAF_LEVEL):
                raise TooManyCellsError("the cells lie more than 2^62 apart: take fewer, or save as macrocell (.mc)")
        leaves = read_leaves(self.records, nodes, self.planes)
        leaf, y = np.nonzero(leaves.any(axis=1))
        xs, ys, bits = columns[leaf] * LEAF_SIDE, rows[leaf] * LEAF_SIDE + y, leaves[leaf, :, y].astype(np.int64)
        cells = Cells.from_strips(xs, ys, bits, self.corner + column * LEAF_SIDE, self.corner + row * LEAF_SIDE)
        return cells.clipped(area) if area else cells

    def listed_if_small(self) -> "Cells | Tree":
        """`Cells` are the handier form: every tool takes them, and they need no HashLife."""
        with contextlib.suppress(TooManyCellsError):
            if self.population <= _SMALL_POPULATION:
                return self.to_cells()
        return self

    def __bool__(self) -> bool:
        return self.root != 0

    def __repr__(self) -> str:
        return f"Tree(level {self.level})"


def _overlap(places: Nodes, offset: int, start: int, length: int, level: int) -> tuple[NDArray[np.bool_], ...]:
    """Which squares of side 2^level, at `offset + places`, touch a span of cells, and which lie well within it."""
    first, last = (max(-1, min((cell >> level) - offset, MAX_SPAN)) for cell in (start, start + length - 1))
    return (first <= places) & (places <= last), (first < places) & (places < last)
