"""A ride beside a spaceship, a puffer or a rake, which draws back to show its convoy or its wake."""

from dataclasses import replace

import numpy as np

from engine.cells import Cells
from engine.rules import LIFE, Rule
from engine.rules.topology import wrapped
from engine.warming import Compiling
from engine.world import World
from game import library
from game.library import Entry
from game.screensaver.scene import Scene, SceneOptions, steady
from game.screensaver.scenes.showpieces import LARGE_MACHINE, fills_a_screen, note_on, pattern_of
from game.screensaver.ships import small_cells, turned
from game.view.camera import Camera, ease

_SCENERY = ("block", "beehive", "loaf", "blinker", "pond", "boat", "beacon", "toad")
_PLOT, _BETWEEN_LANES = 18, 19  # cells: the side of a square with one piece of scenery, and a verge


def travellers() -> list[Entry]:
    moving = (entry for entry in library.entries() if entry.velocity and entry.period)
    return [entry for entry in moving if entry.kind not in ("wick", "breeder") and fills_a_screen(entry)]


def ride(options: SceneOptions, entry: Entry) -> Scene:
    pattern, seconds = pattern_of(entry), options.seconds * 0.65
    ship = pattern.cells.to_cells().centred()
    velocity = _velocity(ship, pattern.rule, entry.period or 1)
    quarters = options.random.choice(
        [turn for turn in range(4) if abs((velocity * 1j**turn).real) >= abs(velocity) * 0.7]
    )
    ship, velocity = turned(ship, quarters), velocity * 1j**quarters
    speed = 15 if abs(velocity) > 0.3 else 30
    near = Camera.fitting(ship.bounds, options.size, 0.2, 30)
    leaves_a_wake = entry.kind != "spaceship" or not entry.in_life
    far = near.zoomed(0.35 if leaves_a_wake else 0.27)
    if near.zoom < LARGE_MACHINE and leaves_a_wake:
        near, far = near.zoomed(2.5), near

    def camera(now: float) -> Camera:
        share = ease(now / seconds)
        view = near.towards(far, share)
        lead = (0.3 if leaves_a_wake else 0.2) * share * min(options.size) * 1.4 / view.zoom
        place = velocity * speed * now - velocity / abs(velocity) * lead
        return view.at(place.real, place.imag)

    if pattern.rule == LIFE and not leaves_a_wake:
        ship = _convoy(options, ship, entry.period or 1, velocity * speed * (seconds + 4), far)
    return Scene(replace(pattern, cells=ship), note_on(entry), camera, steady(speed), seconds)


def _velocity(ship: Cells, rule: Rule, period: int) -> complex:
    """In cells a generation, as x + yi: the shift at which the ship best matches what it becomes."""
    world, generations = World(ship, rule, compiling=Compiling.IF_REQUIRED), period * -(-16 // period)
    world.step(generations)
    assert ship.bounds
    area = ship.bounds.grown(generations + 1)
    before, after = (np.fft.rfft2(cells.to_array(area) == 1) for cells in (ship, world.extract()))
    matches = np.fft.irfft2(after * before.conj(), (area.height, area.width))
    matches[0, 0] = 0
    row, column = np.unravel_index(np.argmax(matches), matches.shape)
    return complex(wrapped(int(column), area.width), wrapped(int(row), area.height)) / generations


def _convoy(options: SceneOptions, ship: Cells, period: int, journey: complex, widest: Camera) -> Cells:
    """The ship with two more on each wing, and still lifes and blinkers clear of their lanes."""
    random, heading, world = options.random, journey / abs(journey), World(ship, compiling=Compiling.IF_REQUIRED)
    width = 0.0  # from the middle of a lane to its edge, sparks included
    for _ in range(period):
        world.step()
        width = max(width, *(abs((complex(x, y) / heading).imag) for x, y, _ in world.extract()))
    lanes = [rank * (2 * width + _BETWEEN_LANES) for rank in range(-2, 3)]
    placed = [(ship, complex(-abs(lane), lane)) for lane in lanes]
    plots = int(max(widest.visible[2:]) * 0.7) // _PLOT + 1
    for along in range(-plots, min(int(abs(journey)) // _PLOT, 600) + plots):
        for aside in range(-plots, plots):
            place = complex(along + random.uniform(0, 0.5), aside + random.uniform(0, 0.5)) * _PLOT
            if random.random() < 0.55 and all(abs(place.imag - lane) > width + 7 for lane in lanes):
                placed.append((turned(small_cells(random.choice(_SCENERY)), random.randrange(4)), place))
    return Cells.union(cells.moved(round((at * heading).real), round((at * heading).imag)) for cells, at in placed)
