"""A little soup to show off each featured rule."""

import functools

from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules import Topology, parse_rule
from game.features.common.thumbnails import Subject
from game.library.soups import soup_recipes, tile_soup

_FRAME = Rect(-17, -12, 35, 25)  # the thumbnail shows a margin beyond it
_GRID = Topology(45, 33, wraps=True)


@functools.cache
def sample_of(name: str) -> Subject:
    recipe = soup_recipes("tile")[name]
    return Subject(name, lambda: Pattern(tile_soup(recipe), parse_rule(name).on(_GRID)), recipe.speed, frame=_FRAME)
