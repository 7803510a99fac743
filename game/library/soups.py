"""Soups that show a rule at its best: their recipes, from `assets/rules/soups.toml`, and how they are made."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.cells import Cells
from engine.rules.names import read_catalogue

_RIM = 6  # a round soup thins out over the last sixth of its radius


class SoupRecipe(NamedTuple):
    rule_name: str  # as `--rule` takes it
    radius: int  # in cells
    density: float = 0.5
    speed: float = 12  # generations a second
    widest_zoom: float = 1  # pixels a cell, for a camera that follows it
    seed: int = 0  # for a soup that must always be the same


def soup_recipes(table: Literal["round", "symmetric", "tile"]) -> dict[str, SoupRecipe]:
    """By the rule's name, in the catalogue's order."""
    return {name: SoupRecipe(name, **fields) for name, fields in read_catalogue("soups.toml")[table].items()}


def round_soup(recipe: SoupRecipe, seed: int) -> Cells:
    return _about_origin(_disc(recipe, seed))


def symmetric_soup(recipe: SoupRecipe, seed: int, mirrored: bool) -> Cells:
    """A round soup that looks the same after a quarter turn and, if it is `mirrored`, in a mirror too."""
    quarter = _disc(recipe, seed)[: recipe.radius, : recipe.radius]
    if mirrored:
        quarter = np.triu(quarter) | np.triu(quarter).T
    top = [quarter, np.rot90(quarter, -1)]
    bottom = [np.rot90(quarter), np.rot90(quarter, 2)]
    return _about_origin(np.block([top, bottom]))


def tile_soup(recipe: SoupRecipe) -> Cells:
    """Too small for a thin rim. It is mirrored both ways about its middle cell, so that even chaos looks composed."""
    radius = recipe.radius
    quarter = np.random.default_rng(recipe.seed).random((radius + 1, radius + 1)) < recipe.density
    quarter &= np.hypot(*np.indices(quarter.shape)) <= radius + 0.5
    return _about_origin(np.pad(quarter, (radius, 0), mode="reflect"))


def _disc(recipe: SoupRecipe, seed: int) -> NDArray[np.bool_]:
    """Thinner at the rim, so that it has no hard edge."""
    offsets = (np.arange(2 * recipe.radius) + 0.5) / recipe.radius - 1
    depth = 1 - np.hypot(offsets[:, None], offsets)
    chance = recipe.density * np.clip(depth * _RIM, 0, 1)
    return np.random.default_rng(seed).random(chance.shape) < chance


def _about_origin(square: NDArray[np.bool_]) -> Cells:
    corner = -(len(square) // 2)
    return Cells.from_array(square, corner, corner)
