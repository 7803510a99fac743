"""Edits. Each makes a new root that shares with the old one every node that it does not touch."""

from typing import NamedTuple

import numpy as np

from engine.cells import Cells
from engine.edits import Mode
from engine.hashlife.insert import insert_cells
from engine.hashlife.store import Store
from engine.rect import Rect
from engine.tree.layers import check_level
from engine.tree.records import LEAF_LEVEL, read_leaves


class Root(NamedTuple):
    """A branch centred on the origin."""

    node: int
    level: int


def padded(store: Store, root: Root) -> Root:
    """The same cells in a root twice as wide."""
    node, level = root
    check_level(level + 1)
    nw, ne, sw, se = store.quarters(node)
    quarters = store.join(0, 0, 0, nw), store.join(0, 0, ne, 0), store.join(0, sw, 0, 0), store.join(se, 0, 0, 0)
    return Root(store.join(*quarters), level + 1)


def trimmed(store: Store, root: Root, lowest: int) -> Root:
    """The same cells in the smallest root that holds them, down to some level."""
    node, level = root
    while level > max(lowest, LEAF_LEVEL + 1):
        sixteenths = [part for quarter in store.quarters(node) for part in store.quarters(quarter)]
        middle = sixteenths[3:13:3]  # the inner quarter of each quarter
        if sum(middle) != sum(sixteenths):
            break
        node, level = store.join(*middle), level - 1
    return Root(node, level)


def with_cells(store: Store, root: Root, cells: Cells, mode: Mode) -> Root:
    if not (box := cells.bounds):
        return root
    while _square(root.level).overlap(box) != box:
        root = padded(store, root)
    node, level = root
    # The cells lie within two by two squares of this level. Python's integers find the way to them.
    low = min(max((max(box.width, box.height) - 1).bit_length(), LEAF_LEVEL), level - 1)
    cells = cells.moved(1 << (level - 1), 1 << (level - 1))
    column, row = (min(start >> low, (1 << (level - low)) - 2) for start in (cells.x, cells.y))
    spots = [(column + dx, row + dy) for dy in (0, 1) for dx in (0, 1)]
    nodes = {(0, 0): node}
    above = []
    for height in range(level - low - 1, -1, -1):
        above.append({square: store.quarters(node) for square, node in nodes.items()})
        squares = {(x >> height, y >> height) for x, y in spots}
        nodes = {(x, y): above[-1][x >> 1, y >> 1][y % 2 * 2 + x % 2] for x, y in squares}
    local = cells.moved(-column << low, -row << low)
    inserted = insert_cells(store, [nodes[spot] for spot in spots], low + 1, local, mode == "erase")
    nodes = dict(zip(spots, inserted, strict=True))
    for parents in reversed(above):
        for (x, y), node in nodes.items():
            parents[x >> 1, y >> 1][y % 2 * 2 + x % 2] = node
        nodes = {square: store.join(*quarters) for square, quarters in parents.items()}
    return Root(nodes[0, 0], level)


def without_area(store: Store, root: Root, area: Rect) -> Root:
    """Only the nodes on the area's edge change, and equal nodes that it cuts alike change once."""
    node, level = root
    inside = area.overlap(_square(level))
    if not inside:
        return root
    cuts = {(node, inside.moved(1 << (level - 1), 1 << (level - 1))): 0}  # (node, the part of it to clear): its number
    above = []
    for side in (1 << below for below in range(level - 1, LEAF_LEVEL - 1, -1)):
        whole = Rect(0, 0, side, side)
        parents = cuts
        cuts = {}
        rows = np.array([store.quarters(node) for node, _ in parents]).reshape(-1, 4)
        links = []
        for row, (node, part) in enumerate(parents):
            for quarter, child in enumerate(store.quarters(node)):
                cut = child and whole.overlap(part.moved(-(quarter & 1) * side, -(quarter >> 1) * side))
                if cut == whole:
                    rows[row, quarter] = 0
                elif cut:
                    links.append((4 * row + quarter, cuts.setdefault((child, cut), len(cuts))))
        above.append((rows, np.array(links, np.int64).reshape(-1, 2)))

    leaves = read_leaves(store.records, np.array([node for node, _ in cuts], np.int64), store.planes)
    for leaf, (_, part) in zip(leaves, cuts, strict=True):
        leaf[:, part.y : part.bottom] &= ~np.uint32(((1 << part.width) - 1) << part.x)
    nodes = store.find_leaves(leaves)
    for rows, links in reversed(above):
        rows.flat[links[:, 0]] = nodes[links[:, 1]]
        nodes = store.join_all(rows)
    return Root(int(nodes[0]), level)


def within_area(store: Store, root: Root, area: Rect) -> Root:
    whole = Rect.around([_square(root.level), area]) or area
    for outside in (
        Rect.between(whole.x, whole.y, whole.right, area.y),
        Rect.between(whole.x, area.bottom, whole.right, whole.bottom),
        Rect.between(whole.x, area.y, area.x, area.bottom),
        Rect.between(area.right, area.y, whole.right, area.bottom),
    ):
        root = without_area(store, root, outside)
    return root


def _square(level: int) -> Rect:
    return Rect(0, 0, 0, 0).grown(1 << (level - 1))
