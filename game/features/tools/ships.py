"""The spaceships that fly under a rule, for the slingshot."""

import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.analysis.motion import observe_motion
from engine.analysis.periods import Repeat
from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.formats import load_pattern
from engine.rect import Rect
from engine.rules import PLANE, Rule, parse_rule
from engine.symmetries import headings, orientations
from engine.world import World, evolved
from game import library
from game.library.motion import repeat_of
from game.library.sources import soup

_CLASSICS = ("glider", "lightweight spaceship", "middleweight spaceship", "heavyweight spaceship")
_MOST = 6  # kinds of ship
_LARGEST = 200  # cells
_LONGEST_PERIOD = 48
_SOUPS = 64
_SEED_PERIOD = 24  # which most short periods divide
_BEDS = 12  # worlds that are sown with seeds
_PLOTS = 48  # along a side of a bed
_PLOT = 48  # cells a side


@dataclass(frozen=True, eq=False)
class Ship:
    name: str
    phases: tuple[Cells, Cells]  # to launch at even and at odd generations, which differ under B0
    heading: tuple[int, int]  # the cells moved in one period


class _Candidate(NamedTuple):
    name: str
    cells: Cells
    repeat: Repeat | None = None  # if the library knows how it flies in this rule


def fleet(rule: Rule) -> list[list[Ship]]:
    """Each kind of ship in every direction that it flies: the library's, or else whatever flies out of random cells."""
    rule = rule.on(PLANE)
    kinds = list(itertools.islice(_flying(_from_library(rule), rule, _LONGEST_PERIOD), _MOST))
    found = (_Candidate("Ship", cells) for cells in itertools.chain(_from_seeds(rule), _from_soups(rule)))
    return kinds or list(itertools.islice(_flying(found, rule, _SEED_PERIOD), 2))


def _flying(candidates: Iterator[_Candidate], rule: Rule, longest: int) -> Iterator[list[Ship]]:
    """Those that are ships, each in every orientation."""
    tried: set[bytes] = set()
    for name, cells, known in candidates:
        if not cells or cells.shape in tried:
            continue
        tried.add(cells.shape)
        repeat = known or _test_flight(cells, rule, longest)
        if repeat and repeat.moves and repeat.period <= longest:
            odd = evolved(cells, rule, 1) if rule.alternates else cells
            phases = zip(orientations(cells, rule), orientations(odd, rule), strict=True)
            kind = [Ship(name, *each) for each in zip(phases, headings(repeat.displacement, rule), strict=True)]
            tried.update(phase.shape for ship in kind for phase in ship.phases)
            yield kind


def _test_flight(cells: Cells, rule: Rule, longest: int) -> Repeat | None:
    world = World(cells, rule, engine="chunks")
    most_cells = 4 * cells.population + 40
    return observe_motion(world, lambda age: age < longest and world.population < most_cells).repeat


def _from_library(rule: Rule) -> Iterator[_Candidate]:
    natives = [each for each in library.entries() if each.kind == "spaceship" and parse_rule(each.rule) == rule]
    for entry in [*map(library.lookup, _CLASSICS), *natives]:
        with contextlib.suppress(GlowlifeError):
            cells = load_pattern(entry.path).cells
            if isinstance(cells, Cells) and cells.population < _LARGEST:
                yield _Candidate(entry.name, cells, repeat_of(entry) if entry in natives else None)


def _from_seeds(rule: Rule) -> Iterator[Cells]:
    """Sow thousands of tiny seeds in one world, a plot each, and try those that keep their size but not their place."""
    random = np.random.default_rng(0)
    area = Rect(0, 0, _PLOTS * _PLOT, _PLOTS * _PLOT)
    for bed in range(_BEDS):
        side = 4 + bed % 3
        row, y, column, x = np.nonzero(random.random((_PLOTS, side, _PLOTS, side)) < 1.7 / side)
        seeds = Cells.from_points(column * _PLOT + x, row * _PLOT + y, 1, _PLOT // 2, _PLOT // 2)
        world = World(seeds, rule, engine="chunks")
        looks = []
        for generations in (8, _SEED_PERIOD):
            world.step(generations)
            looks.append(world.raster(area).reshape(_PLOTS, _PLOT, _PLOTS, _PLOT).swapaxes(1, 2))
        early, late = (np.count_nonzero(look, axis=(2, 3)) for look in looks)
        for plot in looks[0][(early == late) & (looks[0] != looks[1]).any(axis=(2, 3))][:_SOUPS]:
            yield Cells.from_array(plot)


def _from_soups(rule: Rule) -> Iterator[Cells]:
    """Ships outrun the rest, so try the few cells at each edge and corner of a soup that has spread."""
    for seed in range(_SOUPS):
        cells = evolved(soup(12, 12, 0.35, seed), rule, 60)
        xs, ys, _ = cells.points()
        for across, down in itertools.product((-1, 0, 1), repeat=2) if cells else ():
            front = np.argmax(across * xs + down * ys)
            tip = Rect(cells.x + int(xs[front]), cells.y + int(ys[front]), 1, 1)
            for reach in (1, 2, 3, 5):
                yield cells.clipped(tip.grown(reach))
