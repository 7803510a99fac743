"""Whole 32-bit pixels, for compiled code. The casts keep values narrow, so that loops vectorise eight pixels wide."""

from typing import Any

import numpy as np
import pygame
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy import uint32
from numpy.typing import ArrayLike, NDArray

from engine.jit import inlined, subroutine
from engine.vectors import address

Pixels = NDArray[np.uint32]
Floats = NDArray[np.float32]
Layout = tuple[int, ...]  # how far red, green and blue are shifted within a pixel
RUN = 8
_ALTERNATE_BYTES = 0x00FF00FF


def layout_of(surface: pygame.Surface) -> Layout:
    return surface.get_shifts()[:3]


def packed(colours: ArrayLike, layout: Layout) -> Pixels:
    """Opaque pixels from [..., (red, green, blue)]."""
    channels = np.rint(colours).astype(np.uint32)
    spare = np.uint32(0xFFFFFFFF - sum(255 << shift for shift in layout))
    red, green, blue = (channels[..., index] << shift for index, shift in enumerate(layout))
    return np.asarray(red | green | blue | spare, np.uint32)


def pixels_of(surface: pygame.Surface) -> tuple[NDArray[np.uint32], int]:
    """A surface's own memory, and the pixels from one row to the next. It is locked while the array lives."""
    return np.asarray(surface.get_buffer()).view(uint32), surface.get_pitch() // 4


@inlined
def blend(first: uint32, second: uint32, share: uint32) -> uint32:
    """`share` 256ths of the way from one pixel to another, two channels to a multiplication."""
    rest = uint32(256 - share)
    even = uint32((first & _ALTERNATE_BYTES) * rest + (second & _ALTERNATE_BYTES) * share)
    odd = uint32(((first >> 8) & _ALTERNATE_BYTES) * rest + ((second >> 8) & _ALTERNATE_BYTES) * share)
    return uint32(((even >> 8) & _ALTERNATE_BYTES) | (odd & ~_ALTERNATE_BYTES))


@intrinsic
def _stretch_run(_: Any, source: Any, indices: Any, out: Any, start: Any) -> Any:
    """`out[i] = source[indices[i]]` for RUN values of i from `start`, where the indices rise by 0 or 1 each.

    All of them lie in one vector of the source, so this is a load and a shuffle, many times faster than a gather.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        word = ir.IntType(32)
        vector = ir.VectorType(word, RUN)

        def pointer(argument: int, index: Any) -> Any:
            return address(context, builder, signature.args[argument], arguments[argument], index, vector)

        wanted = builder.load(pointer(1, arguments[3]), align=4, typ=vector)
        first = builder.extract_element(wanted, word(0))
        window = builder.load(pointer(0, first), align=4, typ=vector)
        lanes = builder.sub(wanted, builder.shuffle_vector(wanted, wanted, vector([0] * RUN)))
        result = vector(ir.Undefined)
        for lane in map(word, range(RUN)):
            picked = builder.extract_element(window, builder.extract_element(lanes, lane))
            result = builder.insert_element(result, picked, lane)
        builder.store(result, pointer(2, arguments[3]), align=4)

    return types.void(source, indices, out, types.int64), emit


@subroutine
def stretch(
    source: Pixels, indices: NDArray[np.int32], onward: Pixels, own: Pixels, following: Pixels, out: Pixels
) -> None:
    """Widen a row: pixel x lies `onward[x]` 256ths of the way from `source[indices[x]]` to the next.

    `own` and `following` are room to work in.
    """
    shifted = source[1:]
    for x in range(0, len(indices), RUN):
        _stretch_run(source, indices, own, x)
        _stretch_run(shifted, indices, following, x)
    for x in range(len(indices)):
        out[x] = blend(own[x], following[x], onward[x])
