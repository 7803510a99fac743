"""Vectors of 64-bit words for compiled code, with `& | ^ ~`, and `<<` and `>>` on each word (zeros shift in).

LLVM splits a vector that is wider than the processor's registers, so every width works everywhere.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from engine.numba_internals import cpu_features

Vector = Any  # exists only in compiled code
_WORD = ir.IntType(64)
_FEATURES = cpu_features()
LANES = 8 if "+avx512f" in _FEATURES else 4 if "+avx2" in _FEATURES else 2  # the words in one register


def aligned_words(count: int) -> NDArray[np.int64]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    words = np.zeros(count + 8, np.int64)
    return words[-words.__array_interface__["data"][0] // 8 % 8 :][:count]


class VectorType(types.Type):
    def __init__(self, width: int) -> None:
        super().__init__(f"Vector{width}")
        self.width = width


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, ir.VectorType(_WORD, vector.width))


def _address(context: Any, builder: Any, signature: Any, args: Any, pointee: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]]), pointee.as_pointer())


def _in_every_word(builder: Any, value: Any, width: int) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    one = builder.insert_element(ir.VectorType(_WORD, 1)(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), width)(None))


def loader(width: int) -> Callable[..., Vector]:
    """Make `load(array, index)`, which reads `width` words from a contiguous array, unchecked."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args, ir.VectorType(_WORD, width)), align=1)

    return intrinsic(lambda _, array, index: (VectorType(width)(array, types.intp), emit))


def filler(width: int) -> Callable[..., Vector]:
    """Make `fill(word)`, which gives `width` copies of a word."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _in_every_word(builder, args[0], width)

    return intrinsic(lambda _, word: (VectorType(width)(types.int64), emit))


@intrinsic
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, args[2].type), align=1)

    return types.void(array, types.intp, vector), emit


@intrinsic
def nonzero_words(_: Any, vector: Any) -> Any:
    """A mask with bit i set where word i is not zero."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        flags = builder.icmp_unsigned("!=", args[0], args[0].type(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(vector.width)), _WORD)

    return types.int64(vector), emit


@intrinsic
def or_of_words(_: Any, vector: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        name = f"llvm.vector.reduce.or.v{vector.width}i64"
        return builder.call(builder.module.declare_intrinsic(name, fnty=ir.FunctionType(_WORD, [args[0].type])), args)

    return types.int64(vector), emit


def _define(operation: Callable[..., Any], instruction: Callable[..., Any]) -> None:
    """Give vectors a binary operator, whose right side may be a plain word. Each use becomes one instruction."""

    def result_type(left: Any, right: Any) -> Any:
        return left if isinstance(left, VectorType) and right in (left, types.int64) else None

    def emit(_context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return instruction(builder, args[0], _in_every_word(builder, args[1], signature.return_type.width))

    type_callable(operation)(lambda _: result_type)
    lower_builtin(operation, VectorType, VectorType)(emit)
    lower_builtin(operation, VectorType, types.Integer)(emit)


for _operation, _instruction in {"and": "and_", "or": "or_", "xor": "xor", "lshift": "shl", "rshift": "lshr"}.items():
    for _form in (f"__{_operation}__", f"__i{_operation}__"):
        _define(getattr(operator, _form), getattr(ir.IRBuilder, _instruction))
type_callable(operator.invert)(lambda _: lambda vector: vector if isinstance(vector, VectorType) else None)
lower_builtin(operator.invert, VectorType)(lambda _context, builder, _signature, args: builder.not_(args[0]))

load_row, fill_row = loader(LANES), filler(LANES)  # the same row of every window
