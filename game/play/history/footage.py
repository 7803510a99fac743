"""What was on screen in the last few seconds, as places on timelines: a few numbers a frame, and no pictures."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from game.play.history.history import History
from game.play.history.timeline import Timeline
from game.view.camera import Camera
from game.view.painter import Ghost

SECONDS = 10.0
_LARGEST_GHOST = 32_000  # bytes: a stroke is logged afresh in every frame, and a huge one would fill memory


class LoggedFrame(NamedTuple):
    seconds: float
    timeline: Timeline
    generation: int
    camera: Camera
    ghosts: tuple[Ghost, ...]  # strokes and stamps still under the hand


class Footage:
    """Its clock stops while nothing changes, so a pause to think, or to open a menu, does not use up the seconds."""

    def __init__(self, seconds: float = SECONDS) -> None:
        self.seconds = seconds
        self.frames: deque[LoggedFrame] = deque()
        self._clock = self._still = 0.0

    @property
    def length(self) -> float:
        """In seconds."""
        return self.frames[-1].seconds - self.frames[0].seconds

    def log(
        self, elapsed: float, history: History, camera: Camera, playing: bool, ghosts: Sequence[Ghost] = ()
    ) -> None:
        small_ghosts = tuple(ghost for ghost in ghosts if ghost[0].nbytes <= _LARGEST_GHOST)
        frame = LoggedFrame(self._clock, history.timeline, history.world.generation, camera, small_ghosts)
        still = not playing and bool(self.frames) and self.frames[-1] == frame
        self._still = self._still + elapsed if still else 0.0
        if self._still > 0.5:
            return
        self._clock += elapsed
        self.frames.append(frame._replace(seconds=self._clock))
        while self.frames[0].seconds < self._clock - self.seconds:
            self.frames.popleft()
