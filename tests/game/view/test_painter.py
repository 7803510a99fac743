from dataclasses import replace

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cells import EMPTY, Cells
from engine.edits import Edit
from engine.rules import parse_rule
from engine.world import World
from game.view.camera import Camera
from game.view.painter import Painter
from game.view.theme import load_theme, theme_names
from game.view.trails import Trails
from tests.oracle import picture

SIZE = (160, 120)
NEON, CLASSIC = load_theme("neon"), load_theme("classic")
MATT = replace(NEON, glow=0)
GLIDER, BLOCK, BLINKER = picture(".#. ..# ###"), picture("## ##"), picture("###")
CAMERA = Camera(SIZE, zoom=10)


def painted(painter, world, camera=CAMERA, **surface_options):
    surface = pygame.Surface(camera.size, **{"depth": 32} | surface_options)
    painter.paint(surface, world, camera)
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(int)


def colour_of(cell, painter, world, camera=CAMERA):
    x, y = camera.screen_of(cell[0] + 0.5, cell[1] + 0.5)
    return tuple(painted(painter, world, camera)[int(y), int(x)])


def watch(painter, world, generations, camera=CAMERA):
    painter.observe(world, camera)
    for _ in range(generations):
        world.step()
        painter.observe(world, camera)


@pytest.mark.parametrize("far", [0, -(2**59), 10**100])
def test_classic_at_one_pixel_a_cell_is_the_cells(far):
    soup = np.random.default_rng(1).random((120, 160)) < 0.5
    world = World(Cells.from_array(soup, far - 80, far - 60))
    assert (painted(Painter(CLASSIC), world, Camera(SIZE, far, far, 1)) == 255 * soup[..., None]).all()


@given(st.floats(1, 30), st.floats(-3, 3), st.floats(-3, 3), st.integers(1, 70))
def test_each_pixel_shows_the_share_of_it_that_is_alive(zoom, dx, dy, width):
    soup = np.random.default_rng(2).random((90, 90)) < 0.5
    camera = Camera((width, 40), zoom=zoom).panned(dx, dy)
    shares = []
    for origin, length in zip(camera.screen_of(-45, -45), camera.size, strict=True):
        edges, pixels = origin + zoom * np.arange(91), np.arange(length)[:, None]
        shares.append(np.maximum(np.minimum(edges[1:], pixels + 1) - np.maximum(edges[:-1], pixels), 0))
    shown = painted(Painter(CLASSIC), World(Cells.from_array(soup, -45, -45)), camera)[..., 0]
    assert np.abs(shown - 255 * shares[1] @ soup @ shares[0].T).max() < 3.5


@pytest.mark.parametrize("zoom", [1.3, 3.7, 5.5, 8, 17.4])
def test_a_creeping_camera_does_not_shimmer(zoom):
    cameras = [Camera(SIZE, zoom=zoom).panned(step / 7, step / 11) for step in range(12)]
    painter, world = Painter(replace(NEON, background=(0, 0, 0), glow=0)), World(GLIDER)
    light = [painted(painter, world, camera).sum() for camera in cameras]
    assert max(light) < 1.03 * min(light)


@pytest.mark.parametrize("name", theme_names())
def test_a_lone_glider_shows_at_any_zoom(name):
    theme, world = load_theme(name), World(GLIDER)
    for zoom in (128, 1, 0.99, 0.36, 0.18, 0.09, 1e-3, 1e-18, 1e-100):
        shown = painted(Painter(theme), world, Camera(SIZE, 1, 2, zoom).panned(0.5, 0.5))
        assert np.abs(shown - theme.background).max() > 50, zoom


def test_zoomed_out_a_crowd_is_brighter_than_a_scattering():
    soups = [Cells.from_array(np.random.default_rng(3).random((512, 512)) < d, -256, -256) for d in (0.02, 0.1, 0.4)]
    light = [painted(Painter(CLASSIC), World(soup), Camera((40, 40), zoom=0.1)).mean() for soup in soups]
    assert light[0] + 20 < light[1] < light[2] - 20


def test_cells_age_and_trails_fade_in_generations_not_frames():
    painter, world = Painter(MATT), World(Cells.union([BLOCK, picture("#", 4, 4)]))
    assert [colour_of((0, 0), painter, world) for _ in range(3)] == [NEON.ages[0]] * 3
    world.step()
    assert [colour_of((4, 4), painter, world) for _ in range(3)] == [NEON.trails[0]] * 3
    painter.trails = False
    assert colour_of((4, 4), painter, world) == NEON.background
    painter.trails = True
    watch(painter, world, 130)
    assert [colour_of(cell, painter, world) for cell in ((0, 0), (4, 4))] == [NEON.ages[-1], NEON.background]


def test_cells_that_pan_into_view_are_not_newborn():
    painter, world = Painter(MATT), World(BLOCK.moved(5000, 0))
    watch(painter, world, 130)
    assert colour_of((5000, 0), painter, world, CAMERA.at(5000, 0)) == NEON.ages[-1]


def test_trails_stay_with_their_cells_through_pans_and_zooms():
    painter, world = Painter(MATT), World(picture("#"))
    watch(painter, world, 1)
    for camera in (CAMERA.at(7, -5), Camera(SIZE, 40, 9, 1), Camera(SIZE, zoom=0.9), CAMERA):
        painter.observe(world, camera)
    assert colour_of((0, 0), painter, world) == NEON.trails[0]


