"""Films of things that never repeat: the camera holds the action, and eases to a new view when that outgrows it."""

from collections.abc import Callable, Sequence

from engine.rect import Rect
from engine.world import Snapshot, World
from game.recording.film import Report, run_to
from game.recording.request import Request
from game.view.camera import Camera, ease

_WIDEST_MOVE = 2  # times the zoom
_MOVE_FRAMES = 24


def areas_at(
    opening: Snapshot, generations: Sequence[int], look: Callable[[World], Rect | None], report: Report
) -> list[Rect]:
    """An area at each of some generations. Where there is nothing to see, the one before stands."""
    world = World.at(opening)
    areas = [look(world) or world.bounds or Rect(0, 0, 1, 1)]
    for generation in generations:
        run_to(world, opening.generation + generation, report)
        areas.append(look(world) or areas[-1])
    return areas[1:]


def camera_path(frames: Sequence[int], areas: list[Rect], request: Request) -> Callable[[int], Camera]:
    """Cameras that show each area at its frame. They rest between moves, which keeps the picture sharp and small."""
    size = request.size_for(_around(areas))

    def holding(first: int, last_zoom: float) -> Camera:
        """A view of the areas from `first` on, as many as can share it."""
        least = request.cell or last_zoom / _WIDEST_MOVE
        stop = first + 2
        while stop < len(areas) and Camera.fitting(_around(areas[first : stop + 1]), size, 0, least).zoom >= least:
            stop += 1
        return request.camera_on(_around(areas[first:stop]), size)

    opening = camera = holding(0, request.camera_on(areas[0], size).zoom)
    moves = []
    for index in range(1, len(areas)):
        if camera.visible.grown(-1).overlap(areas[index]) != areas[index]:
            camera = holding(index - 1, camera.zoom)
            moves.append((max(frames[index - 1] - _MOVE_FRAMES * 2 // 3, 0), camera))
        elif frames[-1] - frames[index] > _MOVE_FRAMES:
            closer = request.camera_on(_around(areas[index:]), size)
            if closer.zoom > camera.zoom * _WIDEST_MOVE:  # the action has shrunk for good, as when gliders converge
                camera = closer
                moves.append((frames[index], camera))

    def camera_at(frame: int) -> Camera:
        camera = opening
        for start, target in moves:
            camera = camera.towards(target, ease((frame - start) / _MOVE_FRAMES))
        return camera

    return camera_at


def _around(areas: list[Rect]) -> Rect:
    return Rect.around(areas) or areas[0]
