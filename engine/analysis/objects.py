"""Take a pattern apart into objects that leave each other alone."""

import functools
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.analysis.cycles import Cycle, Hull, cycle_of
from engine.analysis.tracer import BOTTOM, LEFT, RIGHT, TOP
from engine.analysis.trials import Trial, run_trial, to_cells, to_points
from engine.cells import Cells, Words
from engine.rect import Rect
from engine.rules import PLANE, Rule, Topology

_SPARK_REACH = 6  # cells
_MOST_SPARKS = 2000  # with more the pattern is chaos, and they are not worth the time
_LONGEST_SPLIT = 30  # the period of an object that is still tried in pieces
_LARGEST_REMEMBERED = 200  # cells: ash is the same few small shapes over and over


class Object(NamedTuple):
    """Cells that belong together. At a torus's seam they stay in one piece, and so reach beyond the grid."""

    x: int
    y: int
    points: Words  # from (x, y), as are the coordinates of `cycle`
    cycle: Cycle | None  # None unless it repeats

    @property
    def cells(self) -> Cells:
        return to_cells(self.points).moved(self.x, self.y)

    @property
    def bounds(self) -> Rect:
        left, top, _ = self.points.min(axis=0).tolist()
        right, bottom, _ = self.points.max(axis=0).tolist()
        return Rect.between(left, top, right + 1, bottom + 1).moved(self.x, self.y)

    @property
    def envelope(self) -> Rect:
        return self.cycle.envelope.moved(self.x, self.y) if self.cycle else self.bounds

    @property
    def hull(self) -> Hull:
        """From (x, y)."""
        if self.cycle:
            return self.cycle.hull
        box = self.bounds.moved(-self.x, -self.y)
        return Hull(box.x, box.y, box.right, box.bottom)

    @property
    def moves(self) -> bool:
        return self.cycle is not None and self.cycle.repeat.moves

    def moved(self, dx: int, dy: int) -> "Object":
        return Object(self.x + dx, self.y + dy, self.points, self.cycle)


class Separation(NamedTuple):
    objects: list[Object]
    window: int  # the generations for which they were seen to leave each other alone


