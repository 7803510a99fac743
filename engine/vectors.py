"""Vectors of bytes, 16-bit or 64-bit words for compiled code. Each operation works on every word at once.

They have `+ - * & | ^ ~ << >>` and `>`, and either side may be a plain number. Sums wrap round and zeros shift in.
Comparisons are signed, and give all ones where they hold. numba's own loops widen every sum to 64 bits, and LLVM
often fails to narrow it again, which makes loops over bytes five times slower.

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
Instruction = Callable[..., Any]  # takes llvmlite's builder and some values, and gives a value
_FEATURES = cpu_features()
LANES = 8 if "+avx512f" in _FEATURES else 4 if "+avx2" in _FEATURES else 2  # the 64-bit words in one register


def aligned_words(count: int) -> NDArray[np.int64]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    words = np.zeros(count + 8, np.int64)
    return words[-words.__array_interface__["data"][0] // 8 % 8 :][:count]


class VectorType(types.Type):
    def __init__(self, width: int, bits: int) -> None:
        super().__init__(f"Vector{width}x{bits}")
        self.width = width
        self.bits = bits

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.width)


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, vector.llvm)


def address(context: Any, builder: Any, array_type: Any, array: Any, index: Any, pointee: Any) -> Any:
    """For intrinsics: a pointer to a `pointee` at a flat index of a contiguous array."""
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), pointee.as_pointer())


def _spread(builder: Any, value: Any, vector: VectorType) -> Any:
    """A vector as it is, or a number in every word."""
    if isinstance(value.type, ir.VectorType):
        return value
    word = vector.llvm.element
    one = builder.insert_element(ir.VectorType(word, 1)(None), builder.trunc(value, word), ir.IntType(32)(0))
    return builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), vector.width)(None))


def _call(builder: Any, name: str, result_type: Any, *args: Any) -> Any:
    """One of LLVM's own functions on vectors."""
    vector = args[0].type
    kind = ir.FunctionType(result_type, [arg.type for arg in args])
    return builder.call(
        builder.module.declare_intrinsic(f"llvm.{name}.v{vector.count}{vector.element}", fnty=kind), args
    )


def loader(width: int, bits: int = 64) -> Callable[..., Vector]:
    """Make `load(array, index)`, which reads `width` words from a contiguous array of any type, unchecked."""
    vector = VectorType(width, bits)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(address(context, builder, signature.args[0], args[0], args[1], vector.llvm), align=1)

    return intrinsic(lambda _, array, index: (vector(array, types.intp), emit))


def filler(width: int) -> Callable[..., Vector]:
    """Make `fill(word)`, which gives `width` copies of a 64-bit word."""
    vector = VectorType(width, 64)
    return intrinsic(
        lambda _, word: (vector(types.int64), lambda _c, builder, _s, args: _spread(builder, args[0], vector))
    )


@intrinsic
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], address(context, builder, array, args[0], args[1], vector.llvm), align=1)

    return types.void(array, types.intp, vector), emit


@intrinsic
def widened(_: Any, vector: Any) -> Any:
    """Bytes as 16-bit words."""
    wide = VectorType(vector.width, 16)
    return wide(vector), lambda _c, builder, _s, args: builder.zext(args[0], wide.llvm)


@intrinsic
def nonzero_words(_: Any, vector: Any) -> Any:
    """A mask with bit i set where word i is not zero."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        flags = builder.icmp_unsigned("!=", args[0], vector.llvm(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(vector.width)), ir.IntType(64))

    return types.int64(vector), emit


@intrinsic
def or_of_words(_: Any, vector: Any) -> Any:
    return types.int64(vector), lambda _c, builder, _s, args: _call(builder, "vector.reduce.or", ir.IntType(64), *args)


def _wordwise(instruction: Instruction) -> Callable[..., Any]:
    """The code for an operation on vectors of one type, of which some may be given as numbers."""
    return lambda _context, builder, signature, args: instruction(
        builder, *(_spread(builder, arg, signature.return_type) for arg in args)
    )


@intrinsic
def where(_: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    def select(builder: Any, flags: Any, *choices: Any) -> Any:
        return builder.select(builder.icmp_unsigned("!=", flags, flags.type(None)), *choices)

    return condition(condition, chosen, otherwise), _wordwise(select)


def _llvm_function(name: str) -> Callable[..., Vector]:
    emit = _wordwise(lambda builder, left, right: _call(builder, name, left.type, left, right))
    return intrinsic(lambda _, left, right: (left(left, right), emit))


at_least = _llvm_function("umax")  # these three take words as unsigned
at_most = _llvm_function("umin")
saturating_sum = _llvm_function("uadd.sat")


def _define(operation: Callable[..., Any], instruction: Instruction) -> None:
    def result_type(left: Any, right: Any) -> Any:
        vector, other = (left, right) if isinstance(left, VectorType) else (right, left)
        return vector if isinstance(vector, VectorType) and other in (vector, types.int64) else None

    type_callable(operation)(lambda _: result_type)
    for sides in ((VectorType, VectorType), (VectorType, types.Integer), (types.Integer, VectorType)):
        lower_builtin(operation, *sides)(_wordwise(instruction))


# Python's name for each operator, and llvmlite's.
_OPERATORS = {"add": "add", "sub": "sub", "mul": "mul", "and": "and_", "or": "or_", "xor": "xor"}
for _python, _llvm in (_OPERATORS | {"lshift": "shl", "rshift": "lshr"}).items():
    for _form in (f"__{_python}__", f"__i{_python}__"):
        _define(getattr(operator, _form), getattr(ir.IRBuilder, _llvm))
_define(operator.gt, lambda builder, left, right: builder.sext(builder.icmp_signed(">", left, right), left.type))
type_callable(operator.invert)(lambda _: lambda vector: vector if isinstance(vector, VectorType) else None)
lower_builtin(operator.invert, VectorType)(_wordwise(ir.IRBuilder.not_))

load_row, fill_row = loader(LANES), filler(LANES)  # the same row of every window
