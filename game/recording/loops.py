"""Films of things that repeat: whole periods, with ages and trails warmed up, so that there is no seam."""

import math
from dataclasses import replace
from fractions import Fraction

from engine.analysis import Identity
from engine.analysis.periods import AT_REST, Repeat, Velocity
from engine.rect import Rect
from engine.world import Snapshot, World
from game.recording.film import Film, Report, Shot, run_to
from game.recording.request import Request, crisp
from game.recording.timing import FPS, steady_pace
from game.view.camera import Camera
from game.view.shades import FRESH
from game.view.trails import LONGEST_STEP, shift_for

_LONGEST_LOOP = 10  # seconds
_LONGEST_LAP = 2560  # generations for a ship to come round a torus
_LONGEST_LAP_SECONDS = 20
_MOST_FRAMES = 2000  # that we will spend on making --step fit the period
_MOST_PERIODS = 1024
_TAIL = 16  # generations of a spaceship's trail to leave room for
_STREAM_PATIENCE = 40  # generations that a gun's stream may take to cross one cell of the picture


def oscillator_film(opening: Snapshot, area: Rect, period: int, request: Request) -> Film:
    return _loop(opening, request.camera_on(area), period, _oscillator_speed(period), request)


def lap_film(opening: Snapshot, torus: Rect, repeat: Repeat, request: Request) -> Film | None:
    """A whole torus, until its ship is back where it began. None if that takes too long to watch."""
    dx, dy = repeat.displacement
    periods = math.lcm(torus.width // math.gcd(torus.width, dx), torus.height // math.gcd(torus.height, dy))
    lap = repeat.period * periods
    if lap > _LONGEST_LAP:
        return None
    at_a_cell_a_frame = periods * max(abs(dx), abs(dy)) / FPS
    longest = min(max(at_a_cell_a_frame, _LONGEST_LOOP), _LONGEST_LAP_SECONDS)
    return _loop(opening, request.camera_on(torus), lap, _oscillator_speed(lap), request, longest=longest)


def spaceship_film(opening: Snapshot, area: Rect, repeat: Repeat, request: Request) -> Film:
    tail = area.moved(*(-round(speed * _TAIL) for speed in repeat.velocity))
    camera = request.camera_on(Rect.around([area, tail]) or area)
    # The loop must also bring the squares of a zoomed-out picture back into line.
    square = 1 << shift_for(camera)
    periods = min(square // math.gcd(square, *repeat.displacement), _MOST_PERIODS)
    speed = min(4 * repeat.period**0.5, FPS)
    return _loop(opening, camera, repeat.period * periods, speed, request, repeat.velocity)


def gun_camera(gun: Identity, body: Rect, request: Request) -> Camera:
    """The gun, and room for the start of each stream."""
    if request.within and request.within.overlap(body) != body:
        return request.camera_on(request.within)
    reach = max(max(body.width, body.height) * 2 // 5, 12)
    streams = Rect.around([body, *(head.envelope for head in gun.objects)]) or body
    return request.camera_on(streams.overlap(body.grown(reach)) or body)


def gun_film(opening: Snapshot, camera: Camera, period: int, request: Request, report: Report) -> Film:
    """It opens once the stream has crossed the picture, for only then does the picture repeat."""
    world = World.at(opening)
    view = camera.visible.grown(8)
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
    velocity: Velocity = AT_REST,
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
        if length > _MOST_FRAMES:
            periods = 1
            length = max(period // request.step, 1)
        step = Fraction(period * periods, length)
    elif any(velocity) and camera.zoom > 1 and not request.fps:  # the camera glides on between generations
        fps = FPS
        length = _frames_in(period, speed)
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
