"""Loops over bytes and 16-bit words, 32 at a time.

numba widens every sum to 64 bits, and LLVM often fails to narrow it again, which makes such loops five times slower.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_WIDTH = 32


def _operator(instruction: str) -> Callable[["Words", "Words | int"], "Words"]:
    return lambda self, other: self.like(getattr(self.builder, instruction)(self.value, self.like(other).value))


class Words:
    """Some bytes or 16-bit words while their code is being written. Sums wrap round, and comparisons are signed."""

    def __init__(self, builder: Any, value: Any) -> None:
        self.builder, self.value = builder, value

    __add__, __sub__, __mul__ = _operator("add"), _operator("sub"), _operator("mul")
    __and__, __or__, __xor__ = _operator("and_"), _operator("or_"), _operator("xor")
    __lshift__, __rshift__ = _operator("shl"), _operator("lshr")

    def __gt__(self, other: "Words | int") -> "Words":
        return self.like(self.builder.icmp_signed(">", self.value, self.like(other).value))

    def like(self, other: Any) -> "Words":
        if isinstance(other, int):
            other = self.value.type([other] * self.value.type.count)
        return other if isinstance(other, Words) else Words(self.builder, other)

    def where(self, condition: "Words", otherwise: "Words | int") -> "Words":
        return self.like(self.builder.select(condition.value, self.value, self.like(otherwise).value))

    def averaged(self, other: "Words") -> "Words":
        """Rounded up. LLVM knows this form as one instruction."""
        return (self | other) - ((self ^ other) >> 1)

    def saturating_sum(self, other: "Words") -> "Words":
        """The sum, stopping at the largest unsigned value."""
        total = self + other
        return self.like(-1).where(self.like(self.builder.icmp_unsigned("<", total.value, self.value)), total)

    def at_least(self, other: "Words | int") -> "Words":
        return self.where(self > other, other)

    def at_most(self, other: "Words | int") -> "Words":
        return self.like(other).where(self > other, self)


def lanewise(formula: Callable[..., Words], bits: int = 16) -> Any:
    """Make `loop(count, (first, *others))` for compiled code, which sets `first[i] = formula(first[i], *others[i])`.

    Each argument is a row of uint8 or uint16, or a number. The formula works on values of so many `bits`.
    """
    word = ir.IntType(bits)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        count, values = arguments[0], cgutils.unpack_tuple(builder, arguments[1])
        operands = list(zip(signature.args[1], values, strict=True))

        def address(kind: Any, array: Any, index: Any, lanes: int) -> tuple[Any, Any]:
            vector = ir.VectorType(ir.IntType(kind.dtype.bitwidth), lanes)
            start = builder.gep(context.make_array(kind)(context, builder, array).data, [index])
            return builder.bitcast(start, vector.as_pointer()), vector

        def load(kind: Any, value: Any, index: Any, lanes: int) -> Any:
            words = ir.VectorType(word, lanes)
            if isinstance(kind, types.Array):
                pointer, vector = address(kind, value, index, lanes)
                return builder.zext(builder.load(pointer, align=1, typ=vector), words)
            first = builder.insert_element(words(ir.Undefined), builder.trunc(value, word), word(0))
            return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), lanes)(None))

        whole = builder.and_(count, count.type(-_WIDTH))
        for lanes, start, stop in ((_WIDTH, count.type(0), whole), (1, whole, count)):
            with cgutils.for_range_slice(builder, start, stop, count.type(lanes)) as (index, _):
                result = formula(*(Words(builder, load(kind, value, index, lanes)) for kind, value in operands))
                pointer, vector = address(*operands[0], index, lanes)
                builder.store(builder.trunc(result.value, vector), pointer, align=1)

    return intrinsic(lambda _, count, operands: (types.void(types.int64, operands), emit))


def bytewise(formula: Callable[..., Words]) -> Any:
    """Twice as fast, for a formula that never needs more than a byte."""
    return lanewise(formula, 8)
