"""Count the populations under a root, a slice at a time: each call skips what earlier ones did."""

import numpy as np
from numpy.typing import NDArray

from engine.bits import count_ones
from engine.jit import inlined, kernel
from engine.tree.records import COLUMNS, LEAF_LEVEL, LEAF_SIDE, Nodes, Records


@inlined
def leaf_population(pairs: Nodes, leaf: int, planes: int) -> int:
    """`pairs` are the records as one flat array of 64-bit words, two rows of a leaf in each."""
    total = 0
    start = leaf * (COLUMNS // 2)
    for pair in range(start, start + LEAF_SIDE // 2):
        live = pairs[pair]
        for plane in range(1, planes):
            live |= pairs[pair + plane * (LEAF_SIDE // 2)]
        total += count_ones(live)
    return total


@kernel
def count(
    records: Records, pairs: Nodes, counts: NDArray[np.float64], planes: int, path: Nodes, top: int, budget: int
) -> int:
    """Fill in the populations under the root `path[top]`. Returns the number of branches that it counted."""
    level = top
    counted = 0
    while level <= top and counted < budget:
        total = 0.0
        for quarter in range(4):
            child = records[path[level], quarter]
            if level == LEAF_LEVEL + 1:
                total += leaf_population(pairs, child, planes)
            elif counts[child] or not child:
                total += counts[child]
            else:
                level -= 1
                path[level] = child
                break
        else:
            counts[path[level]] = total
            level += 1
            counted += 1
    return counted
