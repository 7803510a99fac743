"""Time frames so that one slow by its own doing can be told from one that a busy machine held up."""

import sys
import threading
import time
import traceback
from pathlib import Path

from engine.folders import ROOT

SLOW = 0.25  # seconds
_SCHEDULER = Path("/proc/thread-self/schedstat")


def _clocks():
    """Seconds: on the wall, of this thread's work, and in the queue for a core (which only Linux tells)."""
    queued = int(_SCHEDULER.read_text().split()[1]) / 1e9 if _SCHEDULER.exists() else 0.0
    return time.perf_counter(), time.thread_time(), queued


class Stopwatch:
    """Stands in for a loop's `frame`, and prints each that is slow by its own doing, with where it was."""

    def __init__(self, frame):
        self._frame = frame
        self.frames = []  # of (wall, work, blocked): blocked on another thread, the interpreter's lock or the disk
        self._where = ""

    def __call__(self, elapsed):
        alarm = threading.Timer(SLOW, self._look, [threading.get_ident()])
        self._where = ""
        alarm.start()
        before = _clocks()
        try:
            self._frame(elapsed)
        finally:
            wall, work, queued = (now - then for now, then in zip(_clocks(), before, strict=True))
            alarm.cancel()
        blocked = max(wall - work - queued, 0)
        self.frames.append((wall, work, blocked))
        if work + blocked > SLOW:
            spent = f"{1000 * work:.0f} ms of work, {1000 * blocked:.0f} blocked, {1000 * queued:.0f} queued for a core"
            print(f"frame {len(self.frames)}: {spent}, in {self._where}", flush=True)

    def __str__(self):
        slow = [(work, blocked) for wall, work, blocked in self.frames if wall > SLOW]
        working, own = sum(work > SLOW for work, _ in slow), sum(work + blocked > SLOW for work, blocked in slow)
        return (
            f"{len(self.frames):,} frames, {len(slow)} over {1000 * SLOW:.0f} ms: {working} by their own work, "
            f"{own - working} blocked, {len(slow) - own} by a busy machine. "
            f"The most work in one was {1000 * max(work for _, work, _ in self.frames):.0f} ms."
        )

    def _look(self, thread):
        calls = traceback.extract_stack(sys._current_frames()[thread])
        ours = [call for call in calls if call.filename.startswith((str(ROOT / "game"), str(ROOT / "engine")))]
        self._where = " > ".join(f"{Path(call.filename).stem}.{call.name}" for call in ours[1:])
