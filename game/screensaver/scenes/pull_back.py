"""From single cells out to a whole breeder, while time speeds up."""

from engine.world import World
from game import library
from game.library import Entry
from game.recording.pull_back import PullBack
from game.screensaver.scene import Brief, Scene
from game.screensaver.scenes.showpieces import note_on, pattern_of

_OPENING_ZOOM = 128


def giants() -> list[Entry]:
    return [entry for entry in library.entries() if entry.kind == "breeder"]


def pull_back(brief: Brief, entry: Entry) -> Scene:
    pattern, seconds = pattern_of(entry), brief.seconds
    plan = PullBack.plan(World(pattern.cells, pattern.rule).snapshot(), brief.size, seconds, cell=_OPENING_ZOOM)
    return Scene(
        pattern,
        note_on(entry),
        lambda now: plan.camera_at(now / seconds),
        lambda now: plan.generation_at(now / seconds),
        seconds,
    )
