"""Hold a world in one engine or the other, and move it when the policy says so. Only this file knows both."""

import atexit
import functools
import math
import time
import weakref
from collections.abc import Callable

from engine.auto.policy import EnginePolicy
from engine.cells import Cells
from engine.chunks.stepper import ChunkStepper
from engine.chunks.transfer import ChunkCopy
from engine.errors import GlowlifeError, MemoryLimitError
from engine.hashlife.collector import Pin
from engine.hashlife.stepper import HashLifeStepper
from engine.jobs import Job
from engine.rect import Rect
from engine.rules import Rule
from engine.stepper import Frozen, Stepper
from engine.tree import Tree
from engine.warming import Compiling, hashlife_is_ready, seconds_to_warm_hashlife, warm_hashlife

ENGINES = ("auto", "chunks", "hashlife")

_FRAME = 0.016
_MOVES_AT_ONCE = 0.003  # seconds. A longer move, when there is a deadline, is a job
_WORTH_THE_MEMORY = 3600  # seconds at stake, for which even a very large world is tried as a tree
_REPETITIVE, _FEW_PLACES = 16, 4096  # places for each different leaf, and in all
_jobs: weakref.WeakSet[Job] = weakref.WeakSet()  # a job's thread keeps it here while it runs


class Engines:
    """A torus or a box is always in the chunk engine. Cells that it cannot hold are always in HashLife."""

    current: Stepper

    def __init__(self, choice: str, memory_limit: int, compiling: Compiling) -> None:
        if choice not in ENGINES:
            raise GlowlifeError(f"there is no engine called {choice!r}: choose from {', '.join(ENGINES)}")
        self._choice = choice
        self._memory_limit = memory_limit
        self._compiling = compiling
        self._hashlife: HashLifeStepper | None = None  # kept for its memo, also while the chunk engine runs
        self._move: Job | None = None
        self._policy = EnginePolicy()
        self._keeps_up = False  # whether the last stint reached its target
        self._refused_until = 0.0  # after a move has failed

    def load(self, cells: Cells | Tree, rule: Rule, generation: int) -> None:
        """On failure, here and in `restore`, what ran before is untouched."""
        self.interrupt()
        in_tree = isinstance(cells, Tree) if self._choice == "auto" else self._choice == "hashlife"
        if in_tree and not rule.topology.bounded:
            self._adopt(self._hashlife_for(rule, self._hashlife).load(cells, generation))
        else:
            self._adopt(ChunkStepper(rule, self._memory_limit).load(cells, generation))

    def restore(self, frozen: Frozen, rule: Rule, generation: int) -> None:
        """Into the engine that froze the cells, if that may run them, for it need not thaw them."""
        self.interrupt()
        match frozen:
            case Pin():
                self._adopt(self._hashlife_for(rule, self._hashlife).restore(frozen, generation))
            case ChunkCopy() if self._choice != "hashlife" or rule.topology.bounded:
                self._adopt(ChunkStepper(rule, self._memory_limit).restore(frozen, generation))
            case _:
                self.load(frozen.thaw(), rule, generation)

    def reach(self, area: Rect) -> None:
        """Be ready to take cells in an area, however far away."""
        if not (self.current.rule.topology.bounded or self.current.reaches(area)):
            self._adopt(self._mover()())

    def interrupt(self) -> None:
        """The cells are about to change, so a move that is under way comes to nothing."""
        if move := self._move:
            _start_job(lambda: _discard(move))
        self._move = None
        self._refused_until = 0.0
        self._policy.forget()

    def advance(self, target: int | None, deadline: float | None) -> None:
        if self._choice != "auto" or self.current.rule.topology.bounded:
            self.current.advance(target, deadline)
            return
        limit = math.inf if deadline is None else deadline
        while target is None or self.current.generation < target:
            if not self._move:
                self._decide(None if target is None else target - self.current.generation, deadline)
            if self._move and not self._finish_move(self._move, deadline):
                return
            before = self.current.generation
            start = time.perf_counter()
            until = min(limit, start + self._policy.stint())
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
            if self.current is not self._hashlife:
                raise
            try:  # chaos takes far less room in chunks
                self._adopt(self._mover()())
            except GlowlifeError:
                raise error from None
            self._refused_until = math.inf

    def _report(self, seconds: float, generations: int) -> None:
        if self.current is self._hashlife:
            self._policy.hashlife_ran(seconds, generations, self.current.population)
        else:
            self._policy.chunks_ran(seconds, generations, self.current.nbytes)

    def _decide(self, remaining: int | None, deadline: float | None) -> None:
        at_once = deadline is None or self._policy.move_seconds < _MOVES_AT_ONCE
        if (self._keeps_up and not at_once) or time.perf_counter() < self._refused_until:
            return  # a long move would be a hiccup in a run that is smooth
        if self._hashlife and self.current is self._hashlife:
            if not self._policy.wants_chunks(remaining, self._hashlife.under_way):
                return
            self._policy.trial_ends()
        else:
            if not (self._policy.wants_hashlife(remaining) and self._can_try_hashlife(self._policy.stake(remaining))):
                return
            self._policy.trial_begins(self.current.population)
        move = self._mover(optional=True)
        if at_once:
            self._try(move)
        else:
            self._move = _start_job(move)

    def _can_try_hashlife(self, stake: float) -> bool:
        """Whether it has room and is compiled. If the run is long enough to gain, compiling begins beside it."""
        if not (self.current.nbytes < self._memory_limit // 32 or stake > _WORTH_THE_MEMORY or self._hashlife):
            return False
        if not hashlife_is_ready() and self._compiling is Compiling.IF_FASTER and stake > seconds_to_warm_hashlife():
            _begin_warming()
        return hashlife_is_ready()

    def _mover(self, optional: bool = False) -> Callable[[], Stepper]:
        """The making of the other engine, which any thread may do: it shares nothing with this one."""
        rule, generation = self.current.rule, self.current.generation
        if self._hashlife and self.current is self._hashlife:
            tree = self._hashlife.tree
            chunks = ChunkStepper(rule, self._memory_limit)
            return lambda: chunks.load(_unless_repetitive(tree) if optional else tree, generation)
        frozen = self.current.freeze()
        kept, self._hashlife = self._hashlife, None
        stride = self._policy.generations_in(_FRAME)

        def move() -> Stepper:
            stepper = self._hashlife_for(rule, kept).load(frozen.thaw(), generation)
            stepper.step_size.run_on_at(stride)
            return stepper

        return move

    def _finish_move(self, move: Job, deadline: float | None) -> bool:
        move.wait(None if deadline is None else max(deadline - time.perf_counter(), 0))
        if move.running:
            return False
        self._move = None
        self._try(move.finish)
        return True

    def _try(self, move: Callable[[], Stepper]) -> None:
        start = time.perf_counter()
        try:
            self._adopt(move())
        except (GlowlifeError, MemoryError):  # the other engine cannot hold these cells, for now
            self._refused_until = time.perf_counter() + 1 + 20 * (time.perf_counter() - start)

    def _adopt(self, stepper: Stepper) -> None:
        kept = self._hashlife
        self.current = stepper
        if isinstance(stepper, HashLifeStepper):
            self._hashlife = stepper
        elif kept and (kept.rule != stepper.rule or kept.nbytes > self._memory_limit // 16):
            self._hashlife = None
        if kept and kept is not self._hashlife:
            _start_job(kept.retire)

    def _hashlife_for(self, rule: Rule, kept: HashLifeStepper | None) -> HashLifeStepper:
        warm_hashlife()
        return kept if kept and kept.rule == rule else HashLifeStepper(rule, self._memory_limit)


def _start_job(work: Callable[[], object]) -> Job:
    job = Job("", lambda _: work())
    _jobs.add(job)
    return job


@atexit.register
def _wait_for_jobs() -> None:
    """Python can abort if it ends while a thread is in compiled code. And the next run needs what is being compiled."""
    for job in list(_jobs):
        job.wait()


@functools.cache
def _begin_warming() -> None:
    """Once in a process."""
    _start_job(warm_hashlife)


def _unless_repetitive(tree: Tree) -> Tree:
    """The policy only guesses what chunks would cost: far too little, for a few leaves in very many places."""
    layers = tree.layers()
    if layers.places_of_leaves() > max(_REPETITIVE * len(layers.leaves), _FEW_PLACES):
        raise GlowlifeError("the pattern is too repetitive for the chunk engine")
    return tree


def _discard(move: Job) -> None:
    move.wait()
    move.finish().retire()
