"""Random cells under the best-looking rules: wide fields to roam over, and symmetric seeds that bloom."""

from engine.cells import Cells
from engine.pattern import Pattern
from engine.rules import parse_rule
from game.library.soups import SoupRecipe, round_soup, soup_recipes, symmetric_soup
from game.screensaver.action_camera import ActionCamera
from game.screensaver.scene import Scene, SceneOptions, steady
from game.view.camera import Camera

_MIRRORED_SHARE = 0.85  # of mandalas are kaleidoscopes, and the rest are pinwheels


def soups() -> list[SoupRecipe]:
    return list(soup_recipes("round").values())


def mandalas() -> list[SoupRecipe]:
    return list(soup_recipes("symmetric").values())


def soup(options: SceneOptions, recipe: SoupRecipe) -> Scene:
    opening = Camera(options.size, zoom=recipe.widest_zoom * options.random.uniform(1.3, 2.2))
    camera = ActionCamera(opening, far=recipe.widest_zoom, near=16)
    cells = round_soup(recipe, options.random.getrandbits(64))
    return _scene(options, recipe, cells, camera, "A random soup", stirs=3)


def mandala(options: SceneOptions, recipe: SoupRecipe) -> Scene:
    """Every rule treats all directions alike, so a symmetric soup stays symmetric for ever."""
    seed = options.random.getrandbits(64)
    cells = symmetric_soup(recipe, seed, mirrored=options.random.random() < _MIRRORED_SHARE)
    opening = Camera(options.size, zoom=min(min(options.size) / (2.2 * recipe.radius), 22))
    camera = ActionCamera(opening, far=recipe.widest_zoom, near=22, centred=True)
    return _scene(options, recipe, cells, camera, "A symmetric soup", stirs=0)


def _scene(
    options: SceneOptions, recipe: SoupRecipe, cells: Cells, camera: ActionCamera, what: str, stirs: int
) -> Scene:
    pattern = Pattern(cells, parse_rule(recipe.rule_name), name=recipe.rule_name)
    note = f"{what} under the rule {pattern.rule}"
    return Scene(pattern, note, camera, steady(recipe.speed), options.seconds, stirs=stirs, least_activity=0.009)
