"""The simplest proof, and the only one that a large machine can afford: the whole pattern has come back."""

from engine.analysis.identity import Identity, periodic_kind
from engine.analysis.settling import divisors, first_holding
from engine.analysis.watch import Watch
from engine.cells import Cells
from engine.rect import Rect

_MOST_PHASES = 256  # that are looked at to see how far it reaches


def recurrence(watch: Watch, first: Cells) -> Identity | None:
    """The identity of a pattern that is now as it began. On a grid, a ship is known by its parts instead."""
    now = watch.now
    if not now or watch.rule.topology.bounded or not _is_back(watch, first, now):
        return None
    period = next(part for part in divisors(now) if _is_back(watch, first, part))
    later = watch.cells_at(period)
    move = later.x - first.x, later.y - first.y
    return Identity(periodic_kind(period, move), _envelope(watch, period), now, period, move, 0)


def standstill(watch: Watch, now: int, span: int) -> Identity | None:
    """The identity of a pattern that is, cell for cell, the same after `span` generations as it is now."""
    if not watch.population_at(now) or watch.bounds_at(now) != watch.bounds_at(now + span):
        return None

    def repeats(generation: int, period: int = span) -> bool:
        in_step = not (watch.rule.alternates and period % 2)
        return in_step and watch.cells_at(generation) == watch.cells_at(generation + period)

    if not repeats(now):
        return None
    if settles_at := first_holding(repeats, watch, -1, now):
        action = Rect.around([watch.bounds_at(0), watch.bounds_at(now)])
        return Identity("methuselah", action, now, settles_at=settles_at)
    period = next(part for part in divisors(span) if repeats(0, part))
    return Identity(periodic_kind(period, (0, 0)), _envelope(watch, period), now, period, (0, 0), 0)


def _envelope(watch: Watch, period: int) -> Rect | None:
    return Rect.around(watch.bounds_at(phase) for phase in range(0, period, -(-period // _MOST_PHASES)))


def _is_back(watch: Watch, first: Cells, generation: int) -> bool:
    if (watch.rule.alternates and generation % 2) or watch.population_at(generation) != first.population:
        return False
    box = watch.bounds_at(generation)
    same_size = box is not None and box.moved(first.x - box.x, first.y - box.y) == first.bounds
    return same_size and watch.cells_at(generation).shape == first.shape
