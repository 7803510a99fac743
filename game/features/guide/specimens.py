"""One object, named, and where it will be if nothing disturbs it."""

import functools
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from engine.analysis.cycles import Cycle, Hull
from engine.analysis.objects import Object, distances, on_the_plane, pieces, separate
from engine.analysis.periods import AT_REST, Velocity, velocity_text
from engine.analysis.tracer import BOTTOM, LEFT, POPULATION
from engine.analysis.trials import to_cells
from engine.cells import Cells
from engine.jobs import throttle
from engine.numbers import counted
from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules import Topology
from engine.world import World
from game.library.naming import entry_for
from game.library.verdicts import verdict_on

SHORT_WINDOW, LONG_WINDOW = 32, 128  # generations for which objects are watched, and so the longest period found
_GLANCE = 4  # is enough for a glider that is about to crash
_MOST_TRACED = 2_000_000  # cells times generations, at one look
_LARGEST_MACHINE = 1500  # cells
_MACHINE_SECONDS, _MACHINE_GENERATIONS = 1.0, 2500


@dataclass(frozen=True)
class Specimen:
    name: str
    facts: str
    found: Object
    generation: int  # at which it was found
    grid: Topology
    body: Rect | None = None  # of a gun

    @property
    def velocity(self) -> Velocity:
        return self.found.cycle.velocity if self.found.cycle else AT_REST

    @property
    def size(self) -> tuple[float, float]:
        return float(self._hull.right - self._hull.left), float(self._hull.bottom - self._hull.top)

    def centre_at(self, generation: int) -> tuple[Fraction, Fraction]:
        """It glides evenly, whatever the object's phase."""
        left, top, right, bottom = map(Fraction, self._hull)
        across, down = self.velocity
        age = generation - self.generation
        x = self.found.x + (left + right) / 2 + across * age
        y = self.found.y + (top + bottom) / 2 + down * age
        return self.grid.wrap(x, y)

    def is_in(self, world: World) -> bool:
        """A check that is cheap enough for every frame: whether enough cells lie where they should."""
        cycle = self.found.cycle
        if world.rule.topology != self.grid:
            return False
        if cycle is None:
            return bool(cells_near(world, self.body)) if self.body else world.generation == self.generation
        laps, phase = divmod(world.generation - self.generation, cycle.period)
        box = Rect.between(*cycle.log[phase, LEFT : BOTTOM + 1].tolist())
        box = box.moved(self.found.x + laps * cycle.displacement[0], self.found.y + laps * cycle.displacement[1])
        return bool(cells_near(world, box).population >= cycle.log[phase, POPULATION])

    @functools.cached_property
    def _hull(self) -> Hull:
        """From the object's own corner."""
        if self.body is None:
            return self.found.hull
        box = self.body.moved(-self.found.x, -self.found.y)
        return Hull(box.x, box.y, box.right, box.bottom)


def cells_near(world: World, area: Rect) -> Cells:
    """The cells in an area, with what it covers across a torus's seam. They keep their places on the grid."""
    grid = world.rule.topology
    if not grid.wraps:
        return world.extract(area)
    width = min(area.width, grid.width or area.width)
    height = min(area.height, grid.height or area.height)
    area = Rect(*grid.wrap(area.x, area.y), width, height)
    parts = (grid.clip(area.moved(-dx, -dy)) for dx in {0, grid.width} for dy in {0, grid.height})
    return Cells.union(world.extract(part) for part in parts if part)


def specimen_at(sample: Pattern, cell: tuple[int, int], reach: float, thorough: bool) -> Specimen | None:
    """The object nearest to a cell. Only a `thorough` look knows guns, methuselahs and long periods."""
    for window in (SHORT_WINDOW, LONG_WINDOW, _GLANCE) if thorough else (SHORT_WINDOW, _GLANCE):
        if sample.cells.population * window > _MOST_TRACED:
            continue
        nearest = _nearest(objects_in(sample, window), cell, reach, sample.rule.topology)
        if nearest is None:
            return None
        if nearest.cycle:
            piece = _nearest(pieces(nearest), cell, reach, sample.rule.topology) or nearest
            return repeating(piece, sample)
        if window == LONG_WINDOW and (found := machine(nearest, sample)):
            return found
    return None


def ship_near(sample: Pattern, cell: tuple[int, int], reach: float) -> Specimen | None:
    for window in (SHORT_WINDOW, _GLANCE, LONG_WINDOW):
        if sample.cells.population * window <= _MOST_TRACED:
            ships = [found for found in objects_in(sample, window) if found.moves]
            if ship := _nearest(ships, cell, reach, sample.rule.topology):
                return repeating(ship, sample)
    return None


def objects_in(sample: Pattern, window: int) -> list[Object]:
    return separate(sample.cells.to_cells(), sample.rule, sample.generation, window, throttle).objects


def repeating(found: Object, sample: Pattern) -> Specimen:
    assert found.cycle
    return Specimen(*words_for(found.cycle), found, sample.generation, sample.rule.topology)


def machine(found: Object, sample: Pattern) -> Specimen | None:
    """Something that does not repeat as a whole, if it is a gun or the library knows it."""
    if len(found.points) > _LARGEST_MACHINE:
        return None
    grid = sample.rule.topology
    alone = replace(sample, cells=found.cells, rule=sample.rule.on(Topology()))
    identity, entry = verdict_on(alone, _MACHINE_SECONDS, _unhurried)
    if identity.kind == "gun":
        name = entry.name if entry else "Gun"
        return Specimen(name, f"gun · period {identity.period:,}", found, sample.generation, grid, identity.action)
    return Specimen(entry.name, entry.facts or entry.kind, found, sample.generation, grid) if entry else None


@functools.lru_cache(4096)
def words_for(cycle: Cycle) -> tuple[str, str]:
    """Its name, and its period and speed."""
    shape = on_the_plane(to_cells(cycle.points), cycle.rule.topology)
    entry = entry_for(shape, cycle.rule, cycle.parity, cycle.period)
    kind = cycle.repeat.kind
    if cycle.repeat.moves:
        facts = velocity_text(cycle.displacement, cycle.period)
    else:
        facts = kind if entry else counted(int(cycle.populations.min()), "cell")
    if cycle.period > 1:
        facts += f" · period {cycle.period}"
    return entry.name if entry else kind.capitalize(), facts


def _unhurried(generation: int) -> bool:
    throttle()
    return generation < _MACHINE_GENERATIONS


def _nearest(objects: list[Object], cell: tuple[int, int], reach: float, grid: Topology) -> Object | None:
    """The middle of a hollow object, such as a pulsar, counts as within reach of it."""
    if not objects:
        return None
    corners = np.array([(found.x - cell[0], found.y - cell[1]) for found in objects])
    sizes = [len(found.points) for found in objects]
    points = np.concatenate([found.points for found in objects])[:, :2]
    how_far = distances(points + corners.repeat(sizes, axis=0), grid)
    nearest = objects[int(np.cumsum(sizes).searchsorted(how_far.argmin(), "right"))]
    return nearest if how_far.min() <= reach or nearest.envelope.contains(*cell) else None
