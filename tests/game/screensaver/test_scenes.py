import itertools
import time
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine.cells import Cells
from engine.formats import load_pattern
from engine.pattern import Pattern
from engine.world import World
from game import library
from game.library.lettering import written
from game.library.sources import soup
from game.screensaver.action_camera import ActionCamera
from game.screensaver.playlist import dealt, lively_seconds
from game.screensaver.scene import Scene, SceneOptions, steady
from game.screensaver.scene_player import PATIENCE, ScenePlayer
from game.screensaver.scenes import SCENE_KINDS
from game.screensaver.scenes.showpieces import PLAIN, showpiece
from game.screensaver.ships import small_cells, turned
from game.view.camera import Camera

STAGE = (1920, 1080)


def planned(kind, subject, seed=0):
    return SCENE_KINDS[kind].plan(SceneOptions(Random(seed), STAGE, 40), subject)


def played(scene, seconds, step=0.2):
    player = ScenePlayer(scene)
    for _ in range(round(seconds / step)):
        player.advance(step)
    return player


def roaming(cells, **details):
    return Scene(Pattern(cells), "", ActionCamera(Camera(STAGE, zoom=10), 6, 20), steady(15), 40, **details)


def ash():
    names = itertools.cycle(["pulsar", "blinker", "block", "pentadecathlon"])
    return Cells.union(small_cells(next(names)).moved(x, y) for x in range(-75, 76, 25) for y in range(-50, 51, 25))


@pytest.mark.parametrize("kind", SCENE_KINDS)
def test_a_scene_opens_with_something_in_view(kind):
    subjects = SCENE_KINDS[kind].subjects()
    assert subjects
    for subject in subjects[:: 8 if kind == "ride" else 1]:  # rides have a test of their own
        player = played(planned(kind, subject), 1.2)
        assert player.world.extract(player.camera(STAGE).visible), subject


def test_the_patterns_left_out_by_name_exist():
    assert {entry.name for entry in library.entries()} >= PLAIN


def test_a_deck_deals_everything_before_anything_returns():
    cards = list(itertools.islice(dealt("abcde", Random(1)), 500))
    assert all(sorted(cards[start : start + 5]) == list("abcde") for start in range(0, 500, 5))
    assert all(card != following for card, following in itertools.pairwise(cards))
    assert len({tuple(cards[start : start + 5]) for start in range(0, 500, 5)}) > 30


def test_blinking_ash_goes_stale_and_a_soup_does_not():
    assert played(roaming(ash()), PATIENCE + 2.2).stale
    assert lively_seconds(roaming(ash())) < 3
    assert lively_seconds(roaming(soup(200, 200, 0.3, 1).centred())) == 40


def test_what_happens_off_screen_does_not_count():
    far_soup = soup(100, 100, 0.3, 1).moved(2000, 0)
    assert played(roaming(far_soup), PATIENCE + 0.5).stale


def test_ships_fly_in_to_stir_ash():
    still = Cells.union(small_cells("beehive").moved(x, y) for x in range(-60, 61, 12) for y in range(-30, 31, 12))
    player = played(roaming(still, stirs=1), 12)
    assert player.stirs == 1 and not player.stale
    assert player.world.extract(still.bounds) != still


def test_the_camera_eases_to_the_larger_crowd_not_to_ash_or_the_gap():
    large, small = soup(70, 70, 0.35, 2).moved(110, -35), soup(20, 20, 0.35, 3).moved(-150, 0)
    player, places = ScenePlayer(roaming(Cells.union([ash(), large, small]))), []
    for _ in range(300):
        player.advance(1 / 30)
        places.append(float(player.camera(STAGE).x))
    assert 110 < places[-1] < 180
    assert np.abs(np.diff(places, 2)).max() < 0.1


def test_nothing_stays_on_the_same_pixels():
    player, places = ScenePlayer(roaming(small_cells("block"))), []
    for _ in range(60):
        player.advance(1)
        places.append(complex(*player.camera(STAGE).screen_of(0, 0)))
    assert all(np.abs(np.array(places[start : start + 6]) - places[start]).max() > 10 for start in range(54))


def test_a_symmetric_soup_stays_symmetric():
    cells = played(planned("mandala", SCENE_KINDS["mandala"].subjects()[0]), 5).world.extract()
    assert cells.population > 100 and cells.turned() == cells


def test_the_clock_writes_the_time_and_then_comes_alive(monkeypatch):
    monkeypatch.setattr(time, "strftime", lambda _: "23:59")
    player = played(planned("clock", "Life"), 4)
    assert player.world.extract().shape == written("23:59", 60).shape
    player.advance(2)
    assert player.world.generation and not player.stale


def traveller_is_in_view(entry, scene, seconds):
    """Run it alone, as the scene turned it. A ship must be whole in the picture, and anything else its leading cell."""
    first = load_pattern(entry.path).cells.centred()
    quarters = next(n for n in range(4) if set(turned(first, n)) <= set(scene.pattern.cells))
    player = played(scene, seconds, step=seconds / 2)
    alone = World(turned(first, quarters), scene.pattern.rule)
    alone.advance(player.world.generation)
    wanted = set(alone.extract())
    if entry.kind != "spaceship":
        heading = complex(*entry.displacement) * 1j**quarters
        wanted = {max(wanted, key=lambda cell: cell[0] * heading.real + cell[1] * heading.imag)}
    return wanted <= set(player.world.extract(player.camera(STAGE).visible))


@pytest.mark.parametrize("entry", SCENE_KINDS["ride"].subjects(), ids=lambda entry: entry.path.stem)
def test_a_ride_keeps_its_traveller_in_view(entry):
    scene = planned("ride", entry)
    if entry.kind == "spaceship":  # a long puffer or rake is seen from close by at first
        assert traveller_is_in_view(entry, scene, scene.seconds / 2)
    assert traveller_is_in_view(entry, scene, scene.seconds)


@pytest.mark.parametrize("name", ["Weekender", "Space rake"])
def test_a_camera_that_fell_behind_would_be_caught(name):
    entry = library.lookup(name)
    scene = planned("ride", entry)
    lagging = replace(scene, camera=lambda now: scene.camera(now / 2))
    assert not traveller_is_in_view(entry, lagging, scene.seconds)


def test_the_pull_back_goes_from_a_few_cells_to_the_whole_breeder_as_time_speeds_up():
    scene = planned("pull-back", SCENE_KINDS["pull-back"].subjects()[0])
    assert scene.camera(0).visible.height < 20 and scene.camera(40).visible.width > 2000
    assert scene.generations(31) - scene.generations(30) > 10 * scene.generations(1)


def test_a_missed_deadline_delays_a_scene_without_changing_it():
    scene = roaming(soup(600, 600, 0.3, 1))
    hurried = ScenePlayer(scene)
    for number in range(100):
        hurried.advance(0.2, deadline=None if number % 3 else 0)
        if hurried.seconds > 3.9:
            break
    assert hurried.seconds > 3.9
    calm = played(scene, 4)
    assert (hurried.world.extract(), hurried.camera(STAGE)) == (calm.world.extract(), calm.camera(STAGE))


def test_a_ring_that_grows_fast_stays_in_view():
    player = ScenePlayer(showpiece(SceneOptions(Random(1), STAGE, 40), library.lookup("Bloomerang")))
    for _ in range(51):
        player.advance(0.2)
        assert player.world.extract(player.camera(STAGE).visible).population > player.world.population / 2
    assert player.seconds >= 10
