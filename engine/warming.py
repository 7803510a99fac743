"""Getting compiled code ready: from the cache in a moment or, on the first launch, by compiling on two cores.

A *warm-up* is a function that calls some kernels once. Helper processes only fill the cache. This process loads from
it, and compiles whatever it does not find there. Imports are inside the functions, because numba is slow to import.
"""

import enum
import functools
import os
import signal
import sys
from collections.abc import Callable, Sequence
from typing import Any

WarmUps = Sequence[Callable[[], None]]

UNCACHED = (
    "the compiled engine cannot be kept, as its cache folder is full or read-only, so every start will be slow: "
    "make room, or set NUMBA_CACHE_DIR to another folder"
)
_SECONDS_TO_LOAD, _SECONDS_TO_COMPILE = 0.1, 8.0  # HashLife
_BLINKER = [(0, 0), (1, 0), (2, 0)]
_MEMORY_LIMIT = 2**26


class Compiling(enum.Enum):
    """When a world may get HashLife ready by itself. Every world uses it once it is ready."""

    IF_FASTER = enum.auto()  # when a run is long enough to gain
    IF_REQUIRED = enum.auto()  # only for cells that need a tree: compiling makes a window stutter


def warm_first(warm_ups: WarmUps, report: Callable[[float], None], helped: bool = True) -> None:
    """`report(share)` is called only if there turns out to be compiling to do."""
    from numba.core import event

    helpers: list[Any] = []
    done = 0

    class Listener(event.Listener):
        def on_start(self, _: object) -> None:
            if helped and not helpers:
                helpers.append(_start_helper(warm_ups[:0:-1]))
            report(done / len(warm_ups))

        def on_end(self, _: object) -> None: ...

    with event.install_listener("numba:compile", Listener()):
        for warm_up in warm_ups:
            warm_up()
            done += 1


def warm_later(warm_ups: WarmUps) -> None:
    """For a job. Compiling is mostly Python, which in this process would make the window stutter."""
    _start_helper(warm_ups, low_priority=True).join()
    for warm_up in warm_ups:
        warm_up()


def _start_helper(warm_ups: WarmUps, low_priority: bool = False) -> Any:
    import multiprocessing

    helper = multiprocessing.get_context("spawn").Process(target=_help, args=(warm_ups, low_priority), daemon=True)
    helper.start()
    return helper


def _help(warm_ups: WarmUps, low_priority: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the game ends its helpers
    if low_priority:
        _lower_priority()
    for warm_up in warm_ups:
        warm_up()


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes
        import subprocess

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)


def was_not_cached() -> bool:
    """Whether this process has used the engine, and the next will have to compile it."""
    if "engine.chunks.transfer" not in sys.modules:
        return False
    from engine.chunks.transfer import put_strips
    from engine.jit import is_cached, is_loaded

    return is_loaded(put_strips) and not is_cached(put_strips)


def _blinker_in_chunks() -> Any:
    from engine.cells import Cells
    from engine.chunks.stepper import ChunkStepper
    from engine.rules import LIFE

    return ChunkStepper(LIFE, _MEMORY_LIMIT).load(Cells.of(_BLINKER), 0)


def warm_stepping() -> None:
    _blinker_in_chunks().advance(9, None)


def warm_editing() -> None:
    from engine.cells import Cells

    stepper = _blinker_in_chunks()
    stepper.clear(stepper.bounds)
    stepper.put(Cells.of((64 * n, 0) for n in range(300)), "add")  # enough to make the pool grow
    stepper.restore(stepper.freeze(), 0)
    _ = stepper.population  # which has a kernel of its own
    stepper.extract(stepper.bounds).points()


def warm_rle() -> None:
    from engine.formats import read_pattern, to_rle

    to_rle(read_pattern(b"3o!", "a blinker"))


def warm_macrocell() -> None:
    from engine.formats import read_pattern

    read_pattern(b"[M2]\n***$\n4 0 0 0 1\n", "a blinker")


def warm_trials() -> None:
    import numpy as np

    from engine.analysis.trials import run_trial
    from engine.rules import LIFE

    run_trial(np.array([[0, 0, 1]], np.int64), LIFE, 0, 1)


def trials_are_ready() -> bool:
    """Whether a trial can run without compiling."""
    from engine.analysis.tracer import trace
    from engine.jit import is_cached, is_loaded

    return is_loaded(trace) or is_cached(trace)


@functools.cache
def warm_hashlife() -> None:
    """Any thread may call it."""
    import numpy as np

    from engine.cells import Cells
    from engine.hashlife.stepper import HashLifeStepper
    from engine.rect import Rect
    from engine.rules import LIFE

    stepper = HashLifeStepper(LIFE, _MEMORY_LIMIT).load(Cells.of(_BLINKER), 0)
    stepper.advance(1, None)
    stepper.raster(stepper.bounds or Rect(0, 0, 1, 1), 0, np.zeros((1, 1), np.uint8))
    stepper.collect()
    stepper.store.make_room_now(len(stepper.store.slots), 0)


def hashlife_is_ready() -> bool:
    return warm_hashlife.cache_info().currsize > 0


@functools.cache
def seconds_to_warm_hashlife() -> float:
    from engine.hashlife.evolve import evolve
    from engine.jit import is_cached

    return _SECONDS_TO_LOAD if is_cached(evolve) else _SECONDS_TO_COMPILE
