"""Run passes over the awake chunks, with helper threads where they pay.

The leader posts tickets, one for each group of visits, and whoever has a core takes them. It never waits for a
helper to turn up, so a busy machine costs only the help. Helpers stay in compiled code between passes, because a
pass can be shorter than the time that Python takes to wake a thread.
"""

import contextlib
import ctypes
import functools
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from engine.bits import Words
from engine.chunks.atomics import exchange, fetch, fetch_and_add, yield_core
from engine.chunks.pool import Pool
from engine.chunks.schedule import AWAKE, TURN, VISITED, Schedule, finish_pass
from engine.chunks.visit import GROUP, Pass, Scratch, new_scratch, visit_group
from engine.jit import inlined, kernel
from engine.vectors import LANES, aligned_words

_VISITS_PER_THREAD = 16  # in a pass; with fewer, handing work over costs more than it saves
_WORTH_A_THREAD = 2000  # visits in all
_SPINS = 2000  # about a microsecond of waiting, before the core is offered to others

# The board: the counters that threads share, and the job that the tickets are for.
_TICKETS, _FRONT, _BACK, _DONE, _FIRST, _STOP, _GROUP_SIZE, _DISMISSED = range(8)

_CORES = os.sched_getaffinity(0) if sys.platform == "linux" else set(range(os.cpu_count() or 1))
_MAX_HELPERS = min(len(_CORES) - 1, 7)  # beyond this, the part of a pass that only the leader can do takes over
if sys.platform == "linux":
    _current_core = ctypes.PyDLL(None).sched_getcpu

_local = threading.local()


class Progress(NamedTuple):
    passes: int
    visits: int
    pool_is_full: bool


class Workers:
    """The threads that step one pool for a while. Dismiss them before the pool is replaced."""

    def __init__(self, pool: Pool, schedule: Schedule, step: Pass) -> None:
        self._board = aligned_words(8)
        self._schedule = schedule
        self._loop = functools.partial(_work, pool, schedule, self._board, step)
        self._helpers = 0

    def run(self, passes: int, visits: int) -> Progress:
        """Run up to so many passes and about so many visits."""
        awake = int(self._schedule.counts[AWAKE])
        if min(awake * passes, visits) >= _WORTH_A_THREAD:
            while self._helpers < min(awake // _VISITS_PER_THREAD - 1, _MAX_HELPERS):
                self._helpers += 1
                _helper_on_another_core(self._helpers).submit(self._work, self._helpers, 0, 0)
        return self._work(0, passes, visits)

    def dismiss(self) -> None:
        self._board[_DISMISSED] = 1

    def _work(self, member: int, passes: int, visits: int) -> Progress:
        if not hasattr(_local, "scratch"):
            _local.scratch = new_scratch()
        return Progress(*self._loop(_local.scratch, member, passes, visits))


@functools.cache
def _helper(number: int) -> tuple[ThreadPoolExecutor, int]:
    """A lasting thread and its id. A `Job` starts a new thread each time, which doubles the cost of a short step."""
    thread = ThreadPoolExecutor(1, f"helper-{number}")
    return thread, thread.submit(threading.get_native_id).result()


def _helper_on_another_core(number: int) -> ThreadPoolExecutor:
    thread, thread_id = _helper(number)
    if sys.platform == "linux":
        # Linux may wake a thread on its waker's core and leave it there for a second while another core idles.
        with contextlib.suppress(OSError):
            os.sched_setaffinity(thread_id, _CORES - {_current_core()})
    return thread


@inlined
def _post_tickets(board: Words, first: int, stop: int) -> int:
    """For the visits from `first` up to `stop` in the queue. Returns the number of tickets."""
    visits = stop - first
    shares = -(-visits // (2 * GROUP)) * 2  # an even number of equal shares, so two threads end together
    group_size = -(-visits // (shares * LANES)) * LANES
    groups = -(-visits // group_size)
    board[_FIRST], board[_STOP] = first, stop
    board[_FRONT], board[_BACK] = 0, groups - 1
    board[_GROUP_SIZE] = group_size
    board[_DONE] = 0
    exchange(board, _TICKETS, groups)
    return groups


@kernel
def _work(
    pool: Pool, schedule: Schedule, board: Words, step: Pass, scratch: Scratch, member: int, passes: int, budget: int
) -> tuple[int, int, bool]:
    """The loop of the leader (member 0) and of each helper. A pass of length 0 only starts the next pass's queue."""
    counts = schedule.counts
    passes_done = visits = groups = spins = 0
    while not fetch(board, _DISMISSED):
        if fetch(board, _TICKETS) > 0 and fetch_and_add(board, _TICKETS, -1) > 0:
            # Working from opposite ends keeps a chunk in the same core's cache from one pass to the next.
            group = fetch_and_add(board, _BACK, -1) if member & 1 else fetch_and_add(board, _FRONT, 1)
            first = board[_FIRST] + group * board[_GROUP_SIZE]
            stop = min(first + board[_GROUP_SIZE], board[_STOP])
            chunks = schedule.queues[counts[TURN]][first:stop]
            visit_group(pool, chunks, schedule.reports[first:stop], scratch, step)
            fetch_and_add(board, _DONE, 1)
            spins = 0
        elif member or fetch(board, _DONE) < groups:
            spins += 1
            if spins > _SPINS:
                yield_core()
        else:
            if counts[VISITED] == counts[AWAKE]:
                if not finish_pass(pool, schedule, min(step.length, 1)):
                    return passes_done, visits, True
                passes_done += 1
            if passes_done == passes or visits >= budget or not counts[AWAKE]:
                break
            posted = min(counts[AWAKE] - counts[VISITED], budget - visits)
            groups = _post_tickets(board, counts[VISITED], counts[VISITED] + posted)
            counts[VISITED] += posted
            visits += posted
    return passes_done, visits, False
