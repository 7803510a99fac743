"""A ride beside a spaceship, a puffer or a rake, past scenery that shows its speed."""

from dataclasses import replace

import numpy as np

from engine.cells import Cells
from engine.rules import LIFE, Rule
from engine.world import World
from game import library
from game.library import Entry
from game.screensaver.scene import Brief, Scene, steady
from game.screensaver.scenes.showpieces import note_on, pattern_of
from game.screensaver.ships import centred, small_cells, turned
from game.view.camera import Camera, ease

_SCENERY = ("block", "beehive", "loaf", "blinker", "beehive", "blinker", "pulsar")
_PLOT = 24  # cells a side for each piece of scenery
_FEWEST_CELLS = 20


def travellers() -> list[Entry]:
    moving = (entry for entry in library.entries() if entry.velocity and entry.period and entry.kind != "wick")
    return [
        entry for entry in moving if entry.kind != "breeder" and pattern_of(entry).cells.population >= _FEWEST_CELLS
    ]


def ride(brief: Brief, entry: Entry) -> Scene:
    pattern, seconds = pattern_of(entry), brief.seconds * 0.65
    ship = centred(World(pattern.cells, pattern.rule).extract())
    velocity = _velocity(ship, pattern.rule, entry.period or 1)
    quarters = brief.random.choice(
        [turn for turn in range(4) if abs((velocity * 1j**turn).real) >= abs(velocity) * 0.7]
    )
    ship, velocity = turned(ship, quarters), velocity * 1j**quarters
    speed = 15 if abs(velocity) > 0.3 else 30
    near = Camera.fitting(ship.bounds, brief.size, 0.2, 26)
    leaves_a_wake = entry.kind != "spaceship"
    far = near.zoomed(0.4 if leaves_a_wake else 0.65)

    def camera(now: float) -> Camera:
        share = ease(now / seconds)
        view = near.towards(far, share)
        lead = (0.3 * share if leaves_a_wake else 0.16 * share - 0.08) * min(brief.size) * 1.4 / view.zoom
        place = velocity * speed * now - velocity / abs(velocity) * lead
        return view.at(place.real, place.imag)

    if pattern.rule == LIFE and not leaves_a_wake:
        ship = Cells.union([ship, _scenery(brief, ship, velocity * speed * (seconds + 4), far)])
    return Scene(replace(pattern, cells=ship), note_on(entry), camera, steady(speed), seconds)


def _velocity(ship: Cells, rule: Rule, period: int) -> complex:
    """In cells a generation, as x + yi: the shift at which the ship best matches what it becomes."""
    world, generations = World(ship, rule), period * -(-16 // period)
    world.step(generations)
    assert ship.bounds
    area = ship.bounds.grown(generations + 1)
    before, after = (np.fft.rfft2(cells.to_array(area) == 1) for cells in (ship, world.extract()))
    matches = np.fft.irfft2(after * before.conj(), (area.height, area.width))
    matches[0, 0] = 0
    row, column = np.unravel_index(np.argmax(matches), matches.shape)
    dx, dy = ((int(shift) + side // 2) % side - side // 2 for shift, side in ((column, area.width), (row, area.height)))
    return complex(dx, dy) / generations


def _scenery(brief: Brief, ship: Cells, journey: complex, widest: Camera) -> Cells:
    """Still lifes and oscillators on either side of the ship's lane."""
    random, heading = brief.random, journey / abs(journey)
    lane = max(abs((complex(x, y) / heading).imag) for x, y, _ in ship) + 16
    plots = int(max(widest.visible[2:]) * 0.7) // _PLOT + 1
    pieces = []
    for along in range(-plots, min(int(abs(journey)) // _PLOT, 500) + plots):
        for aside in range(-plots, plots):
            place = complex(along + random.uniform(0, 0.2), aside + random.uniform(0, 0.2)) * _PLOT
            if abs(place.imag) > lane and random.random() < 0.4:
                piece, place = turned(small_cells(random.choice(_SCENERY)), random.randrange(4)), place * heading
                pieces.append(piece.moved(round(place.real), round(place.imag)))
    return Cells.union(pieces)
