"""How a quadtree lies in memory: one array of 32-byte records, in which a node is known by its first record.

A node of level k is a square of side 2^k. A branch is one record. A leaf is four records for each bit plane, which
hold 32 rows of 32 cells, the leftmost in the lowest bit. Node 0 is the empty square at every level.
"""

import numpy as np
from numpy.typing import NDArray

Records = NDArray[np.uint32]
Nodes = NDArray[np.int64]
Leaves = NDArray[np.uint32]  # [leaf, plane, row]

LEAF_LEVEL = 5
LEAF_SIDE = 1 << LEAF_LEVEL
RECORDS_A_PLANE = 4
MAX_LEVEL = 4096

# The columns of a branch. HashLife keeps its memo in RESULT and QUEUED.
NW, NE, SW, SE, RESULT, QUEUED = range(6)
COLUMNS = 8
POPULATION = 3  # the last two columns, seen as one float64
EXACT_BELOW = 2**53


def populations(records: Records) -> NDArray[np.float64]:
    """Each branch's population, or 0 where it has not been counted yet."""
    return records.view(np.float64)[:, POPULATION]


def read_leaves(records: Records, nodes: Nodes, planes: int) -> Leaves:
    rows = records[nodes[:, None] + np.arange(RECORDS_A_PLANE * planes)]
    return rows.reshape(len(nodes), planes, LEAF_SIDE)
