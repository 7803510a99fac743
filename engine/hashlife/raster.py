"""Draw a tree, reading it only down to the size of a pixel."""

import math

import numpy as np
from numpy.typing import NDArray

from engine.bits import Words, count_ones, trailing_zeros
from engine.hashlife.counting import leaf_population
from engine.jit import inlined, kernel
from engine.rect import Rect
from engine.tree import Tree
from engine.tree.records import COLUMNS, LEAF_LEVEL, LEAF_SIDE, Records, populations

Picture = NDArray[np.uint8]
_REMEMBERED = 1024  # nodes whose picture can be copied rather than drawn again
_COPIED_FROM = 8  # pixels a side


def draw(tree: Tree, area: Rect, shift: int, out: Picture) -> None:
    """`area` counts in pixels of 2^shift cells a side."""
    # Start from squares so large that the area touches at most two by two of them.
    level = min(max(shift + max(area.width, area.height).bit_length(), LEAF_LEVEL), tree.level - 1)
    scale = max(level - shift, 0)
    half = 1 << (tree.level - 1 - level)
    stack = np.empty((3 * (scale + 1) + 4, 4), np.int64)
    squares = [
        (_node_at(tree, level, column + half, row + half), level, (column << scale) - area.x, (row << scale) - area.y)
        for row in range(max(area.y >> scale, -half), min(((area.bottom - 1) >> scale) + 1, half))
        for column in range(max(area.x >> scale, -half), min(((area.right - 1) >> scale) + 1, half))
    ]
    if squares:
        stack[: len(squares)] = squares
        arrays = tree.records, tree.records.reshape(-1).view(np.int64), populations(tree.records), stack
        drawn = np.zeros((_REMEMBERED, 3), np.int64)
        _draw(*arrays, len(squares), tree.planes, shift, math.ldexp(256, -2 * shift), drawn, out)


def _node_at(tree: Tree, level: int, column: int, row: int) -> int:
    node = tree.root
    quarters = tree.records.data
    for bit in range(tree.level - level - 1, -1, -1):
        node = quarters[node, ((row >> bit) & 1) * 2 + ((column >> bit) & 1)]
    return node


@inlined
def _shade(population: float, scale: float) -> int:
    return int(max(1.0, population * scale)) if population * scale < 255 else 255


@inlined
def _draw_leaf(pairs: Words, leaf: int, planes: int, shift: int, left: int, top: int, out: Picture) -> None:
    group, side = 1 << shift, LEAF_SIDE >> shift
    columns = (1 << (min(side, out.shape[1] - left) << shift)) - (1 << (max(-left, 0) << shift))
    start = leaf * (COLUMNS // 2)
    mask = (1 << group) - 1
    for y in range(max(-top, 0), min(side, out.shape[0] - top)):
        line = out[top + y]
        if not shift:
            for plane in range(planes):
                cells = (pairs[start + plane * (LEAF_SIDE // 2) + (y >> 1)] >> ((y & 1) * LEAF_SIDE)) & columns
                while cells:
                    line[left + trailing_zeros(cells)] |= 1 << plane
                    cells &= cells - 1
            continue
        for pair in range(start + (y << (shift - 1)), start + ((y + 1) << (shift - 1))):
            cells = 0
            for plane in range(planes):
                cells |= pairs[pair + plane * (LEAF_SIDE // 2)]
            waiting = (cells | (cells >> LEAF_SIDE)) & columns
            while waiting:
                x = trailing_zeros(waiting) >> shift
                here = mask << (x << shift)
                shade = count_ones(cells & (here | (here << LEAF_SIDE))) << (8 - 2 * shift)
                line[left + x] = min(line[left + x] + shade, 255)
                waiting &= ~here


@kernel
def _draw(
    records: Records,
    pairs: Words,
    counts: NDArray[np.float64],
    stack: Words,
    height: int,
    planes: int,
    shift: int,
    scale: float,
    drawn: Words,
    out: Picture,
) -> None:
    """Draw the squares on `stack`, each a node, its level and the pixel of its corner."""
    while height:
        height -= 1
        node, level, x, y = stack[height, 0], stack[height, 1], stack[height, 2], stack[height, 3]
        side = 1 << max(level - shift, 0)
        if not node or x + side <= 0 or y + side <= 0 or x >= out.shape[1] or y >= out.shape[0]:
            continue
        if side >= _COPIED_FROM and x >= 0 and y >= 0 and x + side <= out.shape[1] and y + side <= out.shape[0]:
            seen = drawn[((node * 0x9E3779B1) >> 16) % _REMEMBERED]
            if seen[0] == node:
                for row in range(side):
                    source, target = out[seen[2] + row, seen[1] :], out[y + row, x:]
                    for column in range(side):
                        target[column] = source[column]
                continue
            seen[0], seen[1], seen[2] = node, x, y
        if side == 1:
            out[y, x] = _shade(counts[node] if level > LEAF_LEVEL else leaf_population(pairs, node, planes), scale)
        elif level == LEAF_LEVEL:
            _draw_leaf(pairs, node, planes, shift, x, y, out)
        else:
            for quarter in range(4):
                stack[height, 0], stack[height, 1] = records[node, quarter], level - 1
                stack[height, 2], stack[height, 3] = x + (quarter & 1) * (side >> 1), y + (quarter >> 1) * (side >> 1)
                height += records[node, quarter] != 0