def aged_soup(camera):
    soup = np.random.default_rng(5).random((400, 600)) < 0.35
    painter, world = Painter(MATT), World(Cells.from_array(soup, -300, -200))
    watch(painter, world, 40, camera)
    return painter, world


@pytest.mark.parametrize("zoom", [8, 2, 0.6, 0.05])
def test_a_paused_view_comes_back_to_the_same_colours(zoom):
    camera = Camera((640, 480), zoom=zoom)
    painter, world = aged_soup(camera)
    before = painted(painter, world, camera)
    resizes = [[camera.resized(size)] for size in ((100, 80), (1920, 1080))]
    zoom_out = [camera.zoomed(2**-step) for step in (1, 2, 3, 4, 5, 4, 3, 2, 1)]
    for trip in (*resizes, zoom_out, [camera.panned(3000, 0)]):
        for away in trip:
            painter.observe(world, away)
        assert (painted(painter, world, camera) == before).all()


def test_ages_survive_a_spell_in_a_smaller_window_while_playing():
    camera = Camera((640, 480), zoom=2)
    small = camera.resized((100, 80))
    (steady, world), (resized, twin) = aged_soup(camera), aged_soup(camera)
    watch(steady, world, 60, camera)
    watch(resized, twin, 60, small)
    assert (painted(resized, twin, camera) == painted(steady, world, camera)).all()


def test_a_window_that_stays_small_is_watched_small():
    trails, fresh, world = Trails(), Trails(), World(BLINKER)
    trails.observe(world, CAMERA.resized((1920, 1080)))
    watch(trails, world, 300)
    fresh.observe(world, CAMERA)
    assert trails.area == fresh.area


def test_erasing_and_rewinding_leave_no_trail():
    painter, world = Painter(MATT), World(Cells.union([BLINKER, BLOCK.moved(-5, -5)]))
    start = world.snapshot()
    watch(painter, world, 1)
    world.restore(start)
    assert colour_of((1, 1), painter, world) == NEON.background
    world.apply(Edit(0, BLINKER, "erase"))
    assert colour_of((1, 0), painter, world) == NEON.background


@pytest.mark.parametrize("name", theme_names())
def test_dying_states_each_have_a_colour_of_their_own(name):
    world = World(Cells.of((state, 0, state) for state in range(1, 6)), parse_rule("345/2/6"))
    painter = Painter(replace(load_theme(name), glow=0))
    assert len({colour_of((state, 0), painter, world) for state in range(6)}) == 6


def test_glow_lights_a_dark_theme_and_shades_a_light_one_near_the_cells():
    for theme, sign in ((NEON, 1), (load_theme("paper"), -1)):
        camera = Camera((640, 120), zoom=10)
        change = (painted(Painter(theme), World(BLOCK), camera) - theme.background).sum(-1) * sign
        assert change[70, 319] > change[70, 305] > change[70, 10] == 0


def test_grid_lines_show_only_when_close():
    assert tuple(painted(Painter(MATT, grid=True), World(), Camera(SIZE, zoom=20))[50, 79]) == NEON.grid
    assert (painted(Painter(MATT, grid=True), World(), Camera(SIZE, zoom=3)) == NEON.background).all()


def test_the_edge_of_a_box_lies_just_outside_it():
    shown = painted(Painter(NEON), World(EMPTY, parse_rule("Life:P8,6")))
    assert [tuple(shown[60, x]) for x in (39, 40, 119, 120)] == [NEON.edge, *[NEON.background] * 2, NEON.edge]


@given(st.floats(0.01, 40), st.floats(-150, 150), st.floats(-100, 100))
def test_a_ghost_covers_what_its_cells_would(zoom, dx, dy):
    camera, surface = Camera(SIZE, zoom=zoom).panned(dx, dy), pygame.Surface(SIZE, depth=32)
    Painter(CLASSIC).paint_ghost(surface, GLIDER, camera, opacity=1)
    ghost, real = pygame.surfarray.array3d(surface).swapaxes(0, 1), painted(Painter(CLASSIC), World(GLIDER), camera)
    assert not ((ghost > 8) & (real == 0) | (real > 8) & (ghost == 0)).any()


def test_any_kind_of_surface_gets_the_same_picture():
    plain = painted(Painter(NEON), World(GLIDER))
    assert (painted(Painter(NEON), World(GLIDER), masks=(0xFF, 0xFF00, 0xFF0000, 0)) == plain).all()
    assert (painted(Painter(NEON), World(GLIDER), depth=24) == plain).all()
    sheet = pygame.Surface((200, 125), pygame.SRCALPHA)
    Painter(NEON).paint(sheet.subsurface(33, 5, *SIZE), World(GLIDER), CAMERA)
    assert (pygame.surfarray.array3d(sheet).swapaxes(0, 1)[5:, 33:193] == plain).all()
    assert pygame.surfarray.array_alpha(sheet).sum() == 255 * 160 * 120


def test_zooming_out_leaves_no_lines_where_the_view_used_to_end():
    spots = np.zeros((6000, 6000), bool)
    for x, y in ((0, 0), (0, 1), (1, 0), (1, 1)):
        spots[y::16, x::16] = True
    world, trails = World(Cells.from_array(spots, -3008, -3008)), Trails()
    for zoom in [1 / 17] * 70 + [1 / 31]:
        world.step(4)
        trails.observe(world, Camera((96, 96), zoom=zoom))
    assert len(np.unique(trails.shades[2:-2, 2:-2] & 255)) == 1