def separate(
    cells: Cells, rule: Rule, generation: int, window: int, pause: Callable[[], None] = lambda: None
) -> Separation:
    """Group the cells that come to touch within `window` generations, and find each group's cycle of up to that long.

    Its time grows with the cells times the generations. It calls `pause` between its small steps.
    """
    if not cells:
        return Separation([], window)
    grid = rule.topology
    origin_x, origin_y = nearby_origin(cells, grid)
    points = to_points(cells.moved(-origin_x, -origin_y))
    parity = generation % 2 if rule.alternates else 0
    trial = run_trial(points, rule, parity, window)
    window = trial.generations

    # Sort the cells, so that each group is one run of them.
    groups = _with_sparks_returned(points, trial, grid, pause)
    order = np.argsort(groups, kind="stable")
    points = points[order]
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    ends = np.append(starts[1:], len(points))

    # A group's shape is its cells, counted from its own corner.
    corners = np.minimum.reduceat(points[:, :2], starts)
    far_corners = np.maximum.reduceat(points[:, :2], starts)
    shapes = points.copy()
    shapes[:, :2] -= corners.repeat(ends - starts, axis=0)

    # Light cannot reach an edge from an inland group within the window, so it is as it would be on the plane.
    sizes = np.array([grid.width, grid.height])
    reach = np.maximum(-corners, far_corners) + window + 2
    inland = ((sizes == 0) | (reach < sizes // 2)).all(axis=1)

    plane = rule.on(PLANE)
    by_shape: dict[bytes, Object] = {}
    objects = []
    runs = map(slice, starts.tolist(), ends.tolist())
    for run, (x, y), is_inland in zip(runs, corners.tolist(), inland.tolist(), strict=True):
        if is_inland:
            key = shapes[run].tobytes()
            if key not in by_shape:
                by_shape[key] = _examine(shapes[run], plane, plane, parity, window)
            objects.append(by_shape[key].moved(origin_x + x, origin_y + y))
        else:
            objects.append(_examine(points[run], rule, plane, parity, window).moved(origin_x, origin_y))
        pause()
    return Separation(objects, window)


def nearby_origin(cells: Cells, grid: Topology) -> tuple[int, int]:
    """A place to count from, so that coordinates fit 64 bits: the cells' corner, except along a bounded axis."""
    return 0 if grid.width else cells.x, 0 if grid.height else cells.y


def distances(gaps: Words, grid: Topology) -> NDArray[np.float64]:
    """The length of each row of (across, down), the shortest way round a torus."""
    return np.hypot(*grid.wrap(gaps[:, 0], gaps[:, 1]))


def _with_sparks_returned(points: Words, trial: Trial, grid: Topology, pause: Callable[[], None]) -> Words:
    """A spark fades without touching anything again, so it is joined to the nearest cell of something that lasts."""
    lasts = np.isin(trial.groups, trial.heirs)
    sparks = np.flatnonzero(~lasts)
    if len(sparks) > _MOST_SPARKS:
        return trial.groups
    hosts = np.flatnonzero(lasts)
    host_rows = points[lasts, 1]  # in order, as the cells are
    new_groups = np.arange(len(points))
    for spark in sparks.tolist():
        y = int(points[spark, 1])
        first, last = host_rows.searchsorted([y - _SPARK_REACH, y + _SPARK_REACH + 1])
        at_seam = grid.wraps and grid.height and abs(y) + _SPARK_REACH >= grid.height // 2
        nearby = hosts if at_seam else hosts[first:last]
        how_far = distances(points[nearby] - points[spark], grid)
        if len(nearby) and how_far.min() <= _SPARK_REACH:
            new_groups[trial.groups[spark]] = trial.groups[nearby[how_far.argmin()]]
        pause()
    return new_groups[trial.groups]


def pieces(whole: Object) -> list[Object]:
    """A settled object's parts that lie side by side and need no help, such as the four blinkers of a traffic light."""
    if whole.cycle is None or whole.moves or whole.cycle.rule.topology.bounded:
        return [whole]
    return [piece.moved(whole.x, whole.y) for piece in _pieces(whole.cycle)]


@functools.lru_cache(4096)
def _pieces(cycle: Cycle) -> list[Object]:
    whole = [Object(0, 0, cycle.points, cycle)]
    if len(cycle.points) > _LARGEST_REMEMBERED or cycle.period > _LONGEST_SPLIT:
        return whole
    phases = [cycle.points_at(phase) for phase in range(cycle.period)]
    islands = _islands((x, y) for phase in phases for x, y, _ in phase.tolist())
    groups = [cycle.points[[(x, y) in island for x, y, _ in cycle.points.tolist()]] for island in islands]
    parts = [_examine(group, cycle.rule, cycle.rule, cycle.parity, cycle.period) for group in groups if len(group)]
    for generation in range(1, cycle.period + 1):
        alone = [to_cells(part.cycle.points_at(generation)).moved(part.x, part.y) for part in parts if part.cycle]
        if Cells.union(alone) != to_cells(phases[generation % cycle.period]):
            return whole
    return parts


def _islands(places: Iterable[tuple[int, int]]) -> list[set[tuple[int, int]]]:
    unvisited = set(places)
    islands = []
    while unvisited:
        island = [unvisited.pop()]
        for x, y in island:
            touching = unvisited & {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            unvisited -= touching
            island.extend(touching)
        islands.append(set(island))
    return islands


def _examine(points: Words, rule: Rule, plane: Rule, parity: int, longest: int) -> Object:
    """Most objects behave as they would on the plane. Only those that feel an edge or themselves need the grid."""
    grid = rule.topology
    joined = _in_one_piece(points, grid)
    x, y, _ = joined.min(axis=0).tolist()
    shape = joined - (x, y, 0)
    if len(shape) <= _LARGEST_REMEMBERED:
        cycle = _remembered_cycle(shape.tobytes(), plane, parity, longest)
    else:
        cycle = cycle_of(shape, plane, parity, longest)
    found = Object(x, y, shape, cycle)
    if not grid.bounded or _has_room(found, rule):
        return found
    on_grid = cycle_of(points, rule, parity, longest)
    return Object(0, 0, points, on_grid) if on_grid else Object(x, y, shape, None)


@functools.lru_cache(8192)
def _remembered_cycle(shape: bytes, rule: Rule, parity: int, longest: int) -> Cycle | None:
    return cycle_of(np.frombuffer(shape, np.int64).reshape(-1, 3), rule, parity, longest)


def _has_room(found: Object, rule: Rule) -> bool:
    """Whether its cycle on the plane is also its cycle on this grid, at least until a ship reaches a wall."""
    grid = rule.topology
    if found.cycle is None:
        return False
    if not grid.wraps:
        return grid.clip(found.envelope) == found.envelope
    log = found.cycle.log
    widest = int((log[:, RIGHT] - log[:, LEFT]).max())
    tallest = int((log[:, BOTTOM] - log[:, TOP]).max())
    return (not grid.width or widest + 2 <= grid.width) and (not grid.height or tallest + 2 <= grid.height)


def on_the_plane(cells: Cells, grid: Topology) -> Cells:
    """A shape that may lie across a torus's seam, in one piece. It does not keep its place."""
    if not (grid.wraps and cells):
        return cells
    x, y = nearby_origin(cells, grid)
    return to_cells(_in_one_piece(to_points(cells.moved(-x, -y)), grid))


def _in_one_piece(points: Words, grid: Topology) -> Words:
    """Cells on a torus, cut open at their widest gap instead of at the seam."""
    joined = points
    for axis, size in enumerate((grid.width, grid.height) if grid.wraps else ()):
        if size and np.ptp(points[:, axis]) >= size // 2:
            used = np.unique(points[:, axis])
            first = used[np.diff(used, prepend=used[-1] - size).argmax()]
            joined = joined.copy()
            joined[points[:, axis] < first, axis] += size
    return joined[np.lexsort(joined.T[:2])] if joined is not points else points
