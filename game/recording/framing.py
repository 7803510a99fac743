"""From a pattern to the film that suits it."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.analysis import Identity, identify
from engine.analysis.objects import on_the_plane
from engine.analysis.periods import Repeat
from engine.cells import MAX_SPAN
from engine.errors import GlowlifeError
from engine.rect import Rect
from engine.rules import PLANE
from engine.world import Snapshot, World
from game.recording.film import Film, Report, Shot, run_to, silently
from game.recording.loops import gun_camera, gun_film, lap_film, oscillator_film, spaceship_film
from game.recording.pull_back import PullBack
from game.recording.request import USUAL_SIZE, Request
from game.recording.story import areas_at, camera_path
from game.recording.timing import FPS, gathering_pace, steady_pace
from game.view.bulk import bulk_of
from game.view.camera import Camera
from game.view.edge import small_grid

_LEAD = 128  # generations before --start that are watched for their trails
_LOOKS = 32  # at the action, in planning a camera's path
_STORY_FRAMES = 200
_USUAL_STORY = 400  # generations, when the pattern has no ending
_SHORTEST_STORY = 100
_WIDEST_STORY = 500  # cells: an endless story stops here if it can, as cells under a pixel lose their colours
_SEED = 100  # cells: a pattern this small is followed to its end
_AFTERMATH = 50  # generations shown after the ending
_PULL_BACK_SECONDS = 8
_MOST_CELLS_TO_IDENTIFY = 500_000


def film_of(snapshot: Snapshot, request: Request, report: Report = silently) -> Film:
    world = World.at(snapshot)
    start = snapshot.generation + request.start
    run_to(world, max(start - _LEAD, snapshot.generation), report)
    earlier = world.snapshot()
    run_to(world, start, report)
    opening = world.snapshot()
    if not snapshot.population and not world.population:
        raise GlowlifeError("there are no cells to show")

    def filmed(times: Sequence[int], camera_at: Callable[[int], Camera], engine: str = "auto") -> Film:
        """`times` count from the start, and the generations just before it lead in."""

        def shot(number: int) -> Shot:
            return Shot(start + (times[number] if number >= 0 else number), camera_at(max(number, 0)))

        return Film.running(earlier, shot, len(times), request.fps or FPS, start - earlier.generation, engine=engine)

    if request.zoom_out:
        return filmed(*_pull_back(opening, request, report))
    if request.generations and request.cell == 1:  # a film of data: every cell is in it, and nothing moves
        times = _times(None, request)
        whole = Rect.around(areas_at(opening, times, lambda world: world.bounds, report))
        camera = request.camera_on(whole or Rect(0, 0, 1, 1))
        return filmed(times, lambda _: camera)

    identity = _identity(world, report)
    motion = identity.motion
    if motion and motion.repeat:
        if identity.kind == "gun":
            camera = gun_camera(identity, motion.area, request)
            if request.generations:
                return filmed(_times(identity, request), lambda _: camera)
            return gun_film(opening, camera, motion.repeat.period, request, report)
        if motion.kind == "fixed":
            return oscillator_film(opening, motion.area, motion.repeat.period, request)
        if film := _film_of_ship(world, motion.area, motion.repeat, request, report):
            return film
    return filmed(*_story(opening, identity, request, report))


def _story(
    opening: Snapshot, identity: Identity, request: Request, report: Report
) -> tuple[Sequence[int], Callable[[int], Camera]]:
    """The generation and the camera for each frame, of a pattern that makes no loop."""
    area = identity.action
    grid = small_grid(opening.rule.topology)
    if opening.population > _SEED and (identity.settles_at or 0) > _USUAL_STORY:  # a soup's long tail is mostly ash
        identity = Identity("unknown", area, 0)

    def scouted(times: Sequence[int]) -> tuple[Sequence[int], list[int], list[Rect]]:
        looks = sorted({(len(times) - 1) * look // _LOOKS for look in range(_LOOKS + 1)})
        if fixed := grid or (None if identity.settles_at else request.within):
            return times, looks, [fixed]
        return times, looks, areas_at(opening, [times[frame] for frame in looks], bulk_of, report)

    times, looks, areas = scouted(_times(identity, request))
    if not (identity.settles_at or request.generations or request.step or request.cell):
        spans = (max(seen.width, seen.height) for seen in areas)
        outgrown = next((times[frame] for frame, span in zip(looks, spans, strict=False) if span > _WIDEST_STORY), 0)
        if outgrown >= _SHORTEST_STORY:
            times, looks, areas = scouted(_opening_slowly(outgrown))
    if area and identity.kind == "methuselah" and not grid:  # it is known exactly where the ash will lie
        limit = area.grown(8 + max(area.width, area.height) // 8)
        areas = [seen.overlap(limit) or area for seen in areas]
    return times, camera_path(looks, areas, request)


def still_of(snapshot: Snapshot, request: Request, report: Report = silently) -> Film:
    """One frame: the generation that `start` and `generations` lead to, or else the film's first."""
    if request.generations or request.start or request.cell == 1:
        request = replace(request, start=request.start + (request.generations or 0), generations=1)
    return replace(film_of(snapshot, replace(request, zoom_out=False), report), length=1, loops=False)


