"""A little soup to show off each named rule. It is mirrored both ways, which makes even chaos look composed."""

import functools

import numpy as np

from engine.cells import Cells
from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules import NAMED_RULES, Rule, Topology, parse_rule
from engine.world import World
from game.features.common.thumbnails import Subject

_FRAME = Rect(-17, -12, 35, 25)  # the thumbnail shows a margin beyond it
_GRID = Topology(45, 33, wraps=True)
_RADII, _SEEDS = (3, 6, 10, 15), 5
_LOOKS, _BETWEEN_LOOKS = 4, 24
_BEST_POPULATION = 180


@functools.cache
def sample_of(name: str) -> Subject:
    return Subject(name, functools.partial(_liveliest, parse_rule(NAMED_RULES[name]).on(_GRID)), 12, frame=_FRAME)


@functools.cache
def _liveliest(rule: Rule) -> Pattern:
    """Of a few soups, the one that keeps nearest to a good number of cells: neither dying out nor a blur."""
    soups = [_mirrored_soup(radius, seed) for radius in _RADII for seed in range(_SEEDS)]
    return Pattern(min(soups, key=lambda cells: _dullness(cells, rule)), rule)


def _mirrored_soup(radius: int, seed: int) -> Cells:
    quarter = np.random.default_rng(seed).random((radius + 1, radius + 1)) < 0.5
    quarter &= np.hypot(*np.indices(quarter.shape)) <= radius + 0.5
    return Cells.from_array(np.pad(quarter, ((radius, 0), (radius, 0)), mode="reflect"), -radius, -radius)


def _dullness(cells: Cells, rule: Rule) -> float:
    world, dullness = World(cells, rule, engine="chunks"), 0.0
    for _ in range(_LOOKS):
        before = world.raster(_FRAME)
        world.step(_BETWEEN_LOOKS)
        after = world.raster(_FRAME)
        dullness += abs(np.log((np.count_nonzero(after) + 1) / _BEST_POPULATION)) + 2 * np.array_equal(before, after)
    return dullness
