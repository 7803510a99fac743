"""Macrocell (.mc): a quadtree, one line a node. It is read and written node by node, never cell by cell."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from engine.cells import EMPTY, Cells
from engine.errors import GlowlifeError
from engine.formats.heading import Heading, head_bytes, lines_of, tagged_lines
from engine.formats.limits import MAX_HEAD_BYTES
from engine.formats.states import REFUSED, stray_state
from engine.pattern import Pattern
from engine.rules import Rule
from engine.tree import Tree
from engine.tree.layers import Layers, check_level, distinct, from_cells, placed
from engine.tree.records import LEAF_LEVEL, LEAF_SIDE, Leaves
from engine.tree.tree import TooManyCellsError

SMALL_POPULATION = 200_000  # up to here a file opens as `Cells`, which every tool takes
_PICTURE_LEVEL = 3
MAX_LINES = 6 * 2**20  # enough for a soup 16,384 cells a side
_FIRST_LINE = re.compile(rb"(?im)^[ \t]*+\[M2\]")
_ROW_TEXT = [f"{row:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") + "$" for row in range(256)]
_ROW_BITS = {text[:-1]: row for row, text in enumerate(_ROW_TEXT)}
_PICTURE = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_BRANCH = re.compile(r"\d{1,18}(?:\s+\d{1,18}){4}", re.ASCII)


@dataclass
class _Nodes:
    """The nodes of a file so far. In each level they count from 1, and 0 is the empty square."""

    states: list[int]  # what each of the file's states becomes
    levels: list[int] = field(default_factory=lambda: [0])  # by the file's numbers
    places: list[int] = field(default_factory=lambda: [0])
    quarters: dict[int, list[int]] = field(default_factory=lambda: defaultdict(lambda: [0] * 4))
    pictures: bytearray = field(default_factory=lambda: bytearray(8))

    def add(self, line: str) -> None:
        if _BRANCH.fullmatch(line):
            self._add_branch(*map(int, line.split()))
        elif _PICTURE.fullmatch(line):
            self.pictures += bytes(_ROW_BITS[row.rstrip(".")] for row in line.split("$")[:8]).ljust(8, b"\0")
            self.levels.append(_PICTURE_LEVEL)
            self.places.append(len(self.pictures) // 8 - 1)
        else:
            raise GlowlifeError("expected a leaf of 8 x 8 cells in . * $, or a level and four node numbers")
        if len(self.pictures) > 8 and any(level in self.quarters for level in range(_PICTURE_LEVEL + 1)):
            raise GlowlifeError("two-state and multi-state leaves are mixed")

    def _add_branch(self, level: int, *children: int) -> None:
        check_level(level)
        if level == 0:
            raise GlowlifeError("a node's level starts at 1")
        quarters = self.quarters[level]
        for child in children:
            if level == 1 and (child >= len(self.states) or self.states[child] == REFUSED):
                raise GlowlifeError(stray_state(child, len(self.states)))
            if level > 1 and child >= len(self.levels):
                raise GlowlifeError(f"node {child} has not been defined yet")
            if level > 1 and child and self.levels[child] != level - 1:
                raise GlowlifeError(f"node {child} is the wrong size for a square of level {level}")
            quarters.append(self.states[child] if level == 1 else self.places[child])
        self.levels.append(level)
        self.places.append(len(quarters) // 4 - 1)

    def outside_root(self) -> int | None:
        """A node too large to be part of the last one. A file that was cut off nearly always has one."""
        loose = (node for node in range(len(self.levels) - 2, 0, -1) if self.levels[node] >= self.levels[-1])
        return next(loose, None)

    def tree(self) -> Tree:
        top = self.levels[-1]
        if len(self.pictures) > 8:
            level, squares = _PICTURE_LEVEL, np.array(self.pictures, np.uint32).reshape(-1, 1, 8)
        else:
            planes = max(1, max(self.quarters[1]).bit_length())
            level, squares = 0, (np.arange(1 << planes)[:, None, None] >> np.arange(planes)[:, None] & 1).astype("u4")
        branches = [np.array(self.quarters[above]).reshape(-1, 4) for above in range(level + 1, top + 1)]
        while squares.shape[2] < LEAF_SIDE:  # a root smaller than a leaf goes in a leaf's corner
            corners = squares[branches.pop(0) if branches else np.array([[0] * 4, [len(squares) - 1, 0, 0, 0]])]
            halves = corners[:, 0::2] | corners[:, 1::2] << squares.shape[2]
            squares = np.concatenate([halves[:, 0], halves[:, 1]], axis=2)
        half = 1 << top - 1
        return Tree.from_layers(placed(Layers(squares, branches), -half, 1 - half))


def recognises(data: bytes) -> bool:
    return bool(_FIRST_LINE.search(data, 0, MAX_HEAD_BYTES))


def read(data: bytes, rule: Rule | None) -> Pattern:
    if data.count(b"\n") > MAX_LINES:
        raise GlowlifeError(f"a macrocell file may have at most {MAX_LINES:,} lines")
    heading, lines = Heading(rule), lines_of(data)
    first = next((index for index, (_, line) in enumerate(lines) if line.upper().startswith("[M2]")), -1)
    for number, line in lines[: max(first, 0)] + [each for each in lines[first + 1 :] if each[1].startswith("#")]:
        if re.match(r"#[Rr](\s|[\d/])", line):
            heading.set_rule(line[2:], number)
        elif re.match(r"#[Gg](\s|\d)", line):
            heading.set_generation(line[2:].strip(), number)
        else:
            heading.add_tagged(line)
    nodes = _Nodes(heading.states.tolist())
    for number, line in lines[first + 1 :]:
        try:
            if not line.startswith("#"):
                nodes.add(line)
        except GlowlifeError as error:
            raise GlowlifeError(f"line {number}: {error}") from None
    if loose := nodes.outside_root():
        number = [number for number, line in lines[first + 1 :] if not line.startswith("#")][loose - 1]
        raise GlowlifeError(f"line {number}: this node is not part of the last one, so the file is cut off")
    return heading.pattern(_handiest(nodes.tree()) if len(nodes.levels) > 1 else EMPTY)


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
    lowest = _PICTURE_LEVEL if rule.states == 2 else 0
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
