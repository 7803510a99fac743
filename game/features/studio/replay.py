"""Footage as a film: the world is worked out again from its history, and seen along the camera's logged path."""

import bisect
from collections.abc import Callable, Sequence

from engine.world import World
from game.play.history.footage import LoggedFrame
from game.play.history.playhead import Playhead
from game.recording.film import Film, Shot, WorldAtFrame, run_to
from game.recording.request import crisp
from game.recording.timing import FPS
from game.view.camera import Camera

_LARGEST_SIZE = (800, 600)
_LEAD = 64  # generations before the first shot that are watched for their trails


def film_of_footage(frames: Sequence[LoggedFrame]) -> Film:
    """Safe to play on any thread, given a copy of the frames."""
    first = frames[0]
    size = shrunk(frames[-1].camera, _LARGEST_SIZE).size

    def logged(number: int) -> LoggedFrame:
        if number < 0:
            return first._replace(generation=first.generation + number)
        return frames[bisect.bisect_right(frames, first.seconds + number / FPS, key=lambda each: each.seconds) - 1]

    def shot(number: int) -> Shot:
        seen = logged(number)
        return Shot(seen.generation, crisp(shrunk(seen.camera, size).resized(size)), seen.ghosts)

    def start_playback(check: Callable[[], None]) -> WorldAtFrame:
        playhead = Playhead.before(first.timeline, first.timeline.start)

        def world_in(number: int) -> World:
            seen = logged(number)
            playhead.cue(seen.timeline, seen.generation)
            return run_to(playhead, seen.generation, lambda _: check()).world

        return world_in

    lead = min(_LEAD, first.generation - first.timeline.start)
    return Film(shot, start_playback, int((frames[-1].seconds - first.seconds) * FPS) + 1, FPS, lead)


def shrunk(camera: Camera, room: tuple[int, int]) -> Camera:
    """The same view in a picture that fits the room."""
    width, height = camera.size
    scale = min(room[0] / width, room[1] / height, 1)
    return camera.zoomed(scale).resized((max(round(width * scale), 1), max(round(height * scale), 1)))
