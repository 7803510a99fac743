"""From single cells out to a whole breeder, while time speeds up."""

from engine.warming import Compiling
from engine.world import World
from game import library
from game.library import Entry
from game.recording.pull_back import PullBack
from game.screensaver.scene import Scene, SceneOptions
from game.screensaver.scenes.showpieces import note_on, pattern_of
from game.view.camera import MAX_ZOOM, Camera, ease

_OPENING_SHARE = 0.2


def giants() -> list[Entry]:
    return [entry for entry in library.entries() if entry.kind == "breeder" and entry.in_life]


def pull_back(options: SceneOptions, entry: Entry) -> Scene:
    pattern = pattern_of(entry)
    seconds = options.seconds
    world = World(pattern.cells, pattern.rule, compiling=Compiling.IF_REQUIRED)
    plan = PullBack.plan(world.snapshot(), options.size, seconds)

    def camera(now: float) -> Camera:
        """It begins closer than a film would, and soon leaves, before whatever it saw there has flown."""
        nearness = 1 - ease(now / seconds / _OPENING_SHARE)
        return plan.camera_at(now / seconds).zoomed((MAX_ZOOM / plan.close.zoom) ** nearness)

    return Scene(pattern, note_on(entry), camera, lambda now: plan.generation_at(now / seconds), seconds)
