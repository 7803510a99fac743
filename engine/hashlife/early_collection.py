"""When to collect garbage long before the store is full.

A collection forgets most of the memo, which a hard run needs. A run that is mostly idle, such as a gun in a window,
will not miss it, and would otherwise creep up to the memory limit over an hour or two.
"""

import time

from engine.hashlife.store import RECORD_BYTES

_REVIEW_EVERY = 10.0  # seconds
_BUSIEST = 0.5  # the share of that time spent on steps
_FEWEST_STEPS = 50  # with fewer, the world was paused, and may be setting out on a hard run
_LEAST_GARBAGE = 8 * 2**20 // RECORD_BYTES  # records


class EarlyCollection:
    def __init__(self, kept: int = 0) -> None:
        """`kept` is the records that the last collection left."""
        self._allowed = kept + max(kept // 2, _LEAST_GARBAGE)
        self._begin()

    def stepped(self, seconds: float) -> None:
        self._steps += 1
        self._busy += seconds

    def is_due(self, used: int) -> bool:
        """Ask between steps, with the records in use."""
        elapsed = time.monotonic() - self._began
        if elapsed < _REVIEW_EVERY:
            return False
        at_ease = self._steps >= _FEWEST_STEPS and self._busy < _BUSIEST * elapsed
        self._begin()
        return at_ease and used > self._allowed

    def _begin(self) -> None:
        self._began = time.monotonic()
        self._busy = 0.0
        self._steps = 0