def _film_of_ship(world: World, area: Rect, repeat: Repeat, request: Request, report: Report) -> Film | None:
    """None if there is no way to make it loop."""
    surface = world.rule.topology
    opening = world.snapshot()
    torus = small_grid(surface) if surface.wraps else None
    if torus and (film := lap_film(opening, torus, repeat, request)):
        return film
    if surface.bounded and request.generations:  # no loop was asked for
        return None
    if surface.wraps:  # a camera beside the ship sees the same in every period, but for the lines at the seam
        ship = on_the_plane(world.extract(), surface)
        flat = World(ship, world.rule.on(PLANE), world.generation, compiling=world.compiling)
        there = _identity(flat, report).motion
        if there and there.repeat == repeat:
            return spaceship_film(flat.snapshot(), there.area, repeat, request)
    dx, dy = repeat.displacement
    meets_an_edge = (surface.width and dx) or (surface.height and dy)
    return None if meets_an_edge else spaceship_film(opening, area, repeat, request)


def _identity(world: World, report: Report) -> Identity:
    def keep_going(generation: int) -> bool:
        report(None)
        return True

    box = world.bounds
    if box and (world.population > _MOST_CELLS_TO_IDENTIFY or max(box.width, box.height) > MAX_SPAN):
        return Identity("unknown", box, 0)
    # Only this thread's own time counts, so a busy machine plans the same film as an idle one.
    return identify(
        world.extract(),
        world.rule,
        world.generation,
        keep_going=keep_going,
        compiling=world.compiling,
        clock=time.thread_time,
    )


def _times(identity: Identity | None, request: Request) -> Sequence[int]:
    """The generation in each frame, from the start."""
    ending = identity and identity.settles_at
    generations = request.generations or (ending + _AFTERMATH if ending else _USUAL_STORY)
    if request.generations or request.step:
        length, step = steady_pace(generations, request.step)
        return range(0, length * step, step)
    return _opening_slowly(generations)


def _opening_slowly(generations: int) -> list[int]:
    return [0] * (FPS // 2) + gathering_pace(generations, _STORY_FRAMES)  # a moment to see how it begins


def _pull_back(opening: Snapshot, request: Request, report: Report) -> tuple[list[int], Callable[[int], Camera], str]:
    if request.step:
        raise GlowlifeError("--zoom-out sets its own pace, so it does not go with --step")
    fps = request.fps or FPS
    size = request.size or USUAL_SIZE
    plan = PullBack.plan(opening, size, _PULL_BACK_SECONDS, request.generations, request.cell, report)
    moving = max(round(_PULL_BACK_SECONDS * fps), 1)
    times = [plan.generation_at(frame / moving) - plan.start for frame in range(moving + math.ceil(fps))]
    return times, lambda frame: plan.camera_at(frame / moving), plan.engine
