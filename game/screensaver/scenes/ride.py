"""A ride beside a spaceship, a puffer or a rake, which draws back to show its convoy or its wake."""

from dataclasses import replace

from engine.cells import Cells
from engine.warming import Compiling
from engine.world import World
from game import library
from game.library import Entry
from game.library.motion import motion_of
from game.screensaver.scene import Scene, SceneOptions, steady
from game.screensaver.scenes.showpieces import LARGE_MACHINE, fills_a_screen, note_on, pattern_of
from game.screensaver.ships import small_cells, turned
from game.view.camera import Camera, ease

_SCENERY = ("block", "beehive", "loaf", "blinker", "pond", "boat", "beacon", "toad")
_PLOT = 18  # cells: the side of a square with one piece of scenery
_BETWEEN_LANES = 19  # cells


def travellers() -> list[Entry]:
    moving = (entry for entry in library.entries() if entry.velocity)
    return [entry for entry in moving if entry.kind not in ("wick", "breeder") and fills_a_screen(entry)]


def ride(options: SceneOptions, entry: Entry) -> Scene:
    pattern = pattern_of(entry)
    seconds = options.seconds * 0.65
    ship = pattern.cells.to_cells().centred()
    assert ship.bounds
    velocity = complex(*map(float, motion_of(entry, ship.bounds).velocity))  # a quarter turn multiplies it by 1j
    sideways = [quarters for quarters in range(4) if abs((velocity * 1j**quarters).real) >= abs(velocity) * 0.7]
    quarters = options.random.choice(sideways)
    ship = turned(ship, quarters)
    assert ship.bounds
    velocity *= 1j**quarters
    speed = 15 if abs(velocity) > 0.3 else 30
    near = Camera.fitting(ship.bounds, options.size, 0.2, 30)
    in_convoy = entry.kind == "spaceship" and entry.in_life  # the scenery is Life's
    far = near.zoomed(0.27 if in_convoy else 0.35)
    if near.zoom < LARGE_MACHINE and not in_convoy:
        near, far = near.zoomed(2.5), near
    # The ship ends this many pixels ahead of the middle, to show what follows it, but keeps its nose in view.
    room_ahead = options.size[0] * 0.46 - ship.bounds.width * far.zoom / 2
    last_lead = min((0.28 if in_convoy else 0.42) * min(options.size), room_ahead)

    def camera(now: float) -> Camera:
        share = ease(now / seconds)
        view = near.towards(far, share)
        lead = last_lead * share / view.zoom
        place = velocity * speed * now - velocity / abs(velocity) * lead
        return view.at(place.real, place.imag)

    if in_convoy:
        ship = _convoy(options, ship, entry.period or 1, velocity * speed * (seconds + 4), far)
    return Scene(replace(pattern, cells=ship), note_on(entry), camera, steady(speed), seconds)


def _convoy(options: SceneOptions, ship: Cells, period: int, journey: complex, widest: Camera) -> Cells:
    """The ship with two more on each wing, and still lifes and blinkers clear of their lanes."""
    random = options.random
    heading = journey / abs(journey)
    world = World(ship, compiling=Compiling.IF_REQUIRED)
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
