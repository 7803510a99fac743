"""Find out what a pattern is. Its population only suggests when to look: each verdict but `growing` is proved."""

import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from engine.analysis.guns import gun
from engine.analysis.identity import Identity
from engine.analysis.objects import nearby_origin
from engine.analysis.recurrence import recurrence, standstill
from engine.analysis.settling import settled
from engine.analysis.watch import OutOfBudgetError, Watch
from engine.cells import Cells, Words
from engine.errors import MemoryLimitError
from engine.rect import Rect
from engine.rules import LIFE, Rule
from engine.tree import Tree
from engine.warming import Compiling

MAX_POPULATION = 2_000_000
MAX_SPAN = 2**36  # ships' paths are worked out in floating point
_STRIDE = 8  # generations between counts of the population: one pass of the chunk engine
_FIRST_WINDOW = 16
_SMALL = 1000  # cells: so few are taken apart at once, in case they already repeat
_SLOWEST_SHIP = 12  # generations a cell, for a Cordership or a switch engine
_SHORTEST_GROWTH = 2048  # generations


def identify(
    cells: Cells,
    rule: Rule = LIFE,
    generation: int = 0,
    seconds: float = 2.0,
    keep_going: Callable[[int], bool] = lambda generation: True,
    compiling: Compiling = Compiling.IF_REQUIRED,
    clock: Callable[[], float] = time.perf_counter,
) -> Identity:
    """Says `unknown` when `seconds` run out on the clock, or when `keep_going`, told the generation, says no."""
    box = cells.bounds
    if not is_examinable(cells):
        return Identity("unknown", box, 0)
    x, y = nearby_origin(cells, rule.topology)
    watch = Watch(cells.moved(-x, -y), rule, generation, seconds, keep_going, compiling, clock)
    try:
        identity = _observe(watch)
    except (OutOfBudgetError, MemoryLimitError):
        return Identity("unknown", box, watch.furthest)
    objects = tuple(found.moved(x, y) for found in identity.objects)
    return replace(identity, action=identity.action and identity.action.moved(x, y), objects=objects)


def is_examinable(cells: Cells | Tree) -> bool:
    box = cells.bounds
    return not box or (cells.population <= MAX_POPULATION and max(box.width, box.height) <= MAX_SPAN)


def _observe(watch: Watch) -> Identity:
    first = watch.cells_at(0)
    watch.population_at(_STRIDE)
    watch.separate(first.clipped(Rect(first.x, first.y, 64, 1)), 0, 1)
    watch.start_clock()  # only now, because a first launch has just spent seconds compiling
    if first.population < _SMALL and isinstance(verdict := settled(watch, 0, _FIRST_WINDOW), Identity):
        return verdict
    counts: list[int] = []
    start = 0  # the generation of the first count
    patience = 1  # beats for which the objects are watched
    next_gun_trial = 0
    while True:
        for _ in range(8 + len(counts) // 4):
            counts.append(watch.population_at(start + len(counts) * _STRIDE))
            if counts[-1] == first.population and (verdict := recurrence(watch, first)):
                return verdict
        watch.mark()
        now = watch.now
        series = np.array(counts)
        if beat := _beat(series, 0):
            window = beat * min(patience, len(counts) * _STRIDE // beat)
            verdict = standstill(watch, now, window) or settled(watch, now, max(_FIRST_WINDOW, window))
            if isinstance(verdict, Identity):
                return verdict
            if verdict is None:
                patience *= 2  # the shapes may take longer to repeat than their number does
            elif verdict > now + len(counts) * _STRIDE:
                start = verdict
                counts.clear()
            continue
        patience = 1
        growing = _keeps_growing(series, first.bounds, watch.rule)
        if (growing or now >= next_gun_trial) and (beat := _beat(series, 1)):
            if verdict := gun(watch, beat):
                return verdict
            next_gun_trial = 2 * now  # most likely a puffer or a rake
        if growing:
            return Identity("growing", first.bounds, now)


def _beat(series: Words, degree: int, at_least: int = 0) -> int | None:
    """The fewest generations over which the counts have repeated (degree 0), risen evenly (1) or sped up evenly (2).

    The law must have held for two beats, and for `at_least` so many counts.
    """
    lags = np.arange(1, (len(series) - 4) // (degree + 3) + 1)
    for back in range(1, 5):  # weed out nearly all lags at once
        terms = series[len(series) - back - lags[:, None] * np.arange(degree + 2)]
        lags = lags[np.diff(terms, degree + 1)[:, 0] == 0]
    for lag in lags.tolist():
        rises = series[-max((degree + 3) * lag + 4, at_least) :]
        for _ in range(degree):
            rises = rises[lag:] - rises[:-lag]
        if (rises[lag:] == rises[:-lag]).all() and (degree == 0 or rises[-lag:].sum() > 0):
            return lag * _STRIDE
    return None


def _keeps_growing(series: Words, first: Rect | None, rule: Rule) -> bool:
    """Whether the population has risen by an exact law for most of its life, long after its parts could have met."""
    if first is None or rule.topology.bounded:
        return False
    if len(series) * _STRIDE < _SHORTEST_GROWTH + 2 * _SLOWEST_SHIP * max(first.width, first.height):
        return False
    return any(_beat(series, degree, at_least=len(series) * 2 // 3) for degree in (1, 2))
