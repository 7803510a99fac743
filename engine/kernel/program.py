"""Turn a rule into the numbers that drive the kernel, so that changing the rule compiles nothing.

A program has one line for even generations and one for odd. A line is its method, the rule's states and planes,
whether the two lines differ, and then the method's data:

- LIFE_LOGIC needs none.
- BY_COUNT has 18 coefficients: the next state as a polynomial, over bits, in the cell and its count of neighbours.
- BY_DIAGRAM has a decision diagram in nine levels, each of which asks about one cell of the 3 x 3 block.
  First comes the answer's node, then for each level (row, column, number of nodes), then each node's two branches.
  Nodes 0 and 1 are the constants, and the others are numbered in order.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from engine.rules.arrangements import OFFSETS, Arrangements, with_counts
from engine.rules.rule import LIFE, Rule

LIFE_LOGIC, BY_COUNT, BY_DIAGRAM = range(3)
METHOD, STATES, PLANES, ALTERNATES, DATA = range(5)
MAX_NODES = 160  # no function of nine cells needs more than 143
_BLOCK = (*OFFSETS, (0, 0))  # bit 8 of an index into a truth table is the cell itself
# Orders in which to ask about the cells. The best one differs by rule, and can halve the diagram.
_ORDERS = [(*ring, 8) for ring in ((0, 1, 2, 3, 4, 5, 6, 7), (0, 2, 4, 6, 1, 3, 5, 7), (1, 3, 5, 7, 0, 2, 4, 6))]
_ORDERS += [(8, *order[:-1]) for order in _ORDERS]


@functools.lru_cache(maxsize=256)
def program_for(rule: Rule) -> NDArray[np.int64]:
    program = np.zeros((2, DATA + 28 + 2 * MAX_NODES), np.int64)
    for parity in range(2):
        method, data = _logic(*rule.transitions(parity))
        program[parity, : DATA + len(data)] = [method, rule.states, rule.planes, rule.alternates, *data]
    return program


@functools.lru_cache(maxsize=256)
def _logic(births: Arrangements, survivals: Arrangements) -> tuple[int, list[int]]:
    if (births, survivals) == (LIFE.births, LIFE.survivals):
        return LIFE_LOGIC, []
    counts = [{mask.bit_count() for mask in part} for part in (births, survivals)]
    if (births, survivals) == tuple(map(with_counts, counts)):
        return BY_COUNT, _polynomial(*counts)
    table = np.array([mask in part for part in (births, survivals) for mask in range(256)])
    return BY_DIAGRAM, min((_diagram(table, order) for order in _ORDERS), key=len)


def _polynomial(births: set[int], survivals: set[int]) -> list[int]:
    """Coefficient i multiplies the bits of (count * 2 + alive) that are set in i. Each is a word of 0s or 1s."""
    terms = [count in part for count in range(9) for part in (births, survivals)]
    for bit in (1, 2, 4, 8, 16):
        terms = [term ^ terms[index ^ bit] if index & bit else term for index, term in enumerate(terms)]
    return [-term for term in terms]


def _diagram(table: NDArray[np.bool_], order: tuple[int, ...]) -> list[int]:
    """Merge the truth table's entries in pairs, one cell at a time, sharing the nodes that are alike."""
    nodes = table.reshape((2,) * 9).transpose([8 - cell for cell in reversed(order)]).ravel().astype(int).tolist()
    levels: list[int] = []
    branches: list[int] = []
    for cell in order:
        pairs = list(zip(nodes[::2], nodes[1::2], strict=True))
        distinct = [pair for pair in dict.fromkeys(pairs) if pair[0] != pair[1]]
        numbers = {pair: number for number, pair in enumerate(distinct, 2 + len(branches) // 2)}
        nodes = [numbers.get(pair, pair[0]) for pair in pairs]
        levels += [_BLOCK[cell][1], _BLOCK[cell][0], len(distinct)]
        branches += [node for pair in distinct for node in pair]
    return [nodes[0], *levels, *branches]
