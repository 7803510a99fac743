"""The hash table that makes equal squares one node.

Nodes are looked up in batches: all the hashes first, so that the cache misses overlap. A slot holds the top half of
a hash above a node's number. A node that the table lacks is merely stored twice; no result depends on it.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from engine.bits import leading_zeros, shift_down
from engine.jit import inlined, kernel
from engine.tree.records import COLUMNS, LEAF_SIDE, NE, NW, RESULT, SE, SW, Records

Slots = NDArray[np.int64]
Numbers = NDArray[np.uint32]

USED, ENTRIES = range(2)  # in `counters`: the records taken, and the slots
UNKNOWN = 2**32 - 1  # the RESULT of a new branch

_LEAF = 1 << 32  # set in a leaf's hash and clear in a branch's, so that neither is taken for the other
_HASH = -1 << 33
_NODE = 2**32 - 1
_FACTORS = np.random.default_rng(0).integers(-(2**63), 2**63, LEAF_SIDE) | 1


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to load the item of a contiguous array that has this flat index."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, args[0]).data
        address = builder.bitcast(builder.gep(data, [args[1]]), cgutils.voidptr_t)
        flags = [cgutils.int32_t(flag) for flag in (0, 3, 1)]  # for reading, into every cache, as data
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), [address, *flags])

    return types.void(array, types.int64), emit


@inlined
def _home(slots: Slots, tag: int) -> int:
    return shift_down(tag, leading_zeros(len(slots)) + 1 & 63)


@inlined
def _mixed(total: int) -> int:
    return (total ^ shift_down(total, 32)) * _FACTORS[4] & _HASH


@kernel
def join_all(
    records: Records, slots: Slots, counters: Slots, keys: Numbers, count: int, tags: Slots, out: Numbers
) -> None:
    """For each four quarters in `keys`, find or make the branch."""
    for index in range(count):
        total = 0
        for quarter in range(4):
            total += keys[4 * index + quarter] * _FACTORS[quarter]
        tags[index] = tag = _mixed(total)
        prefetch(slots, _home(slots, tag))
    used, mask = counters[USED], len(slots) - 1
    for index in range(count):
        nw, ne, sw, se = keys[4 * index], keys[4 * index + 1], keys[4 * index + 2], keys[4 * index + 3]
        node, tag = 0, tags[index]
        slot = _home(slots, tag)
        while nw | ne | sw | se:
            entry = slots[slot]
            node = entry & _NODE
            if not entry:
                node, used = used, used + 1
                slots[slot] = tag | node
                records[node, NW], records[node, NE], records[node, SW], records[node, SE] = nw, ne, sw, se
                records[node, RESULT] = UNKNOWN
                break
            if entry - node == tag and not (
                records[node, NW] ^ nw | records[node, NE] ^ ne | records[node, SW] ^ sw | records[node, SE] ^ se
            ):
                break
            slot = slot + 1 & mask
        out[index] = node
    counters[ENTRIES] += used - counters[USED]
    counters[USED] = used


@kernel
def find_leaves(
    words: Numbers, slots: Slots, counters: Slots, rows: Numbers, size: int, count: int, tags: Slots, out: Numbers
) -> None:
    """For each `size` rows, find or make the leaf. `words` are the records as one flat array."""
    for index in range(count):
        total = live = 0
        for start in range(index * size, (index + 1) * size, LEAF_SIDE):
            total *= _FACTORS[5]
            plane = rows[start:]
            for row in range(LEAF_SIDE):
                total += plane[row] * _FACTORS[row]
                live |= plane[row]
        tags[index] = tag = _mixed(total) | _LEAF if live else 0
        prefetch(slots, _home(slots, tag))
    for index in range(count):
        node, tag, leaf = 0, tags[index], rows[index * size :]
        slot = _home(slots, tag)
        while tag:
            entry = slots[slot]
            node = entry & _NODE
            if not entry:
                node = counters[USED]
                counters[USED] += size // COLUMNS
                counters[ENTRIES] += 1
                slots[slot] = tag | node
                stored = words[node * COLUMNS :]
                for row in range(size):
                    stored[row] = leaf[row]
                break
            if entry - node == tag:
                stored, difference = words[node * COLUMNS :], 0
                for row in range(size):
                    difference |= stored[row] ^ leaf[row]
                if not difference:
                    break
            slot = slot + 1 & len(slots) - 1
        out[index] = node


@kernel
def rehash(entries: Slots, slots: Slots) -> None:
    """Both are in the order of the hashes, so this reads and writes memory from one end to the other."""
    for entry in entries:
        if entry:
            slot = _home(slots, entry)
            while slots[slot]:
                slot = slot + 1 & len(slots) - 1
            slots[slot] = entry
