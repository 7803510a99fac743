"""A scene is a plan, which can be played any number of times, always alike.

Scenes are planned for a stage with the area of a 1920 x 1080 screen, so their zooms suit a display of any size.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from engine.cells import Cells
from engine.pattern import Pattern
from game.screensaver.action_camera import ActionCamera
from game.view.camera import Camera

Item = TypeVar("Item")
_STAGE_AREA = 1920 * 1080
_SMALLEST_SCALE = 0.4  # a small preview shows less of the scene, because smaller cells would be dust


@dataclass(frozen=True)
class Scene:
    pattern: Pattern  # its name heads the caption
    note: str  # the caption's second line
    camera: ActionCamera | Callable[[float], Camera]  # or where it is at each second
    generations: Callable[[float], int]  # how many have passed at each second
    seconds: float
    cues: tuple[tuple[float, Cells], ...] = ()  # cells to add, and when, in order
    stirs: int = 0  # how often ships may fly in when it wanes
    least_activity: float = 0.0012  # the share of the screen that must change between two looks
    repeats: bool = False  # it is shown for its cycle, so that counts as activity


@dataclass(frozen=True)
class SceneOptions:
    """What a scene is planned from."""

    random: Random
    size: tuple[int, int]  # of the stage
    seconds: float


@dataclass(frozen=True)
class SceneKind(Generic[Item]):
    """One scene for each of its subjects, such as rules or library patterns."""

    plan: Callable[[SceneOptions, Item], Scene]
    subjects: Callable[[], list[Item]]
    per_round: int = 1  # how many of its scenes each round of the show has
    tried_first: bool = True  # played unseen, and passed over if it soon goes dull
    planned_late: bool = False  # planned at the last moment


def steady(speed: float, after: float = 0) -> Callable[[float], int]:
    """So many generations a second. The margin keeps rounding from making the beat uneven."""
    return lambda seconds: int(max(seconds - after, 0) * speed + 1e-6)


def scale_of(size: tuple[int, int]) -> float:
    """A screen's pixels to each of the stage's."""
    return max(math.sqrt(size[0] * size[1] / _STAGE_AREA), _SMALLEST_SCALE)


def stage_for(size: tuple[int, int]) -> tuple[int, int]:
    scale = scale_of(size)
    return max(round(size[0] / scale), 64), max(round(size[1] / scale), 64)
