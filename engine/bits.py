"""Bit tricks on 64-bit words, for compiled code.

Compiled code keeps words in int64 arrays. With uint64, numba turns every sum with a plain integer into a float.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from engine.jit import inlined

Words = NDArray[np.int64]
_DEFINED_AT_ZERO = ir.Constant(ir.IntType(1), 0)


def _of_word(emit: Callable[..., Any]) -> Any:
    return intrinsic(lambda _, word: (types.int64(types.int64), lambda _c, builder, _s, args: emit(builder, *args)))


count_ones = _of_word(ir.IRBuilder.ctpop)
trailing_zeros = _of_word(lambda builder, word: builder.cttz(word, _DEFINED_AT_ZERO))
leading_zeros = _of_word(lambda builder, word: builder.ctlz(word, _DEFINED_AT_ZERO))


@intrinsic
def shift_down(_: Any, word: Any, places: Any) -> Any:
    """`word >> places` with zeros shifted in, for 0 to 63 places."""
    return types.int64(types.int64, types.int64), lambda _c, builder, _s, args: builder.lshr(*args)


@inlined
def bits_between(start: int, stop: int) -> int:
    """A word with bits `start` up to `stop` set. Either may lie outside the word."""
    start, stop = max(start, 0), min(stop, 64)
    return shift_down(-1, 64 - (stop - start)) << start if start < stop else 0


@inlined
def live_cells(bits: Words, strip: int) -> int:
    """The cells of bits[strip, plane] in any state but 0."""
    live = 0
    for plane in range(bits.shape[1]):
        live |= bits[strip, plane]
    return live


@inlined
def state_at(bits: Words, strip: int, column: int) -> int:
    """A cell's state, from its bit in each plane of bits[strip, plane]."""
    state = 0
    for plane in range(bits.shape[1]):
        state |= ((bits[strip, plane] >> column) & 1) << plane
    return state
