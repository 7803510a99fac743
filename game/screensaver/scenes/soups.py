"""Random cells under the best-looking rules: wide fields to roam over, and symmetric seeds that bloom."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.cells import Cells
from engine.pattern import Pattern
from engine.rules import parse_rule
from game.screensaver.action_camera import ActionCamera
from game.screensaver.scene import Scene, SceneOptions, steady
from game.view.camera import Camera


class Recipe(NamedTuple):
    name: str
    rule: str
    radius: int  # of the soup, in cells
    density: float
    speed: float  # generations a second. These divide 30, so that the beat is even at the default frame rate
    far: float  # the widest zoom


# The Generations rules and their names are from Mirek Wójtowicz's collection for MCell.
def fields() -> list[Recipe]:
    return [
        Recipe("Life", "B3/S23", 130, 0.3, 15, 7),
        Recipe("HighLife", "B36/S23", 130, 0.3, 15, 7),
        Recipe("DryLife", "B37/S23", 90, 0.3, 15, 6),
        Recipe("Day & Night", "B3678/S34678", 170, 0.47, 15, 5),
        Recipe("Brian's Brain", "/2/3", 130, 0.15, 15, 6),
        Recipe("Star Wars", "345/2/4", 110, 0.3, 15, 6),
        Recipe("Prairie on Fire", "345/34/6", 70, 0.4, 15, 5),
        Recipe("Bombers", "345/24/25", 90, 0.3, 15, 5),
        Recipe("Worms", "3467/25/6", 120, 0.2, 15, 6),
        Recipe("Faders", "2/2/25", 120, 0.04, 15, 5),
        Recipe("Bloomerang", "234/34678/24", 90, 0.4, 15, 5),
        Recipe("tlife", "B3/S2-i34q", 150, 0.35, 10, 7),
    ]


def blooms() -> list[Recipe]:
    return [
        Recipe("Life", "B3/S23", 55, 0.35, 15, 6),
        Recipe("Pedestrian Life", "B38/S23", 55, 0.35, 15, 6),
        Recipe("Brian's Brain", "/2/3", 120, 0.15, 15, 5),
        Recipe("Star Wars", "345/2/4", 60, 0.35, 15, 5),
        Recipe("Fireworks", "2/13/21", 8, 0.3, 10, 4),
        Recipe("Bloomerang", "234/34678/24", 20, 0.45, 15, 4),
        Recipe("Xtasy", "1456/2356/16", 30, 0.12, 10, 5),
        Recipe("Bombers", "345/24/25", 45, 0.4, 15, 4),
        Recipe("Prairie on Fire", "345/34/6", 24, 0.4, 15, 4),
        Recipe("Ebb and Flow", "012478/36/18", 26, 0.4, 15, 4),
        Recipe("Soft Freeze", "13458/38/6", 20, 0.4, 15, 4),
        Recipe("Living on the Edge", "345/3/6", 26, 0.4, 15, 4),
        Recipe("Faders", "2/2/25", 40, 0.08, 15, 4),
        Recipe("BelZhab", "23/23/8", 16, 0.2, 10, 6),
        Recipe("Day & Night", "B3678/S34678", 70, 0.5, 15, 5),
    ]


def soup(options: SceneOptions, recipe: Recipe) -> Scene:
    opening = Camera(options.size, zoom=recipe.far * options.random.uniform(1.3, 2.2))
    camera = ActionCamera(opening, recipe.far, 16)
    return _scene(options, recipe, _disc(options, recipe), camera, "A random soup")


def mandala(options: SceneOptions, recipe: Recipe) -> Scene:
    """Every rule treats all directions alike, so a symmetric soup stays symmetric for ever."""
    disc = _disc(options, recipe)
    quarter = disc[: recipe.radius, : recipe.radius]
    if options.random.random() < 0.85:  # a kaleidoscope
        quarter = np.triu(quarter) | np.triu(quarter).T
    disc = np.block([[quarter, np.rot90(quarter, -1)], [np.rot90(quarter), np.rot90(quarter, 2)]])
    opening = Camera(options.size, zoom=min(min(options.size) / (2.2 * recipe.radius), 22))
    return _scene(options, recipe, disc, ActionCamera(opening, recipe.far, 22, centred=True), "A symmetric soup")


def _disc(options: SceneOptions, recipe: Recipe) -> NDArray[np.bool_]:
    """Round, and thinner at the rim, so that it has no hard edge."""
    offsets = (np.arange(2 * recipe.radius) + 0.5) / recipe.radius - 1
    chance = recipe.density * np.clip((1 - np.hypot(offsets[:, None], offsets)) * 6, 0, 1)
    return np.random.default_rng(options.random.getrandbits(64)).random(chance.shape) < chance


def _scene(options: SceneOptions, recipe: Recipe, cells: NDArray[np.bool_], camera: ActionCamera, note: str) -> Scene:
    pattern = Pattern(
        Cells.from_array(cells, -recipe.radius, -recipe.radius), parse_rule(recipe.rule), name=recipe.name
    )
    note = f"{note} under the rule {pattern.rule}"
    return Scene(
        pattern, note, camera, steady(recipe.speed), options.seconds, stirs=0 if camera.centred else 3, dull=0.009
    )
