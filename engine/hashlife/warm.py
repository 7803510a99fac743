"""HashLife is compiled only when a world needs it, or ahead of time by a program that has time to spare."""

import functools
import threading

import numpy as np

from engine.cells import Cells
from engine.hashlife.evolve import evolve
from engine.hashlife.stepper import HashLifeStepper
from engine.jit import is_cached
from engine.rect import Rect
from engine.rules import LIFE

_SECONDS_TO_LOAD, _SECONDS_TO_COMPILE = 0.1, 8.0

# Set by a program that will call `warm_up` itself. Its worlds then wait for that, and never start compiling.
promised = threading.Event()


@functools.cache
def warm_up() -> None:
    """Compile or load every kernel, by using each once. Any thread may call it."""
    stepper = HashLifeStepper(Cells.of([(0, 0), (1, 0), (2, 0)]), LIFE, 0, 2**26)
    stepper.advance(1, None)
    stepper.raster(stepper.bounds or Rect(0, 0, 1, 1), 0, np.zeros((1, 1), np.uint8))
    stepper.collect()
    stepper.store.make_room_now(len(stepper.store.slots), 0)


def is_warm() -> bool:
    return warm_up.cache_info().currsize > 0


@functools.cache
def seconds_to_warm() -> float:
    return _SECONDS_TO_LOAD if is_cached(evolve) else _SECONDS_TO_COMPILE
