import itertools
import time
from dataclasses import replace

import numpy as np
import pygame
import pytest

from engine.cells import Cells
from engine.rect import Rect
from engine.rules import parse_rule
from engine.world import World
from game.library.sources import open_pattern
from game.recording.film import RenderOptions, frames
from game.recording.framing import film_of
from game.recording.pull_back import PullBack
from game.recording.request import Request
from game.view.bulk import bulk_of
from game.view.theme import load_theme
from tests.oracle import picture

GLIDER = picture(".#. ..# ###")


def snapshot_of(name, rule=None):
    pattern = open_pattern(name, rule and parse_rule(rule))
    return World(pattern.cells, pattern.rule).snapshot()


def assert_seamless(film):
    """The frame after the last is the first, and not because nothing moves."""
    longer = frames(replace(film, length=film.length + 1), RenderOptions(load_theme(), grid=True))
    first, *rest = (pygame.image.tobytes(frame, "RGB") for frame in longer)
    assert film.loops
    assert rest[-1] == first
    assert film.length == 1 or len(set(rest)) > 1


@pytest.mark.parametrize("name", ["block", "pulsar", "glider", "lightweight-spaceship", "gosper-glider-gun"])
@pytest.mark.parametrize("options", [{}, {"step": 7, "cell": 4.5}, {"fps": 10, "start": 5, "size": (121, 77)}])
def test_what_repeats_loops_with_no_seam(name, options):
    assert_seamless(film_of(snapshot_of(name), Request(**{"size": (200, 150)} | options)))


@pytest.mark.parametrize(
    ("cells", "rule", "cell"),
    [
        (GLIDER.moved(10**30, 0), "Life", 6),
        (GLIDER, "Life", 0.5),
        (GLIDER, "Life:T8,8", 6),
        (GLIDER, "B3/S2-i34q", 6),
        (Cells.of([(0, 0, 1), (1, 0, 1), (0, 1, 2), (1, 1, 2)]), "/2/3", 6),
        (GLIDER, "B0123478/S01234678", 6),
        (picture("#. .#"), "B2/SH", 6),
        (picture("#. .#"), "B2/SV", 6),
    ],
)
def test_loops_are_seamless_far_out_zoomed_out_and_in_every_family(cells, rule, cell):
    assert_seamless(film_of(World(cells, parse_rule(rule)).snapshot(), Request(cell=cell)))


@pytest.mark.parametrize("surface", ["T20,17", "T21,21", "T100,99", "T400,400", "T0,20", "T20,0", "T1000,9"])
@pytest.mark.parametrize("start", [0, 41])
def test_a_ship_loops_on_any_torus(surface, start):
    assert_seamless(film_of(snapshot_of("glider", f"Life:{surface}"), Request(start=start, size=(120, 90))))


def test_a_short_lap_is_shown_whole_at_a_cell_a_frame():
    film, torus = film_of(snapshot_of("glider", "Life:T20,17"), Request()), Rect(-10, -8, 20, 17)
    assert film.shot(film.length).generation - film.shot(0).generation == 4 * 20 * 17
    assert film.length == 20 * 17 and film.shot(0).camera.visible.overlap(torus) == torus


def test_a_ship_across_the_seam_is_followed_in_one_piece():
    world = World(GLIDER.at(196, 196), parse_rule("Life:T400,400"))
    world.step(8)
    film = film_of(world.snapshot(), Request())
    shown = film.start_playback(lambda: None)(0).extract(film.shot(0).camera.visible)
    assert world.bounds.width == 400 and shown.shape == GLIDER.shape


@pytest.mark.parametrize(
    ("cells", "rule"),
    [
        (picture(".#..# #.... #...# ####."), "Life:P0,21"),
        (Cells.of((x, y, 1 + x) for x in (0, 1) for y in range(-2, 2)), "/3/3:T0,4"),
    ],
)
def test_a_ship_loops_along_an_endless_strip(cells, rule):
    assert_seamless(film_of(World(cells, parse_rule(rule)).snapshot(), Request(size=(120, 90))))


def test_a_ship_that_will_hit_a_wall_makes_no_loop():
    assert not film_of(snapshot_of("glider", "Life:P20,17"), Request()).loops


