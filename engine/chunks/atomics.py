"""Words that threads share in compiled code."""

import sys
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from engine.vectors import address

# Offer the core to another thread, so that waiting never starves the thread that is waited for.
yield_core = types.ExternalFunction("SwitchToThread" if sys.platform == "win32" else "sched_yield", types.int32())


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return address(context, builder, signature.args[0], args[0], args[1], ir.IntType(64))


def _read_and(operation: str) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.atomic_rmw(operation, _address(context, builder, signature, args), args[2], "acq_rel")

    return intrinsic(lambda _, words, index, value: (types.int64(words, types.intp, types.int64), emit))


fetch_and_add, exchange = _read_and("add"), _read_and("xchg")


@intrinsic
def fetch(_: Any, words: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load_atomic(_address(context, builder, signature, args), "acquire", 8)

    return types.int64(words, types.intp), emit
