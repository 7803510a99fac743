"""Macrocell (.mc): a quadtree, one line a node. It is read and written node by node, never cell by cell."""

import contextlib
import re
from collections.abc import Iterator

import numpy as np

from engine.cells import EMPTY, Cells
from engine.errors import GlowlifeError
from engine.formats.heading import Heading, head_bytes, lines_of, tagged_lines
from engine.formats.limits import MAX_HEAD_BYTES, LineError
from engine.formats.nodes import PICTURE_LEVEL, read_nodes
from engine.pattern import Pattern
from engine.rules import Rule
from engine.tree import Tree
from engine.tree.layers import distinct, from_cells, placed
from engine.tree.records import LEAF_LEVEL, Leaves
from engine.tree.tree import TooManyCellsError

SMALL_POPULATION = 200_000  # up to here a file opens as `Cells`, which every tool takes
MAX_LINES = 6 * 2**20  # enough for a soup 16,384 cells a side
_HEAD = re.compile(rb"(?im)^[ \t]*+\[M2\].*+(?:\s*+#.*+)*+")
_ROW_TEXT = [f"{row:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") + "$" for row in range(256)]


def recognises(data: bytes) -> bool:
    return bool(_HEAD.search(data, 0, MAX_HEAD_BYTES))


def read(data: bytes, rule: Rule | None) -> Pattern:
    if data.count(b"\n") > MAX_LINES:
        raise GlowlifeError(f"a macrocell file may have at most {MAX_LINES:,} lines")
    heading, head = Heading(rule), _HEAD.search(data, 0, MAX_HEAD_BYTES)
    start = head.end() if head else 0
    for number, line in lines_of(data[:start]):
        if re.match(r"#[Rr](\s|[\d/])", line):
            heading.set_rule(line[2:], number)
        elif re.match(r"#[Gg](\s|\d)", line):
            heading.set_generation(line[2:].strip(), number)
        elif not line.upper().startswith("[M2]"):
            heading.add_tagged(line)
    if late := re.compile(rb"\n#[RG] ").search(data, start):
        raise LineError(data, late.end(), "the rule and the generation must come before the nodes")
    tree = read_nodes(data, start, heading.states)
    return heading.pattern(_handiest(tree) if tree else EMPTY)


def _handiest(tree: Tree) -> Cells | Tree:
    with contextlib.suppress(TooManyCellsError):
        if tree.population <= SMALL_POPULATION:
            return tree.to_cells()
    return tree


def write(pattern: Pattern) -> bytes:
    generation = [f"#G {pattern.generation}"] if pattern.generation else []
    head = head_bytes(["[M2] (Glowlife)", f"#R {pattern.rule}", *generation, *tagged_lines(pattern)])
    lines = list(_node_lines(pattern.cells, pattern.rule)) if pattern.cells else []
    if head.count(b"\n") + len(lines) > MAX_LINES:
        raise GlowlifeError(f"a macrocell file may have at most {MAX_LINES:,} lines")
    return head + "\n".join([*lines, ""]).encode()


def _node_lines(cells: Cells | Tree, rule: Rule) -> Iterator[str]:
    # The format's root lies one row lower than ours.
    if isinstance(cells, Tree):
        layers = placed(cells.layers(), cells.corner, cells.corner - 1)
    else:
        layers = from_cells(cells.moved(0, -1))
    layers = Tree.from_layers(layers).layers()  # without the nodes that the move left over
    squares, branches = layers.leaves, list(layers.branches)
    lowest = PICTURE_LEVEL if rule.states == 2 else 0
    for _ in range(LEAF_LEVEL - lowest):
        squares, quarters = distinct(_quartered(squares))
        branches.insert(0, quarters.reshape(-1, 4))
    if lowest:
        yield from ("".join(_ROW_TEXT[row] for row in rows).rstrip("$") + "$" for rows in squares[1:, 0].tolist())
        numbers, count = np.arange(len(squares)), len(squares) - 1
    else:
        numbers, count = (squares[:, :, 0] << np.arange(layers.planes)).sum(axis=1), 0
    for level, quarters in enumerate(branches, lowest + 1):
        yield from (f"{level} {nw} {ne} {sw} {se}" for nw, ne, sw, se in numbers[quarters[1:]].tolist())
        numbers = np.append(0, np.arange(1, len(quarters)) + count)
        count += len(quarters) - 1


def _quartered(squares: Leaves) -> Leaves:
    half = squares.shape[2] // 2
    parts = [squares[:, :, y : y + half] >> x & (1 << half) - 1 for y in (0, half) for x in (0, half)]
    return np.stack(parts, axis=1).reshape(-1, squares.shape[1], half)
