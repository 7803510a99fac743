"""Prove that a pattern is a gun: it repeats in place, but for ships that fly off and never meet anything."""

import numpy as np

from engine.analysis.encounters import Traffic
from engine.analysis.identity import Identity
from engine.analysis.periods import divisors, find_repeat
from engine.analysis.trials import to_cells, to_points
from engine.analysis.watch import Watch
from engine.cells import Cells
from engine.rect import Rect

_SHIP_PERIODS = (8, 200)  # windows to try: nearly every gun fires ships of period 4, a few fire Corderships


def gun(watch: Watch, beat: int) -> Identity | None:
    """`beat` is a period of the population's growth. The gun's own may divide it, or be up to four times as long."""
    now = watch.now
    grid = watch.rule.topology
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
    objects = watch.separate(after, now + span, window).objects
    heads = watch.separate(gained, now + span, window).objects
    body = Rect.around(found.envelope for found in objects if not found.moves)
    courses = [head.cycle.displacement for head in heads if head.cycle]
    if body is None or any((dx and grid.width) or (dy and grid.height) for dx, dy in courses):
        return None  # the stream will come round the torus, or hit a wall
    traffic = Traffic([*heads, *objects], grid)
    if not all(traffic.has_clear_lane(head) for head in range(len(heads))):
        return None

    def body_after(generations: int) -> Cells:
        return watch.cells_at(now + generations).clipped(body)

    repeat = find_repeat(before.clipped(body), watch.rule, divisors(span), body_after)
    if repeat is None or repeat.moves:
        return None
    return Identity("gun", body, now + span, repeat.period, (0, 0), objects=tuple(heads))


def _window_for_ships(watch: Watch, cells: Cells, generation: int) -> int | None:
    """How long it takes to see that the cells are all ships, if they are."""
    for window in _SHIP_PERIODS:
        objects = watch.separate(cells, generation, window).objects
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
