"""Prove that a pattern is a gun: it repeats in place, but for ships that fly off and never meet anything."""

import numpy as np

from engine.analysis.encounters import Traffic
from engine.analysis.identity import Identity
from engine.analysis.settling import divisors
from engine.analysis.trials import to_cells, to_points
from engine.analysis.watch import Watch
from engine.cells import Cells
from engine.rect import Rect

_SHIP_PERIODS = (8, 200)  # windows to try: nearly every gun fires ships of period 4, a few fire Corderships


def gun(watch: Watch, beat: int) -> Identity | None:
    """`beat` is a period of the population's growth. The gun's own may divide it, or be up to four times as long."""
    now, grid = watch.now, watch.rule.topology
    before = watch.cells_at(now)
    for span in (beat, 2 * beat, 4 * beat):
        after = watch.cells_at(now + span)
        gained, lost = _without(after, before), _without(before, after)
        if lost.population >= gained.population:
            return None
        window = _window_for_ships(watch, gained, now + span)
        if window and _window_for_ships(watch, lost, now):
            break
    else:
        return None
    objects = watch.survey(after, now + span, window).objects
    heads = watch.survey(gained, now + span, window).objects
    body = Rect.around(found.envelope for found in objects if not found.moves)
    if body is None or any(
        found.cycle and np.any(np.multiply(found.cycle.displacement, (grid.width, grid.height))) for found in heads
    ):
        return None  # the stream will come round the torus, or hit a wall
    traffic = Traffic([*heads, *objects], grid)
    if not all(traffic.has_clear_lane(head) for head in range(len(heads))):
        return None
    period = next((part for part in divisors(span) if _repeats(watch, now, part, body)), None)
    return Identity("gun", body, now + span, period, (0, 0), objects=tuple(heads)) if period else None


def _repeats(watch: Watch, now: int, period: int, body: Rect) -> bool:
    if watch.rule.alternates and period % 2:
        return False
    return watch.cells_at(now).clipped(body) == watch.cells_at(now + period).clipped(body)


def _window_for_ships(watch: Watch, cells: Cells, generation: int) -> int | None:
    """How long it takes to see that the cells are all ships, if they are."""
    for window in _SHIP_PERIODS:
        objects = watch.survey(cells, generation, window).objects
        if all(found.moves for found in objects):
            return window
        if any(found.cycle and not found.moves for found in objects):
            break  # a puffer's debris
    return None


def _without(cells: Cells, others: Cells) -> Cells:
    """The cells that `others` lacks, or has in another state."""
    points = np.concatenate([to_points(others), to_points(cells)])
    order = np.lexsort(points.T)
    repeated = np.concatenate([[False], (points[order[1:]] == points[order[:-1]]).all(axis=1)])
    return to_cells(points[order[~repeated & (order >= others.population)]])
