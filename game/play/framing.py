"""How the window first shows a pattern from the library: at its pace, with room for what it is about to do."""

import math
from fractions import Fraction

from game.library import Entry
from game.play.game import Game
from game.view.camera import Camera

_GROWING = ("puffer", "rake", "breeder", "spacefiller")


class _Escort:
    """Keeps a lone ship in the middle, until the world is edited."""

    def __init__(self, game: Game) -> None:
        self._game, self._timeline = game, game.history.timeline

    def __call__(self, camera: Camera) -> Camera | None:
        box = self._game.world.bounds
        if box is None or self._game.dragging or self._game.history.timeline is not self._timeline:
            return None
        return camera.at(box.x + Fraction(box.width, 2), box.y + Fraction(box.height, 2))


def tracking_of(game: Game) -> str:
    """How the camera keeps up with the whole pattern, as a word to save."""
    return "fit" if game.viewpoint.keeps_fitting else "escort" if isinstance(game.viewpoint.follow, _Escort) else ""


def track(game: Game, tracking: str) -> None:
    game.viewpoint.keeps_fitting = tracking == "fit"
    game.viewpoint.follow = _Escort(game) if tracking == "escort" else None


def frame_entry(game: Game, entry: Entry) -> None:
    """Any pan by hand takes the camera back."""
    viewpoint, bounds = game.viewpoint, game.world.bounds
    game.pace.set_speed(entry.speed)
    if bounds is None:
        return

    if entry.lifespan and entry.kind == "methuselah":  # chaos spreads about as the square root of time
        bounds = bounds.grown(round(1.5 * math.sqrt(entry.lifespan)))
    elif entry.kind == "gun":
        bounds = bounds.grown(max(bounds.width, bounds.height) // 3)
    viewpoint.jump_to(viewpoint.fitting(bounds))
    stretches = entry.kind == "wick" and entry.velocity
    if entry.kind in _GROWING or stretches or not (entry.in_life or entry.period):
        viewpoint.keeps_fitting = True
    elif entry.velocity:
        viewpoint.follow = _Escort(game)
