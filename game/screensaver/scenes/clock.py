"""The time of day, written in cells, which then come alive."""

import time

from engine.cells import EMPTY
from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules import parse_rule
from game.library.lettering import written
from game.screensaver.action_camera import ActionCamera
from game.screensaver.scene import Scene, SceneOptions, steady
from game.view.camera import Camera

_WRITING_BEGINS_AT = 0.3  # seconds into the scene
_WRITING_SECONDS = 3.2
_COMES_ALIVE_AT = 4.8


def rules() -> list[str]:
    return ["Life", "DryLife", "Bloomerang", "Bombers", "Prairie on Fire"]


def clock(options: SceneOptions, rule: str) -> Scene:
    digits = written(time.strftime("%H:%M"), 60).centred()
    box = digits.bounds
    assert box
    strokes = (Rect(box.x + column, box.y, 1, box.height) for column in range(box.width))
    cues = tuple(
        (_WRITING_BEGINS_AT + _WRITING_SECONDS * number / box.width, digits.clipped(stroke))
        for number, stroke in enumerate(strokes)
    )
    opening = Camera.fitting(box, options.size, 0.16)
    camera = ActionCamera(opening, opening.zoom * 0.55, opening.zoom * 1.4)
    seconds = max(options.seconds * 0.7, 10)
    pattern = Pattern(EMPTY, parse_rule(rule))
    return Scene(pattern, "", camera, steady(10, after=_COMES_ALIVE_AT), seconds, cues, stirs=2, least_activity=0.003)
