"""Decide by the clock which engine should run.

The chunk engine's speed is steady, so a moment's measurement predicts it. HashLife's is not: it starts slowly, and
then may outrun anything. So HashLife gets trials. It may fall behind the chunk engine's predicted time by a share of
the time at stake, and it keeps the world for as long as it does not. A failed trial makes the next one wait until it
can be as long again, so all of them together waste no more than that share.
"""

import math
from typing import NamedTuple

_SHARE = 0.2
_NEAR_ENOUGH = 1.15  # times the chunk engine's time counts as keeping up, for HashLife tends to gain speed
_SHORTEST_TRIAL = 0.0015  # seconds
_HORIZON = 2.0  # the seconds that a run without a target is taken to go on for
_FEWEST_GENERATIONS = 64  # to go, for HashLife to stand a chance
_SETTLES_IN = 400  # generations for each cell of a pattern's side. In fewer, HashLife wins at once or not at all
_SHORTEST_STINT, _LONGEST_STINT = 0.00005, 0.05  # seconds between decisions
_LEAST_MOVE, _MOVE_A_BYTE = 0.0002, 7e-9  # seconds to change engine, and for each byte of chunks
_LARGE = 10**100  # counts are cut to this, for floats


class _Measurement(NamedTuple):
    """The chunk engine when it last ran."""

    population: int
    generation_seconds: float
    move_seconds: float


# It favours the chunk engine, so that a doubtful case gets measured.
_FIRST_GUESS = _Measurement(population=10**7, generation_seconds=1e-3, move_seconds=0.1)


class EnginePolicy:
    """`remaining` is the generations to go, or None in a run without a target."""

    def __init__(self) -> None:
        self._generation_seconds = 0.0  # what the chunk engine takes, or would take
        self.move_seconds = _LEAST_MOVE
        self._population = 1
        self._unfinished = 0.0  # the seconds of a chunk pass that has not ended yet
        self._behind = 0.0  # the seconds that HashLife has lost in this trial
        self._credited = 0.0  # the generations that it ran meanwhile
        self._guess = 0.0  # the chunk seconds a generation by which the last trial was ended
        self.forget()

    def forget(self) -> None:
        """After an edit, past trials say nothing."""
        self._spent = self._wasted = self._credited = 0.0
        self._measured = _FIRST_GUESS
        self._begin_on_chunks()

    def stint(self) -> float:
        """How long to run before the next decision."""
        return max(min(self._spent / 2, self._patience, _LONGEST_STINT), _SHORTEST_STINT)

    def generations_in(self, seconds: float) -> int:
        """By the chunk engine."""
        return int(seconds / self._generation_seconds) if self._generation_seconds else 0

    def stake(self, remaining: int | None) -> float:
        """The seconds run so far, and those that the chunk engine would need for the rest."""
        return self._spent + (_HORIZON if remaining is None else self._chunk_seconds(remaining))

    def chunks_ran(self, seconds: float, generations: int, nbytes: int) -> None:
        self._spent += seconds
        self._unfinished += seconds
        self.move_seconds = _LEAST_MOVE + _MOVE_A_BYTE * nbytes
        if generations:
            self._generation_seconds = self._unfinished / min(generations, _LARGE)
            self._unfinished = 0.0
            self._measurements += 1
            if self._measurements == 2 and self._credited:  # the last trial was judged by a guess
                error = max(self._generation_seconds - self._guess, 0) * self._credited
                self._wasted = max(self._wasted - error, min(self._wasted, 2 * self.move_seconds))

    def wants_hashlife(self, remaining: int | None) -> bool:
        # The first measurements are of waking every chunk, with cold caches, and are several times too slow.
        if self._measurements < 2 or self._spent < self.move_seconds / 2:
            return False
        if remaining is not None and remaining < _FEWEST_GENERATIONS:
            return False
        return _SHARE * self.stake(remaining) >= 2 * self._wasted + 3 * self.move_seconds

    def trial_begins(self, population: int) -> None:
        self._measured = _Measurement(population + 1, self._generation_seconds, self.move_seconds - _LEAST_MOVE)
        self._credited = 0.0

    def hashlife_ran(self, seconds: float, generations: int, population: int) -> None:
        self._population = min(population, _LARGE) + 1
        growth = self._population / self._measured.population
        # Chunks may sleep everywhere but on a growing pattern's rim. If they do not, going back will soon show it.
        self._generation_seconds = self._measured.generation_seconds * min(growth, math.sqrt(growth))
        self.move_seconds = _LEAST_MOVE + self._measured.move_seconds * growth
        self._spent += seconds
        self._behind += seconds - _NEAR_ENOUGH * self._chunk_seconds(generations)
        self._credited += min(generations, _LARGE)
        if self._behind < 0:  # a lead is not saved up, or chaos would have to eat through it first
            self._behind = self._wasted = self._credited = 0.0
            self._spent = min(self._spent, _HORIZON)

    def wants_chunks(self, remaining: int | None, under_way: int) -> bool:
        """`under_way` is the length of a step that HashLife has begun."""
        hope = 1 if remaining is None else min(min(remaining, _LARGE) / _SETTLES_IN / math.sqrt(self._population), 1)
        allowed = max(_SHARE * hope * self.stake(remaining) - self._wasted, self.move_seconds, _SHORTEST_TRIAL)
        self._patience = allowed + self._chunk_seconds(under_way) - self._behind
        return self._patience < 0

    def trial_ends(self) -> None:
        self._wasted += self._behind + 2 * self.move_seconds
        self._guess = self._generation_seconds
        self._begin_on_chunks()

    def _begin_on_chunks(self) -> None:
        self._measurements = 0
        self._unfinished = self._behind = 0.0
        self._patience = math.inf  # how much further HashLife may fall behind

    def _chunk_seconds(self, generations: int) -> float:
        return self._generation_seconds * min(generations, _LARGE)
