"""Run passes over the awake chunks, with helper threads where they pay.

The leader posts tickets, one for each group of visits, and whoever has a core takes them. It never waits for a
helper to turn up, so a busy machine costs only the help. Helpers stay in compiled code between passes, because a
pass can be shorter than the time that Python takes to wake a thread.
"""

import functools
import threading

from engine.bits import Words
from engine.chunks.atomics import exchange, fetch, fetch_and_add, yield_core
from engine.chunks.helpers import MAX_HELPERS, start_helper
from engine.chunks.pool import Pool
from engine.chunks.schedule import AWAKE, TURN, VISITED, Schedule, finish_pass
from engine.chunks.visit import GROUP, Scratch, new_scratch, visit_group
from engine.jit import kernel
from engine.vectors import LANES, aligned_words

_VISITS_PER_THREAD = 16  # in a pass; with fewer, handing work over costs more than it saves
_WORTH_A_THREAD = 2000  # visits in all
_SPINS = 2000  # about a microsecond of waiting, before the core is offered to others

# The board: the counters that threads share, and the job that the tickets are for.
_TICKETS, _FRONT, _BACK, _DONE, _FIRST, _STOP, _GROUP_SIZE, _DISMISSED = range(8)

_local = threading.local()


class Workers:
    """The threads that step one pool for a while. Dismiss it before the pool is replaced."""

    def __init__(self, pool: Pool, schedule: Schedule, program: Words, parity: int, length: int) -> None:
        self._board = aligned_words(8)
        self._job = (pool, schedule, self._board, program, parity, length)
        self._helpers = 0

    def run(self, passes: int, visits: int) -> tuple[int, int, bool]:
        """Run up to so many passes and about so many visits. Returns how many of each, and if the pool is full."""
        awake = int(self._job[1].counts[AWAKE])
        if min(awake * passes, visits) >= _WORTH_A_THREAD:
            while self._helpers < min(awake // _VISITS_PER_THREAD - 1, MAX_HELPERS):
                self._helpers += 1
                start_helper(self._helpers, functools.partial(self._work, self._helpers, 0, 0))
        return self._work(0, passes, visits)

    def dismiss(self) -> None:
        self._board[_DISMISSED] = 1

    def _work(self, member: int, passes: int, visits: int) -> tuple[int, int, bool]:
        if not hasattr(_local, "scratch"):
            _local.scratch = new_scratch()
        return _work(*self._job, _local.scratch, member, passes, visits)


@kernel
def _work(
    pool: Pool,
    schedule: Schedule,
    board: Words,
    program: Words,
    parity: int,
    length: int,
    scratch: Scratch,
    member: int,
    passes: int,
    budget: int,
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
            visit_group(pool, chunks, schedule.reports[first:stop], scratch, program, parity, length)
            fetch_and_add(board, _DONE, 1)
            spins = 0
        elif member or fetch(board, _DONE) < groups:
            spins += 1
            if spins > _SPINS:
                yield_core()
        else:
            if counts[VISITED] == counts[AWAKE]:
                if not finish_pass(pool, schedule, min(length, 1)):
                    return passes_done, visits, True
                passes_done += 1
            if passes_done == passes or visits >= budget or not counts[AWAKE]:
                break
            board[_FIRST], board[_STOP] = counts[VISITED], min(counts[AWAKE], counts[VISITED] + budget - visits)
            counts[VISITED] = board[_STOP]
            posted = board[_STOP] - board[_FIRST]
            shares = -(-posted // (2 * GROUP)) * 2  # an even number of equal shares, so two threads end together
            board[_GROUP_SIZE] = -(-posted // (shares * LANES)) * LANES
            visits, groups = visits + posted, -(-posted // board[_GROUP_SIZE])
            board[_FRONT], board[_BACK], board[_DONE] = 0, groups - 1, 0
            exchange(board, _TICKETS, groups)
    return passes_done, visits, False
