"""Settings of the whole process: the garbage collector, malloc, how threads take turns, and signals.

Only a command may change them. Nothing below `game/cli` does, so that making an object never changes how others run.
"""

import _thread
import contextlib
import gc
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from types import FrameType

_M_ARENA_MAX = -8  # from malloc.h


def take_short_turns() -> None:
    """Or a job's thread holds the loop up for 5 ms after every call into SDL."""
    # Windows waits in whole milliseconds, rounded down. With none, threads would spin and snatch every turn.
    sys.setswitchinterval(0.0011 if sys.platform == "win32" else 0.0005)


def share_one_heap() -> None:
    """Call it before starting threads. Each would get a heap of its own, whose free end cannot be given back."""
    from game.screensaver.heap import GLIBC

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


def interrupt_safely() -> None:
    """Hold Ctrl+C back while LLVM is at work: inside one of its callbacks it would be lost, or crash the program."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    if on_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)


@contextlib.contextmanager
def unwinding_on_sigterm() -> Iterator[None]:
    """A request to end acts like Ctrl+C, so that a half-written file is removed."""
    usual = signal.signal(signal.SIGTERM, _interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)


def _interrupt(number: int, frame: FrameType | None) -> None:
    if not any(call.f_globals.get("__name__", "").startswith("llvmlite") for call, _ in traceback.walk_stack(frame)):
        raise KeyboardInterrupt
    threading.Timer(0.005, _thread.interrupt_main, [signal.Signals(number)]).start()
