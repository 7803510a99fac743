"""What was on screen in the last few seconds, as places on timelines: a few numbers a frame, and no pictures."""

import bisect
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.world import World
from game.play.history.playhead import Playhead
from game.play.history.timeline import Timeline
from game.view.camera import Camera

SECONDS = 10.0


class Shot(NamedTuple):
    seconds: float
    timeline: Timeline
    generation: int
    camera: Camera


class Footage:
    """Its clock stops while nothing changes, so a pause to think, or to open a menu, does not use up the seconds."""

    def __init__(self) -> None:
        self.shots: deque[Shot] = deque()
        self._clock = self._still = 0.0

    def log(self, elapsed: float, timeline: Timeline, generation: int, camera: Camera, playing: bool) -> None:
        still = bool(self.shots) and not playing and self.shots[-1][1:] == (timeline, generation, camera)
        self._still = self._still + elapsed if still else 0.0
        if self._still > 0.5:
            return
        self._clock += elapsed
        self.shots.append(Shot(self._clock, timeline, generation, camera))
        while self.shots[0].seconds < self._clock - SECONDS:
            self.shots.popleft()


def replay(shots: Sequence[Shot], fps: float) -> Iterator[tuple[World, Camera]]:
    """Play shots again in a world of their own, a frame at a time. Safe on any thread, given a copy of the shots."""
    playhead = Playhead.on(shots[0].timeline, shots[0].generation)
    for frame in range(frame_count(shots, fps)):
        shot = shots[bisect.bisect_right(shots, shots[0].seconds + frame / fps, key=lambda shot: shot.seconds) - 1]
        playhead.cue(shot.timeline, shot.generation)
        playhead.advance(shot.generation)
        yield playhead.world, shot.camera


def frame_count(shots: Sequence[Shot], fps: float) -> int:
    return int((shots[-1].seconds - shots[0].seconds) * fps) + 1
