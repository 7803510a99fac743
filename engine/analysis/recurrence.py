"""The simplest proof, and the only one that a large machine can afford: the whole pattern has come back."""

from engine.analysis.identity import Identity
from engine.analysis.periods import Repeat, divisors, find_repeat
from engine.analysis.watch import Watch
from engine.cells import Cells
from engine.rect import Rect

_MOST_PHASES = 256  # that are looked at to see how far it reaches


def recurrence(watch: Watch, first: Cells) -> Identity | None:
    """The identity of a pattern that is now as it began. On a grid, a ship is known by its parts instead."""
    now = watch.now
    if not now or watch.rule.topology.bounded or not _repeat_among([now], watch, first):
        return None
    return _periodic(watch, first, now, now)


def standstill(watch: Watch, now: int, span: int) -> Identity | None:
    """The identity of a pattern that is, cell for cell, the same after `span` generations as it is now."""
    if watch.rule.alternates and span % 2:
        return None
    if not watch.population_at(now) or watch.bounds_at(now) != watch.bounds_at(now + span):
        return None

    def repeats(generation: int) -> bool:
        return watch.cells_at(generation) == watch.cells_at(generation + span)

    if not repeats(now):
        return None
    if settles_at := watch.first_when(repeats, -1, now):
        action = Rect.around([watch.bounds_at(0), watch.bounds_at(now)])
        return Identity("methuselah", action, now, settles_at=settles_at)
    return _periodic(watch, watch.cells_at(0), span, now)


def _periodic(watch: Watch, first: Cells, span: int, now: int) -> Identity:
    """Of a pattern that is known to be back after `span` generations."""
    repeat = _repeat_among(divisors(span), watch, first)
    assert repeat
    phases = range(0, repeat.period, -(-repeat.period // _MOST_PHASES))
    envelope = Rect.around(map(watch.bounds_at, phases))
    return Identity(repeat.kind, envelope, now, repeat.period, repeat.displacement, settles_at=0)


def _repeat_among(periods: list[int], watch: Watch, first: Cells) -> Repeat | None:
    def is_likely(period: int) -> bool:
        """Far cheaper than taking the cells out of the world."""
        box = watch.bounds_at(period) if watch.population_at(period) == first.population else None
        return box is not None and box.moved(first.x - box.x, first.y - box.y) == first.bounds

    return find_repeat(first, watch.rule, filter(is_likely, periods), watch.cells_at)
