"""The threads that help with big passes."""

import contextlib
import ctypes
import functools
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_CORES = os.sched_getaffinity(0) if sys.platform == "linux" else set(range(os.cpu_count() or 1))
MAX_HELPERS = min(len(_CORES) - 1, 7)  # beyond this, the part of a pass that only the leader can do takes over
if sys.platform == "linux":
    _current_core = ctypes.PyDLL(None).sched_getcpu


@functools.cache
def _helper(number: int) -> tuple[ThreadPoolExecutor, int]:
    thread = ThreadPoolExecutor(1, f"helper-{number}")
    return thread, thread.submit(threading.get_native_id).result()


def start_helper(number: int, job: Callable[[], object]) -> None:
    thread, thread_id = _helper(number)
    if sys.platform == "linux":
        # Linux may wake a thread on its waker's core and leave it there for a second while another core idles.
        with contextlib.suppress(OSError):
            os.sched_setaffinity(thread_id, _CORES - {_current_core()})
    thread.submit(job)
