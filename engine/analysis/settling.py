"""Prove that a pattern has settled, and find the very generation at which it did."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np

from engine.analysis.cycles import Cycle
from engine.analysis.encounters import Traffic
from engine.analysis.identity import Identity, Kind
from engine.analysis.objects import Object
from engine.analysis.periods import Repeat, divisors, find_repeat
from engine.analysis.trials import to_cells
from engine.analysis.watch import Watch
from engine.cells import Cells
from engine.rect import Rect
from engine.rules import Topology


class Forecast:
    """Where objects that each repeat would be at any generation, earlier or later, if they never met."""

    def __init__(self, objects: Sequence[Object], found_at: int, topology: Topology) -> None:
        self._found_at = found_at
        self._topology = topology
        self.corners: dict[Cycle, list[tuple[int, int, int]]] = defaultdict(list)
        for found in objects:
            if found.cycle:
                self.corners[found.cycle].append((found.x, found.y, 0))
        self._populations: dict[int, np.ndarray] = {}
        for cycle, corners in self.corners.items():
            self._populations[cycle.period] = self._populations.get(cycle.period, 0) + cycle.populations * len(corners)
        self.period = math.lcm(*self._populations)
        self.velocities = {cycle.velocity for cycle in self.corners}

    def population_at(self, generation: int) -> int:
        time = generation - self._found_at
        return sum(int(phases[time % period]) for period, phases in self._populations.items())

    def cells_at(self, generation: int) -> Cells:
        time = generation - self._found_at
        flocks = [np.array(corners)[:, None] + cycle.points_at(time) for cycle, corners in self.corners.items()]
        points = np.concatenate([np.empty((0, 3), np.int64), *(flock.reshape(-1, 3) for flock in flocks)])
        return to_cells(points, self._topology)

    def holds_at(self, watch: Watch, generation: int) -> bool:
        if watch.population_at(generation) != self.population_at(generation):
            return False
        return watch.cells_at(generation) == self.cells_at(generation)

    def first_true(self, watch: Watch, fails: int, holds: int) -> int:
        return watch.first_when(partial(self.holds_at, watch), fails, holds)


def settled(watch: Watch, now: int, window: int) -> Identity | int | None:
    """The pattern's identity if it has settled by now; or a later generation before which nothing can happen."""
    topology = watch.rule.topology
    cells = watch.cells_at(now)
    objects, window = watch.separate(cells, now, window)
    forecast = Forecast(objects, now, topology)
    if not objects:
        start = watch.cells_at(0).bounds
        return Identity("dies", start, now, settles_at=forecast.first_true(watch, -1, now))
    if not all(found.cycle for found in objects):
        return None
    traffic = Traffic(objects, topology)
    if traffic.window_needed() > window:
        return None
    calls = traffic.close_calls()
    coming = calls[calls[:, 1] > 0]
    goes_round = np.isinf(coming).any()
    if goes_round and (lap := _lap(forecast, watch, cells, now)):
        return _identity(watch, objects, forecast, now, now, lap)
    trouble = min(coming[:, 0].min(initial=math.inf), traffic.reaches_wall())
    if trouble < math.inf:
        return now + int(max(trouble, 0))
    last_call = now + math.ceil(calls[:, 1].max(initial=-now))
    return _identity(watch, objects, forecast, now, last_call, None)


def _lap(forecast: Forecast, watch: Watch, cells: Cells, now: int) -> int | None:
    """The period of a whole torus, if its ships go round and round without hitting anything."""
    grid = watch.rule.topology
    laps = [(across / grid.width).denominator for across, _ in forecast.velocities if grid.width]
    laps += [(down / grid.height).denominator for _, down in forecast.velocities if grid.height]
    whole = math.lcm(forecast.period, *laps)
    time = 64
    while time < whole:  # most ships crash early, so look often at first
        if watch.population_at(now + time) != forecast.population_at(now + time):
            return None
        time *= 2
    if watch.cells_at(now + whole) != cells:
        return None
    repeat = find_repeat(cells, watch.rule, divisors(whole), lambda period: watch.cells_at(now + period))
    return repeat.period if repeat else None


def _identity(
    watch: Watch, objects: list[Object], forecast: Forecast, now: int, last_call: int, lap: int | None
) -> Identity:
    settles_at = forecast.first_true(watch, -1, now)
    # A ship that brushes past something may strike a spark that changes nothing, so the search can land before it.
    generation = settles_at
    while generation < last_call:
        generation += 1
        if watch.population_at(generation) != forecast.population_at(generation):
            generation = settles_at = forecast.first_true(watch, generation, now)
    start = watch.cells_at(0).bounds
    if settles_at or not (lap or len(forecast.velocities) == 1):
        ash = Rect.around([start, *(found.envelope for found in objects if not found.moves)])
        kind: Kind = "methuselah" if settles_at else "unknown"
        return Identity(kind, ash and watch.rule.topology.clip(ash), now, settles_at=settles_at, objects=tuple(objects))
    period = lap or forecast.period
    dx, dy = (0, 0) if lap else (int(speed * period) for speed in next(iter(forecast.velocities)))
    kind = Repeat(period, (dx, dy)).kind
    action = Rect.around(found.envelope for found in objects)
    if action and kind == "spaceship":
        action = action.moved(-(dx * now // period), -(dy * now // period))
    elif action:
        reach = max(action.width, action.height) * 2**32 if lap else 0  # a lap covers the whole torus
        action = watch.rule.topology.clip(action.grown(reach))
    return Identity(kind, action, now, period, (dx, dy), 0, tuple(objects))
