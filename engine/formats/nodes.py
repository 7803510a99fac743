"""The body of a macrocell file, one line a node, read into a tree."""

import numpy as np
from numpy.typing import NDArray

from engine.cells import Words
from engine.errors import GlowlifeError
from engine.formats.errors import LineError, stray_state
from engine.formats.heading import REFUSED
from engine.jit import kernel
from engine.tree import Tree
from engine.tree.layers import Layers, check_level, placed
from engine.tree.records import LEAF_SIDE

PICTURE_LEVEL = 3  # a two-state leaf is 8 x 8 cells
# A node's columns: its level, its four children from NW, how many numbers its line has, and where that line starts.
# A picture has its 64 cells in NW.
_LEVEL, _NW, _NUMBERS, _OFFSET = 0, 1, 5, 6
_NEWLINE, _SPACE, _HASH, _DOT, _STAR, _DOLLAR, _ZERO = b"\n #.*$0"


def read_nodes(data: bytes, start: int, states: Words) -> Tree | None:
    """The tree in data[start:], if it has any node. `states[n]` is what state n becomes."""
    nodes = np.zeros((data.count(b"\n", start) + 2, _OFFSET + 1), np.int64)  # node 0 is the empty square
    count = _read(np.frombuffer(data, np.uint8), start, nodes)
    if count < 0:
        cause = "expected a leaf of 8 x 8 cells in . * $, or a level and four node numbers"
        raise LineError(data, nodes[-count, _OFFSET], cause)
    if count == 1:
        return None
    nodes = nodes[:count]
    if fault := _first_fault(nodes, states):
        node, cause = fault
        raise LineError(data, nodes[node, _OFFSET], cause)
    return _tree(nodes, states)


def _first_fault(nodes: Words, states: Words) -> tuple[int, str] | None:
    levels = nodes[:, _LEVEL]
    numbers = np.arange(len(nodes))
    pictures = (nodes[:, _NUMBERS] == 0) & (numbers > 0)
    try:
        check_level(int(levels.max()))
    except GlowlifeError as error:
        return int(levels.argmax()), str(error)
    if (wrong := (levels == 0) & (numbers > 0)).any():
        return int(wrong.argmax()), "a node's level starts at 1"
    if pictures.any() and (wrong := ~pictures & (levels <= PICTURE_LEVEL) & (numbers > 0)).any():
        return int(max(wrong.argmax(), pictures.argmax())), "two-state and multi-state leaves are mixed"
    for column in nodes[:, _NW:_NUMBERS].T:
        state = np.where(levels == 1, column, 0)
        child = np.where(pictures | (levels == 1), 0, column)
        if (wrong := np.append(states, REFUSED)[np.minimum(state, len(states))] == REFUSED).any():
            return int(wrong.argmax()), stray_state(state[wrong][0], len(states))
        if (wrong := (child >= numbers) & (child > 0)).any():
            return int(wrong.argmax()), f"node {child[wrong][0]} has not been defined yet"
        if (wrong := (levels[child] != levels - 1) & (child > 0)).any():
            return int(wrong.argmax()), f"node {child[wrong][0]} is the wrong size for this square"
    if (wrong := levels[:-1] >= levels[-1]).any():  # true of nearly every file that was cut off
        return int(numbers[:-1][wrong][-1]), "this node is not part of the last one, so the file is cut off"
    return None


def _tree(nodes: Words, states: Words) -> Tree:
    levels = nodes[:, _LEVEL]
    top = int(levels[-1])
    order = np.argsort(levels.astype(np.int16), kind="stable")
    by_level = np.split(order, np.searchsorted(levels[order], np.arange(1, top + 1)))
    places = np.zeros(len(nodes), np.int64)  # in each level the nodes count from 1, and 0 is the empty square
    for members in by_level[1:]:
        places[members] = np.arange(1, len(members) + 1)

    def quarters(level: int) -> Words:
        children = nodes[np.append(0, by_level[level]), _NW:_NUMBERS]
        return states[children] if level == 1 else places[children]

    if (nodes[1:, _NUMBERS] == 0).any():
        words = nodes[np.append(0, by_level[PICTURE_LEVEL]), _NW]
        lowest = PICTURE_LEVEL
        squares = words.view(np.uint8).astype(np.uint32).reshape(-1, 1, 8)
    else:
        planes = max(1, int(quarters(1).max()).bit_length())
        lowest = 0
        squares = ((np.arange(1 << planes)[:, None, None] >> np.arange(planes)[:, None]) & 1).astype(np.uint32)
    branches = [quarters(level) for level in range(lowest + 1, top + 1)]
    while squares.shape[2] < LEAF_SIDE:  # a root smaller than a leaf goes in a leaf's corner
        corners = squares[branches.pop(0) if branches else np.array([[0] * 4, [len(squares) - 1, 0, 0, 0]])]
        halves = corners[:, 0::2] | (corners[:, 1::2] << squares.shape[2])
        squares = np.concatenate([halves[:, 0], halves[:, 1]], axis=2)
    half = 1 << (top - 1)
    return Tree.from_layers(placed(Layers(squares, branches), -half, 1 - half))


@kernel
def _read(text: NDArray[np.uint8], at: int, nodes: Words) -> int:
    """Returns the number of nodes, or minus the number of one that cannot be read."""
    count = 1
    while at < len(text):
        node = nodes[count]
        node[_OFFSET] = at
        x = y = numbers = digits = 0
        picture = np.int64(0)
        comment = False
        while at < len(text) and text[at] != _NEWLINE:
            mark = text[at]
            at += 1
            if (mark | (_DOT ^ _STAR)) == _DOT and not (x >= 8 or y >= 8 or numbers or comment):  # either of the two
                picture |= np.int64(mark == _STAR) << (8 * y + x)
                x += 1
                continue
            comment |= mark == _HASH
            if comment or mark <= _SPACE:
                digits = 0
            elif _ZERO <= mark <= _ZERO + 9 and not (x or y) and digits < 18 and numbers + (digits == 0) <= _NUMBERS:
                numbers += digits == 0
                digits += 1
                node[numbers - 1] = node[numbers - 1] * 10 + mark - _ZERO
            elif mark == _DOLLAR and y < 8 and not numbers:
                x, y = 0, y + 1
            else:
                return -count
        at += 1
        if 0 < numbers < _NUMBERS:
            return -count
        if x or y or numbers:
            node[_LEVEL] = node[_LEVEL] if numbers else PICTURE_LEVEL
            node[_NUMBERS] = numbers
            node[_NW] |= picture
            count += 1
    return count
