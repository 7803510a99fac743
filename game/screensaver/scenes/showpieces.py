"""Patterns from the library, shown whole: machines and oscillators, and methuselahs from their few cells."""

import math
from dataclasses import replace

from engine.cells import Cells
from engine.formats import load_pattern
from engine.pattern import Pattern
from engine.rect import Rect
from engine.warming import Compiling
from engine.world import World
from game import library
from game.library import Entry
from game.library.motion import motion_of
from game.screensaver.action_camera import ActionCamera
from game.screensaver.activity import ASH_PERIOD
from game.screensaver.scene import Scene, SceneOptions, steady
from game.view.camera import Camera, ease

_SHOWY = ("oscillator", "gun", "spacefiller", "circuit")
# Worth knowing, but from across a room they are a slab of colour or a few specks.
PLAIN = {"Coral", "Day & Night ship", "Ship out of the blue", "Space nonfiller", "Spider rake"}
PLAIN |= {"Copy machine", "Morley breeder", "Spiral growth", "Star Wars fighter", "Steeplechase", "Transers"}
_FEWEST_CELLS = 22
_FILLING_SECONDS = 16  # after which a spacefiller is one flat colour
_HEAD_START_SECONDS = 3  # that the camera takes to get going
LARGE_MACHINE = 7  # pixels a cell, when all of it is in view


def showpieces() -> list[Entry]:
    """Not those of the shortest periods, which only blink."""
    showy = (entry for entry in library.entries() if (entry.kind in _SHOWY or not entry.in_life) and not entry.velocity)
    return [entry for entry in showy if (entry.period or math.inf) > ASH_PERIOD and fills_a_screen(entry)]


def fills_a_screen(entry: Entry) -> bool:
    return entry.name not in PLAIN and pattern_of(entry).cells.population >= _FEWEST_CELLS


def methuselahs() -> list[Entry]:
    return [entry for entry in library.entries() if entry.kind == "methuselah" and (entry.lifespan or 0) > 1000]


def showpiece(options: SceneOptions, entry: Entry) -> Scene:
    pattern = pattern_of(entry)
    speed = steady(min(max(entry.speed, 10), 60))
    bounds = pattern.cells.bounds
    assert bounds
    whole = Camera.fitting(bounds, options.size, 0.14, 40)
    if motion_of(entry, bounds).kind == "growing":
        fills = entry.kind == "spacefiller"
        opening = whole if fills else _with_room_to_grow(whole, pattern, speed(_HEAD_START_SECONDS))
        cells = pattern.cells.to_cells()
        symmetric = cells.flipped_x().flipped_y().shape == cells.shape
        camera = ActionCamera(opening, min(opening.zoom, 3), max(opening.zoom, 12), centred=fills or symmetric)
        seconds = min(options.seconds, _FILLING_SECONDS) if fills else options.seconds
        return Scene(pattern, note_on(entry), camera, speed, seconds, least_activity=0.003)
    seconds = options.seconds * 0.5
    near = whole.zoomed(1.2)
    far = whole.zoomed(0.7)
    if whole.zoom < LARGE_MACHINE:
        near, far = replace(whole, zoom=2 * LARGE_MACHINE), whole.zoomed(1.2)
    elif entry.kind == "oscillator" and entry.in_life and entry.period:
        far = whole.zoomed(0.36)
        pattern = replace(pattern, cells=_wallpaper(pattern, entry.period, far.visible))
    return Scene(
        pattern, note_on(entry), lambda now: near.towards(far, ease(now / seconds)), speed, seconds, repeats=True
    )


def _with_room_to_grow(camera: Camera, pattern: Pattern, generations: int) -> Camera:
    """A camera that opened close up would be left inside a fast ring, looking at nothing."""
    world = World(pattern.cells, pattern.rule, compiling=Compiling.IF_REQUIRED)
    world.step(generations)
    return replace(camera, zoom=Camera.fitting(world.bounds, camera.size, 0.14, camera.zoom).zoom)


def _wallpaper(pattern: Pattern, period: int, area: Rect) -> Cells:
    """Copies of an oscillator in a honeycomb, each ring a little behind the last, so that they ripple."""
    world = World(pattern.cells, pattern.rule, compiling=Compiling.IF_REQUIRED)
    phases = []
    for _ in range(period):
        phases.append(world.extract())
        world.step()
    room = Rect.around(phase.bounds for phase in phases) or area
    room = room.grown(2 + min(room.width, room.height) // 8)
    across, down = area.width // room.width // 2 + 2, area.height // room.height // 2 + 2
    places = ((x, y + x % 2 / 2) for x in range(-across, across + 1) for y in range(-down, down + 1))
    return Cells.union(
        phases[-round(math.hypot(x, y) * period / 7) % period].moved(x * room.width, math.floor(y * room.height))
        for x, y in places
    )


def methuselah(options: SceneOptions, entry: Entry) -> Scene:
    """It starts slowly, while the cells can be counted, and gathers pace."""
    pattern = pattern_of(entry)
    camera = ActionCamera(Camera.fitting(pattern.cells.bounds, options.size, 0.3, 48), 6, 48)

    def generations(seconds: float) -> int:
        return int(4 * seconds + 1.3 * min(seconds, 10) ** 2 + 26 * max(seconds - 10, 0))

    return Scene(pattern, note_on(entry), camera, generations, options.seconds, stirs=2, least_activity=0.004)


def pattern_of(entry: Entry) -> Pattern:
    return replace(load_pattern(entry.path), name=entry.name)


def note_on(entry: Entry) -> str:
    return f"{entry.description} Found by {entry.discoverer}." if entry.discoverer else entry.description
