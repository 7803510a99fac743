"""Films of things that repeat: whole periods, with ages and trails warmed up, so that there is no seam."""

import math
from dataclasses import replace
from fractions import Fraction

from engine.analysis import Identity
from engine.analysis.objects import in_one_piece
from engine.analysis.trials import to_cells, to_points
from engine.rect import Rect
from engine.rules import PLANE
from engine.world import Snapshot, World
from game.recording.film import Film, Report, Shot, run_to
from game.recording.request import Request, crisp
from game.recording.timing import FPS, steady_pace
from game.view.camera import Camera
from game.view.shades import FRESH
from game.view.trails import LONGEST_STEP, shift_for

_LONGEST_LOOP = 10  # seconds
_LONGEST_LAP, _LONGEST_LAP_SECONDS = 2560, 20  # the generations for a ship to come round a torus, and their film
_MOST_FRAMES = 2000  # that we will spend on making --step fit the period
_MOST_PERIODS = 1024
_TAIL = 16  # generations of a spaceship's trail to leave room for
_STREAM_PATIENCE = 40  # generations that a gun's stream may take to cross one cell of the picture


def oscillator_film(opening: Snapshot, area: Rect, period: int, request: Request) -> Film:
    return _loop(opening, request.camera_on(area), period, _oscillator_speed(period), request)


def lap_film(opening: Snapshot, torus: Rect, period: int, move: tuple[int, int], request: Request) -> Film | None:
    """A whole torus, until its ship is back where it began. None if that takes too long to watch."""
    periods = math.lcm(*(side // math.gcd(side, cells) for side, cells in zip(torus[2:], move, strict=True)))
    lap = period * periods
    if lap > _LONGEST_LAP:
        return None
    at_a_cell_a_frame = periods * max(map(abs, move)) / FPS
    longest = min(max(at_a_cell_a_frame, _LONGEST_LOOP), _LONGEST_LAP_SECONDS)
    return _loop(opening, request.camera_on(torus), lap, _oscillator_speed(lap), request, longest=longest)


def unrolled(world: World) -> World:
    """A torus's cells on the plane, in one piece even if they lay across its seam."""
    cells, torus = world.extract(), world.rule.topology
    near_origin = cells.at(cells.x if torus.width else 0, cells.y if torus.height else 0)  # to fit 64 bits
    return World(
        to_cells(in_one_piece(to_points(near_origin), torus)),
        world.rule.on(PLANE),
        world.generation,
        compiling=world.compiling,
    )


def spaceship_film(opening: Snapshot, area: Rect, period: int, move: tuple[int, int], request: Request) -> Film:
    tail = area.moved(*(-round(cells * _TAIL / period) for cells in move))
    camera = request.camera_on(Rect.around([area, tail]) or area)
    # The loop must also bring the squares of a zoomed-out picture back into line.
    square = 1 << shift_for(camera)
    periods = min(square // math.gcd(square, *move), _MOST_PERIODS)
    velocity = Fraction(move[0], period), Fraction(move[1], period)
    return _loop(opening, camera, period * periods, min(4 * period**0.5, FPS), request, velocity)


def gun_camera(gun: Identity, body: Rect, request: Request) -> Camera:
    """The gun, and room for the start of each stream."""
    reach = max(max(body.width, body.height) * 2 // 5, 12)
    streams = Rect.around([body, *(head.envelope for head in gun.objects)]) or body
    return request.camera_on(streams.overlap(body.grown(reach)) or body)


def gun_film(opening: Snapshot, camera: Camera, period: int, request: Request, report: Report) -> Film:
    """It opens once the stream has crossed the picture, for only then does the picture repeat."""
    world, view = World.at(opening), camera.visible.grown(8)
    stride = period * -(-32 // period)
    for _ in range(_STREAM_PATIENCE * max(view.width, view.height) // stride + 2):
        before = world.extract(view)
        run_to(world, world.generation + stride, report)
        if world.extract(view) == before:
            break
    return _loop(world.snapshot(), camera, period, 20, request)


def _loop(
    opening: Snapshot,
    camera: Camera,
    period: int,
    speed: float,
    request: Request,
    velocity: tuple[Fraction, Fraction] = (Fraction(0), Fraction(0)),
    longest: float = _LONGEST_LOOP,
) -> Film:
    """`speed` is the generations a second that suit the pattern, unless a period would take over `longest` seconds."""
    speed = max(speed, period / longest)
    fps: float = 100 / round(100 / min(speed, FPS))  # GIF counts in hundredths of a second
    if request.generations:
        length, whole_step = steady_pace(request.generations, request.step)
        step = Fraction(whole_step)
    elif request.step:
        periods = request.step // math.gcd(request.step, period)
        length = period * periods // request.step
        length, periods = (length, periods) if length <= _MOST_FRAMES else (max(period // request.step, 1), 1)
        step = Fraction(period * periods, length)
    elif any(velocity) and camera.zoom > 1 and not request.fps:  # the camera glides on between generations
        length, fps = _frames_in(period, speed), FPS
        step = Fraction(period, length)
    else:
        length = min(_frames_in(period, speed), period)
        step = Fraction(period, length)
    lead = math.ceil(FRESH / min(step, Fraction(LONGEST_STEP))) + 1
    skipped = period * math.ceil(lead * step / period)  # whole periods, so the first frame is in the opening phase

    def shot(number: int) -> Shot:
        time = skipped + number * step
        # Rounding only the move within a period keeps each period's cameras alike.
        periods, rest = divmod(time, period)
        glided = crisp(camera.at(camera.x + velocity[0] * rest, camera.y + velocity[1] * rest))
        x, y = (at + cells * periods * period for at, cells in zip(glided.centre, velocity, strict=True))
        return Shot(opening.generation + math.floor(time), replace(camera, x=x, y=y))

    return Film.running(opening, shot, length, request.fps or fps, lead, loops=not request.generations)


def _oscillator_speed(period: int) -> float:
    return min(2.2 * period**0.55, FPS)


def _frames_in(period: int, speed: float) -> int:
    """A whole number of frames for each generation when it is slow, or at least an even spread."""
    return period * round(FPS / speed) if speed <= FPS else round(period * FPS / speed)
