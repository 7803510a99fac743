"""Fleets on a collision course, wave after wave. They are symmetric, so the wreckage is too."""

from engine.cells import Cells
from engine.pattern import Pattern
from game.screensaver.action_camera import ActionCamera
from game.screensaver.scene import Scene, SceneOptions, steady
from game.screensaver.ships import SHIPS, turned, wedge
from game.view.camera import Camera

_WAVES = 5


def battles() -> list[tuple[str, ...]]:
    return [("glider",), SHIPS, ("glider", *SHIPS)]


def fleets(options: SceneOptions, ships: tuple[str, ...]) -> Scene:
    random = options.random
    waves = []
    for wave in range(_WAVES):
        name = ships[wave % len(ships)] if "glider" in ships else random.choice(ships)
        fleet = wedge(name, random.randint(3, 5), random.randint(9, 12))
        # A glider flies at half the speed, so it starts half as far out to arrive in its turn.
        distance = 64 + 120 * wave + random.randint(0, 8)
        aside = random.randint(2, 12)
        start = (-distance // 2, aside - distance // 2) if name == "glider" else (-distance, aside)
        waves.append(fleet.moved(*start))
    cells = Cells.union(turned(wave, quarters) for wave in waves for quarters in range(4))
    camera = ActionCamera(Camera(options.size, zoom=6), 4.5, 10, centred=True)
    pattern = Pattern(cells, name="Collision course")
    note = "Four fleets of spaceships, bound for one point"
    return Scene(pattern, note, camera, steady(30), options.seconds, least_activity=0.003)
