"""Macrocell (.mc): a quadtree, one line a node. It is read and written node by node, never cell by cell."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from engine.cells import EMPTY, Cells, Words
from engine.errors import GlowlifeError
from engine.formats.errors import LineError
from engine.formats.heading import Heading, head_bytes, lines_of, tagged_lines
from engine.formats.limits import MAX_HEAD_BYTES
from engine.formats.nodes import PICTURE_LEVEL, read_nodes
from engine.pattern import Pattern
from engine.rules import Rule
from engine.tree import Tree
from engine.tree.layers import distinct, from_cells, placed
from engine.tree.records import LEAF_LEVEL, Leaves

MAX_LINES = 6 * 2**20  # enough for a soup 16,384 cells a side
_HEAD = re.compile(rb"(?im)^[ \t]*+\[M2\].*+(?:\s*+#.*+)*+")
_ROW_TEXT = [f"{row:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") + "$" for row in range(256)]


def recognises(data: bytes) -> bool:
    return bool(_HEAD.search(data, 0, MAX_HEAD_BYTES))


def read(data: bytes, rule: Rule | None) -> Pattern:
    _check_length(data)
    heading = Heading(rule)
    head = _HEAD.search(data, 0, MAX_HEAD_BYTES)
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
    return heading.pattern(tree.listed_if_small() if tree else EMPTY)


def write(pattern: Pattern) -> bytes:
    generation = [f"#G {pattern.generation}"] if pattern.generation else []
    head = head_bytes(["[M2] (Glowlife)", f"#R {pattern.rule}", *generation, *tagged_lines(pattern)])
    data = b"".join([head, *(_node_lines(pattern.cells, pattern.rule) if pattern.cells else ())])
    _check_length(data)
    return data


def _check_length(data: bytes) -> None:
    if data.count(b"\n") > MAX_LINES:
        raise GlowlifeError(f"a macrocell file may have at most {MAX_LINES:,} lines")


def _node_lines(cells: Cells | Tree, rule: Rule) -> Iterator[bytes]:
    """The lines of one level after another."""
    # The format's root lies one row lower than ours.
    if isinstance(cells, Tree):
        layers = placed(cells.layers(), cells.corner, cells.corner - 1)
    else:
        layers = from_cells(cells.moved(0, -1))
    layers = Tree.from_layers(layers).layers()  # without the nodes that the move left over
    squares = layers.leaves
    branches = list(layers.branches)
    lowest = PICTURE_LEVEL if rule.states == 2 else 0
    for _ in range(LEAF_LEVEL - lowest):
        squares, quarters = distinct(_quartered(squares))
        branches.insert(0, quarters.reshape(-1, 4))
    if lowest:
        yield _picture_lines(squares[1:, 0])
        numbers = np.arange(len(squares))  # what the file calls each square of the level below
        count = len(squares) - 1  # of the lines written
    else:
        numbers = (squares[:, :, 0] << np.arange(layers.planes)).sum(axis=1)  # a single cell goes by its state
        count = 0
    for level, quarters in enumerate(branches, lowest + 1):
        yield _number_lines(np.insert(numbers[quarters[1:]], 0, level, axis=1))
        numbers = np.append(0, np.arange(1, len(quarters)) + count)
        count += len(quarters) - 1


def _picture_lines(rows: Leaves) -> bytes:
    text = np.array(_ROW_TEXT, "S9")[rows]
    text[np.bitwise_or.accumulate(rows[:, ::-1], axis=1)[:, ::-1] == 0] = b""  # the empty rows at the bottom
    return _joined(text.view(np.uint8))


def _number_lines(numbers: Words) -> bytes:
    width = len(str(numbers.max()))
    rest = numbers.astype(np.int32)
    text = np.full((*numbers.shape, width + 1), ord(" "), np.uint8)
    for place in range(width):
        text[:, :, width - 1 - place] = (rest % 10 + ord("0")) * ((rest > 0) | (place == 0))
        rest //= 10
    return _joined(text.reshape(len(numbers), -1)[:, :-1])


def _joined(lines: NDArray[np.uint8]) -> bytes:
    """Lines of one length, padded anywhere with NULs, as text."""
    return np.pad(lines, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes().translate(None, b"\0")


def _quartered(squares: Leaves) -> Leaves:
    half = squares.shape[2] // 2
    parts = [(squares[:, :, y : y + half] >> x) & ((1 << half) - 1) for y in (0, half) for x in (0, half)]
    # An 8 x 8 square then fits in one word, which sorts much faster.
    return np.stack(parts, axis=1).reshape(-1, squares.shape[1], half).astype(np.uint8 if half <= 8 else np.uint32)
