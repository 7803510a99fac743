"""Decide by the clock which engine should run.

The chunk engine's speed is steady, so a moment's measurement predicts it. HashLife's is not: it starts slowly, and
then may outrun anything. So HashLife gets trials. It may fall behind the chunk engine's predicted time by a share of
the time at stake, and it keeps the world for as long as it does not. A failed trial makes the next one wait until it
can be twice as long, so all of them together waste no more than that share.
"""

_SHARE = 0.12
_HORIZON = 2.0  # the seconds that a run without a target is taken to go on for
_FEWEST_GENERATIONS = 64  # to go, for HashLife to stand a chance
_SHORTEST_STINT, _LONGEST_STINT = 0.0001, 0.05  # seconds between decisions
_LARGE = 10**100  # counts are cut to this, for floats
_FIRST_GUESS = 1e-10  # chunk seconds a cell and generation: low, so that a doubtful case gets measured


class Referee:
    def __init__(self) -> None:
        self._cell_seconds = _FIRST_GUESS
        self._generation_seconds = 0.0  # what the chunk engine takes, or would take
        self._unfinished = 0.0  # the seconds of a chunk pass that has not ended yet
        self.forget()

    def forget(self) -> None:
        """After an edit, past trials say nothing."""
        self._spent = self._wasted = self._behind = 0.0

    def stint(self) -> float:
        """How long to run before the next decision."""
        return min(max(self._spent / 2, _SHORTEST_STINT), _LONGEST_STINT)

    def generations_in(self, seconds: float) -> int:
        """By the chunk engine."""
        return int(seconds / self._generation_seconds) if self._generation_seconds else 0

    def chunks_ran(self, seconds: float, generations: int) -> None:
        self._spent += seconds
        self._unfinished += seconds
        if generations:
            self._generation_seconds, self._unfinished = self._unfinished / min(generations, _LARGE), 0.0

    def hashlife_ran(self, seconds: float, generations: int, population: int) -> None:
        self._generation_seconds = self._cell_seconds * min(population, _LARGE)
        self._spent += seconds
        self._behind += seconds - self._generation_seconds * min(generations, _LARGE)
        if self._behind < 0:  # a lead is not saved up, or chaos would have to eat through it first
            self._behind = self._wasted = 0.0
            self._spent = min(self._spent, _HORIZON)

    def stake(self, remaining: int | None) -> float:
        """The seconds run so far, and those that the chunk engine would need for the rest."""
        return self._spent + (_HORIZON if remaining is None else self._generation_seconds * min(remaining, _LARGE))

    def wants_hashlife(self, remaining: int | None, move_seconds: float) -> bool:
        if remaining is not None and remaining < _FEWEST_GENERATIONS:
            return False
        return _SHARE * self.stake(remaining) >= 2 * (self._wasted + move_seconds)

    def wants_chunks(self, remaining: int | None, move_seconds: float) -> bool:
        return self._behind > max(_SHARE * self.stake(remaining) - self._wasted, move_seconds)

    def trial_begins(self, population: int) -> None:
        self._cell_seconds = self._generation_seconds / max(population, 1)

    def trial_ends(self, move_seconds: float) -> None:
        self._wasted += self._behind + 2 * move_seconds
        self._behind = self._unfinished = 0.0
