"""A quadtree as one array for each level, the form in which numpy builds and moves it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.tree.records import LEAF_LEVEL, LEAF_SIDE, MAX_LEVEL, Leaves, Nodes


@dataclass(frozen=True)
class Layers:
    """Each array of `branches` lists four quarters from the level below, in reading order.

    Entry 0 of every level is empty. The root is the last entry of the top level.
    """

    leaves: Leaves
    branches: list[Nodes]

    @property
    def level(self) -> int:
        return LEAF_LEVEL + len(self.branches)

    @property
    def planes(self) -> int:
        return self.leaves.shape[1]

    def places_of_leaves(self) -> float:
        """How many leaves there would be if equal ones were not shared."""
        places = (np.arange(len(self.leaves)) > 0).astype(float)
        with np.errstate(over="ignore"):
            for quarters in self.branches:
                places = places[quarters].sum(axis=1)
        return places[-1]


@dataclass(frozen=True)
class Places:
    """Squares of one size, in a grid of such squares: (column + columns[i], row + rows[i])."""

    column: int
    row: int
    columns: Nodes
    rows: Nodes


def check_level(level: int) -> None:
    if level > MAX_LEVEL:
        raise GlowlifeError(f"the world ends 2^{MAX_LEVEL - 1} cells from the origin")


def distinct(items: NDArray[Any]) -> tuple[NDArray[Any], Nodes]:
    """The different items, an empty one first, and where each of the given ones is among them."""
    items = np.concatenate([np.zeros((1, *items.shape[1:]), items.dtype), items])
    keys = items.reshape(len(items), -1).view("u8" if items[0].nbytes == 8 else f"V{items[0].nbytes}")[:, 0]
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return items[firsts], places[1:]


def _cut_into_leaves(cells: Cells) -> tuple[Leaves, Places]:
    """The leaves that hold some cells, on the grid that starts at the origin."""
    (column, left), (row, top) = divmod(cells.x, LEAF_SIDE), divmod(cells.y, LEAF_SIDE)
    words = cells.bits.view(np.uint64)
    # A strip of 64 cells reaches into three leaves.
    thirds = np.stack([words << left, words >> (LEAF_SIDE - left), (words >> 1) >> (63 - left)]).astype(np.uint32)
    third, strip = np.nonzero(thirds.any(axis=2))
    ys = cells.ys[strip] + top
    columns, rows, owners = _group((cells.xs[strip] >> LEAF_LEVEL) + third, ys >> LEAF_LEVEL)
    leaves = np.zeros((len(columns), cells.planes, LEAF_SIDE), np.uint32)
    for part in range(3):
        chosen = third == part
        leaves[owners[chosen], :, ys[chosen] % LEAF_SIDE] |= thirds[part, strip[chosen]]
    return leaves, Places(column, row, columns, rows)


def from_cells(cells: Cells) -> Layers:
    """With the root centred on the origin."""
    leaves, places = _cut_into_leaves(cells)
    leaves, nodes = distinct(leaves)
    return _rooted(Layers(leaves, []), nodes, places)


def placed(layers: Layers, x: int, y: int) -> Layers:
    """The same cells, with the old root's corner at (x, y) and a new root centred on the origin."""
    # A square on the new grid lies across two by two squares of the old, and so does each of its quarters.
    (before, left), (above, top) = divmod(-x, 1 << layers.level), divmod(-y, 1 << layers.level)
    root = len(layers.branches[-1] if layers.branches else layers.leaves) - 1
    blocks, nodes = distinct(np.eye(4, dtype=np.int64)[::-1] * root)
    branches: list[Nodes] = []
    for level in range(layers.level, LEAF_LEVEL, -1):
        grids = layers.branches[level - LEAF_LEVEL - 1][blocks].reshape(-1, 2, 2, 2, 2).swapaxes(2, 3).reshape(-1, 4, 4)
        across, down = (left >> (level - 1)) & 1, (top >> (level - 1)) & 1
        quarters = [grids[:, down + dy :, across + dx :][:, :2, :2] for dy in (0, 1) for dx in (0, 1)]
        blocks, children = distinct(np.stack(quarters, axis=1).reshape(-1, 4))
        branches.insert(0, children.reshape(-1, 4))
    corners = layers.leaves[blocks].astype(np.uint64)
    halves = corners[:, 0::2] | (corners[:, 1::2] << LEAF_SIDE)
    window = np.concatenate([halves[:, 0], halves[:, 1]], axis=2) >> (left % LEAF_SIDE)
    leaves, merged = distinct(window[:, :, top % LEAF_SIDE :][:, :, :LEAF_SIDE].astype(np.uint32))
    for height, children in enumerate(branches):  # different blocks may have given the same cells, or none
        branches[height], merged = distinct(merged[children])
    places = Places(-before - 1, -above - 1, np.array([0, 1, 0, 1]), np.array([0, 0, 1, 1]))
    return _rooted(Layers(leaves, branches), merged[nodes], places)


def _group(columns: Nodes, rows: Nodes) -> tuple[Nodes, Nodes, Nodes]:
    """The different places, and where each of the given ones is among them."""
    order = np.lexsort((columns, rows))
    columns, rows = columns[order], rows[order]
    first = np.ones(len(order), bool)
    first[1:] = (columns[1:] != columns[:-1]) | (rows[1:] != rows[:-1])
    owners = np.empty_like(order)
    owners[order] = first.cumsum() - 1
    return columns[first], rows[first], owners


def _rooted(layers: Layers, nodes: Nodes, places: Places) -> Layers:
    """Add levels above some nodes of the top level, until one root centred on the origin holds them all."""
    live = nodes != 0
    if not live.any():
        return Layers(layers.leaves[:1], [np.zeros((1, 4), np.int64)])
    nodes, columns, rows = nodes[live], places.columns[live], places.rows[live]
    column, row = places.column, places.row
    branches = list(layers.branches)
    while True:
        check_level(LEAF_LEVEL + len(branches) + 1)
        edges = column + int(columns.min()), column + int(columns.max()), row + int(rows.min()), row + int(rows.max())
        if last := set(edges) <= {-1, 0}:
            column, row, columns, rows = 0, 0, columns + (column + 1), rows + (row + 1)
        columns, rows = columns + (column & 1), rows + (row & 1)
        quarters = rows % 2 * 2 + columns % 2
        columns, rows, owners = _group(columns >> 1, rows >> 1)
        column, row = column >> 1, row >> 1
        parents = np.zeros((len(columns), 4), np.int64)
        parents[owners, quarters] = nodes
        parents, nodes = distinct(parents)
        branches.append(parents)
        if last:
            return Layers(layers.leaves, branches)
