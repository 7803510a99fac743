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
from engine.tree.records import COLUMNS, LEAF_SIDE, RESULT, Records
from engine.vectors import address, loader, nonzero_words, store

Slots = NDArray[np.int64]
Numbers = NDArray[np.uint32]

USED, ENTRIES = range(2)  # in `counters`: the records taken, and the slots
UNKNOWN = 2**32 - 1  # the RESULT of a new branch

_LEAF = 1 << 32  # set in a leaf's hash and clear in a branch's, so that neither is taken for the other
_TAKEN = 1 << 33  # set in every hash in the table
_HASH = -1 << 33
_NODE = 2**32 - 1
_FACTORS = np.random.default_rng(0).integers(-(2**63), 2**63, LEAF_SIDE) | 1
_load_quarters = loader(2)


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to load the item of a contiguous array that has this flat index."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pointer = address(context, builder, array, args[0], args[1], ir.IntType(8))
        flags = [cgutils.int32_t(flag) for flag in (0, 3, 1)]  # for reading, into every cache, as data
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, *[cgutils.int32_t] * 3])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), [pointer, *flags])

    return types.void(array, types.int64), emit


@inlined
def _home(slots: Slots, tag: int) -> np.uint64:
    """Unsigned, so that numba does not test it for a negative index."""
    return np.uint64(shift_down(tag, (leading_zeros(len(slots)) + 1) & 63))


@inlined
def _next(slots: Slots, slot: np.uint64) -> np.uint64:
    return np.uint64((np.int64(slot) + 1) & (len(slots) - 1))


@inlined
def _differ(records: Records, node: int, keys: Numbers, index: int) -> bool:
    return nonzero_words(_load_quarters(records, node * COLUMNS) ^ _load_quarters(keys, 4 * index)) != 0


@inlined
def _mixed(total: int) -> int:
    """Only 0 gives 0, so the empty square matches no slot, and finds record 0."""
    return (((total ^ shift_down(total, 32)) * _FACTORS[4]) & _HASH) | (_TAKEN * (total != 0))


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
    # Most are in their home slot. This loop has no jump to mispredict, so it fetches many records at once.
    for index in range(count):
        tag = tags[index]
        entry = slots[_home(slots, tag)]
        out[index] = node = entry & _NODE & -((entry & ~_NODE) == tag)
        prefetch(records, node * COLUMNS)
    used = counters[USED]
    for index in range(count):
        if not _differ(records, out[index], keys, index):
            continue
        tag = tags[index]
        slot = _home(slots, tag)
        while slots[slot] and ((slots[slot] & ~_NODE) != tag or _differ(records, slots[slot] & _NODE, keys, index)):
            slot = _next(slots, slot)
        if not slots[slot]:
            slots[slot] = tag | used
            store(records, used * COLUMNS, _load_quarters(keys, 4 * index))
            records[used, RESULT] = UNKNOWN
            used += 1
        out[index] = slots[slot] & _NODE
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
        node = 0
        tag = tags[index]
        leaf = rows[index * size :]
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
                stored = words[node * COLUMNS :]
                difference = 0
                for row in range(size):
                    difference |= stored[row] ^ leaf[row]
                if not difference:
                    break
            slot = _next(slots, slot)
        out[index] = node


@kernel
def rehash(entries: Slots, slots: Slots) -> None:
    """Both are in the order of the hashes, so this reads and writes memory from one end to the other."""
    for entry in entries:
        if entry:
            slot = _home(slots, entry)
            while slots[slot]:
                slot = _next(slots, slot)
            slots[slot] = entry
