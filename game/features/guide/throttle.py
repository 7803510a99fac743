"""Keep the field guide's threads out of the loop's way.

A frame lets go of Python's lock dozens of times, and each time must wait to win it back from a busy thread.
"""

import threading
import time

_WORK, _REST = 0.001, 0.003  # seconds
_thread = threading.local()


def throttle() -> None:
    """For a thread to call often. It then works for only a part of the time."""
    if time.perf_counter() - getattr(_thread, "rested_at", 0.0) > _WORK:
        time.sleep(_REST)
        _thread.rested_at = time.perf_counter()
