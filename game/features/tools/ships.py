"""The spaceships that fly under a rule, for the slingshot. Each is proved by running it."""

import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.formats import load_pattern
from engine.rect import Rect
from engine.rules import PLANE, Rule, parse_rule
from engine.world import World
from game import library
from game.features.tools.turns import orientations
from game.library.sources import soup

_CLASSICS = ("glider", "lightweight spaceship", "middleweight spaceship", "heavyweight spaceship")
_MOST = 6
_LONGEST_PERIOD, _SOUPS = 48, 64
_SEED_PERIOD = 24  # which most short periods divide
_BEDS, _PLOTS, _PLOT = 12, 48, 48  # beds of so many plots a side, of so many cells a side


@dataclass(frozen=True, eq=False)
class Ship:
    name: str
    phases: tuple[Cells, Cells]  # to launch at even and at odd generations, which differ under B0
    heading: tuple[int, int]  # the cells moved in one period


def fleet(rule: Rule) -> list[list[Ship]]:
    """Each kind of ship in every direction that it flies: the library's, or else whatever flies out of random cells."""
    rule = rule.on(PLANE)
    kinds = list(itertools.islice(_proved(_from_library(rule), rule, _LONGEST_PERIOD), _MOST))
    found = itertools.chain(_from_seeds(rule), _from_soups(rule))
    return kinds or list(itertools.islice(_proved(found, rule, _SEED_PERIOD), 2))


def _proved(candidates: Iterator[tuple[str, Cells]], rule: Rule, longest: int) -> Iterator[list[Ship]]:
    tried: set[bytes] = set()
    for name, cells in candidates:
        if cells and cells.shape not in tried and _fly(name, cells, rule, longest):
            ships = (_fly(name, variant, rule, longest) for variant in orientations(cells, rule))
            kind = [ship for ship in ships if ship]
            tried.update(phase.shape for ship in kind for phase in ship.phases)
            yield kind
        tried.add(cells.shape)


def _fly(name: str, cells: Cells, rule: Rule, longest: int) -> Ship | None:
    world, stride = World(cells, rule, engine="chunks"), 2 if rule.alternates else 1
    world.step()
    second = world.extract() if rule.alternates else cells
    for generation in range(stride, longest + 1, stride):
        world.advance(generation)
        if not 0 < world.population < 4 * cells.population + 40:
            break
        if world.population == cells.population and (later := world.extract()).shape == cells.shape:
            return Ship(name, (cells, second), (later.x - cells.x, later.y - cells.y)) if later != cells else None
    return None


def _from_library(rule: Rule) -> Iterator[tuple[str, Cells]]:
    natives = [each for each in library.entries() if each.kind == "spaceship"]
    for entry in [*map(library.lookup, _CLASSICS), *(each for each in natives if parse_rule(each.rule) == rule)]:
        with contextlib.suppress(GlowlifeError):
            cells = load_pattern(entry.path).cells
            if isinstance(cells, Cells) and cells.population < 200:
                yield entry.name, cells


def _from_seeds(rule: Rule) -> Iterator[tuple[str, Cells]]:
    """Sow thousands of tiny seeds in one world, a plot each, and try those that keep their size but not their place."""
    random, area = np.random.default_rng(0), Rect(0, 0, _PLOTS * _PLOT, _PLOTS * _PLOT)
    for bed in range(_BEDS):
        side = 4 + bed % 3
        row, y, column, x = np.nonzero(random.random((_PLOTS, side, _PLOTS, side)) < 1.7 / side)
        seeds = Cells.from_points(column * _PLOT + x, row * _PLOT + y, 1, _PLOT // 2, _PLOT // 2)
        world, looks = World(seeds, rule, engine="chunks"), []
        for generations in (8, _SEED_PERIOD):
            world.step(generations)
            looks.append(world.raster(area).reshape(_PLOTS, _PLOT, _PLOTS, _PLOT).swapaxes(1, 2))
        early, late = (np.count_nonzero(look, axis=(2, 3)) for look in looks)
        for plot in looks[0][(early == late) & (looks[0] != looks[1]).any(axis=(2, 3))][:_SOUPS]:
            yield "Ship", Cells.from_array(plot)


def _from_soups(rule: Rule) -> Iterator[tuple[str, Cells]]:
    """Ships outrun the rest, so try the few cells at each edge and corner of a soup that has spread."""
    for seed in range(_SOUPS):
        world = World(soup(12, 12, 0.35, seed), rule, engine="chunks")
        world.step(60)
        cells = world.extract()
        xs, ys, _ = cells.points()
        for across, down in itertools.product((-1, 0, 1), repeat=2) if cells else ():
            front = np.argmax(across * xs + down * ys)
            tip = Rect(cells.x + int(xs[front]), cells.y + int(ys[front]), 1, 1)
            for reach in (1, 2, 3, 5):
                yield "Ship", cells.clipped(tip.grown(reach))
