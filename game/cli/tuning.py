"""Settings of the whole process: the garbage collector, malloc, and how threads take turns.

Only a command may change them. Nothing below `game/cli` does, so that making an object never changes how others run.
"""

import contextlib
import gc
import sys
from collections.abc import Iterator

from game.screensaver.heap import GLIBC

_M_ARENA_MAX = -8  # from malloc.h


def take_short_turns() -> None:
    """Or a job's thread holds the loop up for 5 ms after every call into SDL."""
    sys.setswitchinterval(0.0005)


def share_one_heap() -> None:
    """Call it before starting threads. Each would get a heap of its own, whose free end cannot be given back."""
    if GLIBC:
        GLIBC.mallopt(_M_ARENA_MAX, 1)


@contextlib.contextmanager
def collecting_seldom() -> Iterator[None]:
    """For start-up: importing numba makes a great many objects and hardly any garbage."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def favour_frames() -> None:
    """Call it once all is loaded, just before a window's loop, so that the interpreter never keeps that waiting."""
    take_short_turns()
    gc.freeze()  # a full collection through numba's objects takes several frames
