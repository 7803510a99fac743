"""Hold a world in one engine or the other, and move it when the referee says so."""

import concurrent.futures
import math
import time
from collections.abc import Callable

from engine.auto.referee import Referee
from engine.cells import EMPTY, Cells
from engine.chunks.stepper import ChunkStepper
from engine.chunks.transfer import ChunkCopy
from engine.errors import GlowlifeError, MemoryLimitError
from engine.hashlife.collector import Pin
from engine.hashlife.stepper import HashLifeStepper
from engine.hashlife.warm import is_warm, promised, seconds_to_warm, warm_up
from engine.rect import Rect
from engine.rules import Rule
from engine.stepper import Stepper
from engine.tree import Tree

ENGINES = ("auto", "chunks", "hashlife")
Start = Cells | Tree | Pin | ChunkCopy  # what an engine can begin from

_FRAME = 0.016
_MOVES_AT_ONCE = 0.003  # seconds. A longer move, when there is a deadline, is made on another thread
_WORTH_THE_MEMORY = 3600  # seconds at stake, for which even a very large world is tried as a tree
_REPETITIVE, _FEW_PLACES = 16, 4096  # places for each different leaf, and in all
_helper = concurrent.futures.ThreadPoolExecutor(1, "engines")


class Engines:
    """A torus or a box is always in the chunk engine. Cells that it cannot hold are always in HashLife."""

    current: Stepper

    def __init__(self, choice: str, memory_limit: int) -> None:
        if choice not in ENGINES:
            raise GlowlifeError(f"there is no engine called {choice!r}: choose from {', '.join(ENGINES)}")
        self._choice, self._memory_limit = choice, memory_limit
        self._hashlife: HashLifeStepper | None = None  # kept for its memo, also while the chunk engine runs
        self._move: concurrent.futures.Future[Stepper] | None = None
        self._warming: concurrent.futures.Future[None] | None = None
        self._referee = Referee()
        self._keeps_up = False  # whether the last stint reached its target
        self._refused_until = 0.0  # after a move has failed

    @property
    def name(self) -> str:
        return "hashlife" if isinstance(self.current, HashLifeStepper) else "chunks"

    def start(self, cells: Start, rule: Rule, generation: int) -> None:
        """On failure, what ran before is untouched."""
        self.interrupt()
        in_tree = isinstance(cells, Tree | Pin) if self._choice == "auto" else self._choice == "hashlife"
        if (in_tree or isinstance(cells, Pin)) and not rule.topology.bounded:
            kept = self._hashlife if self._hashlife and self._hashlife.rule == rule else None
            stepper: Stepper = self._as_tree(kept, cells, rule, generation)
        else:
            stepper = self._as_chunks(cells, rule, generation)
        self._rule = rule
        self._adopt(stepper)

    def reach(self, area: Rect) -> None:
        """Be ready to take cells in an area, however far away."""
        if isinstance(self.current, ChunkStepper) and not (self._rule.topology.bounded or self.current.reaches(area)):
            self._adopt(self._mover()())

    def interrupt(self) -> None:
        """The cells are about to change, so a move that is under way comes to nothing."""
        if move := self._move:
            _helper.submit(lambda: _retire(move.result()))
        self._move, self._refused_until = None, 0.0
        self._referee.forget()

    def advance(self, target: int | None, deadline: float | None) -> None:
        if self._choice != "auto" or self._rule.topology.bounded:
            self.current.advance(target, deadline)
            return
        limit = math.inf if deadline is None else deadline
        while target is None or self.current.generation < target:
            if not self._move:
                self._decide(None if target is None else target - self.current.generation, deadline)
            if self._move and not self._finish_move(deadline):
                return
            start, before = time.perf_counter(), self.current.generation
            until = min(limit, start + self._referee.stint())
            self._run(target, until)
            now = time.perf_counter()
            self._keeps_up = self.current.generation == target
            self._report(now - start, self.current.generation - before)
            if now >= limit or (target is None and now < until and limit - now < 3 * _FRAME):
                return

    def _run(self, target: int | None, deadline: float) -> None:
        try:
            self.current.advance(target, deadline)
        except MemoryLimitError as error:
            if not isinstance(self.current, HashLifeStepper):
                raise
            try:  # chaos takes far less room in chunks
                self._adopt(self._mover()())
            except GlowlifeError:
                raise error from None
            self._refused_until = math.inf

    def _report(self, seconds: float, generations: int) -> None:
        if isinstance(self.current, HashLifeStepper):
            self._referee.hashlife_ran(seconds, generations, self.current.population)
        else:
            self._referee.chunks_ran(seconds, generations, self.current.nbytes)

    def _decide(self, remaining: int | None, deadline: float | None) -> None:
        referee, stepper = self._referee, self.current
        at_once = deadline is None or referee.move_seconds < _MOVES_AT_ONCE
        if (self._keeps_up and not at_once) or time.perf_counter() < self._refused_until:
            return  # a long move would be a hiccup in a run that is smooth
        if isinstance(stepper, HashLifeStepper):
            if not referee.wants_chunks(remaining, stepper.under_way):
                return
            referee.trial_ends()
        else:
            if not referee.wants_hashlife(remaining):
                return
            stake = referee.stake(remaining)
            fits = stepper.nbytes < self._memory_limit // 32 or stake > _WORTH_THE_MEMORY or self._hashlife
            if not (fits and self._is_ready(stake)):
                return
            referee.trial_begins(stepper.population)
        if at_once:
            self._try(self._mover(optional=True))
        else:
            self._move = _helper.submit(self._mover(optional=True))

    def _is_ready(self, stake: float) -> bool:
        """Whether HashLife is compiled. If not, and the run is long enough to gain, that begins beside it."""
        if not (is_warm() or self._warming or promised.is_set()) and stake > seconds_to_warm():
            self._warming = _helper.submit(warm_up)
        return is_warm()

    def _mover(self, optional: bool = False) -> Callable[[], Stepper]:
        """The making of the other engine, which any thread may do: it shares nothing with this one."""
        frozen, rule, generation = self.current.freeze(), self._rule, self.current.generation
        if isinstance(frozen, Pin):
            return lambda: self._as_chunks(_unless_repetitive(frozen.tree) if optional else frozen, rule, generation)
        kept, self._hashlife = self._hashlife, None
        stride = self._referee.generations_in(_FRAME)

        def move() -> Stepper:
            stepper = self._as_tree(kept, frozen.thaw(), rule, generation)
            stepper.pace.run_on_at(stride)
            return stepper

        return move

    def _finish_move(self, deadline: float | None) -> bool:
        assert self._move
        seconds = None if deadline is None else max(deadline - time.perf_counter(), 0)
        if not concurrent.futures.wait([self._move], seconds).done:
            return False
        move, self._move = self._move, None
        self._try(move.result)
        return True

    def _try(self, move: Callable[[], Stepper]) -> None:
        start = time.perf_counter()
        try:
            self._adopt(move())
        except (GlowlifeError, MemoryError):  # the other engine cannot hold these cells, for now
            self._refused_until = time.perf_counter() + 1 + 20 * (time.perf_counter() - start)

    def _adopt(self, stepper: Stepper) -> None:
        self.current, kept = stepper, self._hashlife
        if isinstance(stepper, HashLifeStepper):
            self._hashlife = stepper
        elif kept and (kept.rule != self._rule or kept.nbytes > self._memory_limit // 16):
            self._hashlife = None
        if kept and kept is not self._hashlife:
            _helper.submit(_retire, kept)

    def _as_tree(self, kept: HashLifeStepper | None, cells: Start, rule: Rule, generation: int) -> HashLifeStepper:
        warm_up()
        stepper = kept or HashLifeStepper(EMPTY, rule, generation, self._memory_limit)
        stepper.load(cells.thaw() if isinstance(cells, ChunkCopy) else cells, generation)
        return stepper

    def _as_chunks(self, cells: Start, rule: Rule, generation: int) -> ChunkStepper:
        cells = cells.tree if isinstance(cells, Pin) else cells
        listed = cells if isinstance(cells, ChunkCopy) else cells.to_cells()
        return ChunkStepper(listed, rule, generation, self._memory_limit)


def _unless_repetitive(tree: Tree) -> Tree:
    """The referee only guesses what chunks would cost: far too little, for a few leaves in very many places."""
    layers = tree.layers()
    if layers.places_of_leaves() > max(_REPETITIVE * len(layers.leaves), _FEW_PLACES):
        raise GlowlifeError("the pattern is too repetitive for the chunk engine")
    return tree


def _retire(stepper: Stepper) -> None:
    """Snapshots may outlive their HashLife. They then keep only their own nodes, not all that it made."""
    if isinstance(stepper, HashLifeStepper):
        stepper.retire()