def test_the_camera_glides_evenly_with_a_spaceship():
    film = film_of(snapshot_of("glider"), Request())
    places = [film.shot(0).camera.screen_of(*film.shot(number).camera.centre) for number in range(film.length + 1)]
    moves = np.diff(places, axis=0)
    assert moves.min() > 0 and np.ptp(moves) <= 1
    assert (moves.sum(0) == film.shot(0).camera.zoom).all()


def test_a_guns_stream_is_already_leaving_the_picture():
    film, world = film_of(snapshot_of("gosper-glider-gun"), Request()), World(open_pattern("gosper-glider-gun").cells)
    body, view = world.bounds, film.shot(0).camera.visible
    world.advance(film.shot(0).generation)
    assert film.length == 30
    assert view.overlap(body) == body and world.bounds.bottom > view.bottom


def test_a_methuselah_is_followed_to_its_end_without_its_gliders():
    film, world = film_of(snapshot_of("r-pentomino"), Request()), World(open_pattern("r-pentomino").cells)
    shots = [film.shot(number) for number in range(film.length)]
    assert shots[0].generation == 0 and 1103 <= shots[-1].generation < 1200 and 5 < film.seconds < 15
    for before, shot in itertools.pairwise(shots):
        world.advance(shot.generation)
        assert world.extract(shot.camera.visible).population >= world.population - 30  # six gliders
        assert 0.93 < shot.camera.zoom / before.camera.zoom < 1.07
    assert shots[-1].camera.visible.width < 200 < world.bounds.width


def test_a_busy_machine_plans_the_same_film(monkeypatch):
    def plan():
        film = film_of(snapshot_of("r-pentomino"), Request())
        return [film.shot(number) for number in range(film.length)]

    idle = plan()
    real_clock = time.perf_counter
    start = real_clock()
    monkeypatch.setattr(time, "perf_counter", lambda: start + (real_clock() - start) * 10_000)
    assert plan() == idle


def test_the_camera_closes_in_on_a_collision():
    oncoming = GLIDER.flipped_x().at(160, 0)
    film = film_of(World(Cells.union([GLIDER, oncoming])).snapshot(), Request(generations=500))
    assert film.shot(499).camera.zoom > 3 * film.shot(0).camera.zoom


def test_the_bulk_leaves_out_gliders_at_any_distance():
    soup = Cells.from_array(np.random.default_rng(1).random((50, 80)) < 0.5)
    for distance in (200, 10**6, 10**15):
        strays = [GLIDER.moved(distance, distance), GLIDER.moved(-distance, 9)]
        assert bulk_of(World(Cells.union([soup, *strays]))) == Rect(0, 0, 80, 50)


def test_a_pull_back_goes_from_live_cells_to_the_whole_while_time_speeds_up():
    opening = snapshot_of("gosper-glider-gun")
    plan = PullBack.plan(opening, (320, 240), 8, 10**12)
    times = [plan.generation_at(step / 50) for step in range(51)]
    assert times == sorted(times) and (times[0], times[-1]) == (0, 10**12) and 1 <= times[1] <= 3
    assert opening.frozen.thaw().bounds.contains(*plan.camera_at(0).centre)
    whole = Rect(0, 0, 10**12 // 4, 10**12 // 4)
    assert plan.camera_at(1).visible.overlap(whole) == whole and plan.camera_at(1).visible.height < 10**12 // 3


@pytest.mark.parametrize(
    ("name", "rule", "generations"),
    [("soup:64", "Seeds", 1024), ("soup:64", "Brian's Brain", 2048), ("max", None, 8192), ("acorn", None, 8192)],
)
def test_a_pull_back_stops_early_only_for_spreading_chaos(name, rule, generations):
    pattern = open_pattern(name, rule and parse_rule(rule), seed=1)
    assert PullBack.plan(World.of(pattern).snapshot(), (320, 240), 8).generations == generations


def test_a_spreading_soup_stops_while_each_cell_has_a_pixel():
    soup = open_pattern("soup", parse_rule("Star Wars"), seed=1)
    film = film_of(World(soup.cells, soup.rule).snapshot(), Request())
    last = film.shot(film.length - 1)
    assert last.generation >= 100 and min(film.shot(0).camera.zoom, last.camera.zoom) >= 1
