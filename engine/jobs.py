"""Long work, run on threads beside the loop, with progress and a way to cancel."""

import threading
import time
from collections.abc import Callable
from typing import Any

_WORK, _REST = 0.001, 0.003  # seconds, in turn, of a job that is throttled
_this_thread = threading.local()


class Cancelled(Exception):
    """Raised inside a job's work, by `report`, once the person has given up on it."""


class Job:
    """`work(job)` runs on its own thread, so it must not touch the game: hand it a snapshot."""

    def __init__(self, label: str, work: Callable[["Job"], Any], done: Callable[[Any], object] | None = None) -> None:
        self.label = label  # a job without one is not shown
        self.share: float | None = None
        self.cancelled = False
        self.saves = False  # a file, so quitting waits for it
        self.began = time.perf_counter()
        self.rested_at = self.began
        self._done = done
        self._result: Any = None
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def failed(self) -> bool:
        return self._error is not None and not self.cancelled

    def report(self, share: float | None = None) -> None:
        """For the work to call often, with how far it has got, from 0 to 1."""
        self.share = share
        if self.cancelled:
            raise Cancelled

    def cancel(self) -> None:
        self.cancelled = True

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def finish(self) -> Any:
        """On the loop's thread, once it has stopped running: hand over the result, or raise what the work raised."""
        if self.cancelled and (self._error or not self.saves):  # a file that was saved all the same is announced
            return None
        if self._error:
            raise self._error
        if self._done:
            self._done(self._result)
        return self._result

    def _run(self, work: Callable[["Job"], Any]) -> None:
        _this_thread.job = self
        try:
            self._result = work(self)
        except Exception as error:
            self._error = error


def throttle() -> None:
    """For work that is in no hurry to call often. Its job then runs only part of the time, and can be cancelled.

    A frame lets go of Python's lock dozens of times, and each time must wait to win it back from a busy thread.
    """
    job: Job | None = getattr(_this_thread, "job", None)
    if job and time.perf_counter() - job.rested_at > _WORK:
        job.report(job.share)
        time.sleep(_REST)
        job.rested_at = time.perf_counter()
