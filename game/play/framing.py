"""How the window first shows a pattern from the library: at its pace, with room for what it is about to do."""

import math
from fractions import Fraction

from game.library import Entry
from game.play.game import Game
from game.view.camera import Camera

_GROWING = ("puffer", "rake", "breeder", "spacefiller")


def frame_entry(game: Game, entry: Entry) -> None:
    """Any pan by hand takes the camera back."""
    viewpoint, bounds, timeline = game.viewpoint, game.world.bounds, game.history.timeline
    game.pace.set_speed(entry.speed)
    if bounds is None:
        return

    def ride(camera: Camera) -> Camera | None:
        box = game.world.bounds
        if box is None or game.dragging or game.history.timeline is not timeline:
            return None
        return camera.at(box.x + Fraction(box.width, 2), box.y + Fraction(box.height, 2))

    if entry.lifespan and entry.kind == "methuselah":  # chaos spreads about as the square root of time
        bounds = bounds.grown(round(1.5 * math.sqrt(entry.lifespan)))
    elif entry.kind == "gun":
        bounds = bounds.grown(max(bounds.width, bounds.height) // 3)
    viewpoint.jump_to(viewpoint.fitting(bounds))
    stretches = entry.kind == "wick" and entry.velocity
    if entry.kind in _GROWING or stretches or (entry.kind == "other rule" and not entry.period):
        viewpoint.keeps_fitting = True
    elif entry.velocity:
        viewpoint.follow = ride
