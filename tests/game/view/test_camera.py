from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.rect import Rect
from game.view.camera import MAX_ZOOM, Camera

SIZE = (800, 600)
places = st.integers(-(10**100), 10**100)
zooms = st.floats(-330, 7).map(lambda power: 2**power)


@given(places, places, st.floats(1, MAX_ZOOM))
def test_a_cell_is_found_where_it_is_drawn_at_any_distance(x, y, zoom):
    camera = Camera(SIZE, x, y, zoom).panned(13.3, -7.1)
    left, top = camera.screen_of(x + 2, y - 1)
    assert camera.cell_at(left + zoom / 2, top + zoom / 2) == (x + 2, y - 1)


@given(places, zooms, st.floats(0.01, 100))
def test_zooming_keeps_the_place_under_the_pointer(x, zoom, factor):
    camera = Camera(SIZE, x, -x, zoom)
    assert camera.zoomed_about(100, 500, factor).place_at(100, 500) == camera.place_at(100, 500)


@given(places, st.integers(1, 10**100), st.integers(1, 10**100))
def test_a_fitted_area_is_all_in_view(x, width, height):
    area = Rect(x, -x, width, height)
    assert Camera.fitting(area, SIZE).visible.overlap(area) == area


def test_a_dive_from_afar_keeps_its_target_on_screen():
    far = Camera.fitting(Rect(0, 0, 10**100, 10**100), SIZE)
    near = Camera(SIZE, 10**100 - 5, 7, 16)
    for step in range(101):
        assert far.towards(near, step / 100).visible.contains(10**100 - 5, 7)
    assert far.towards(near, 1) == near


def test_easing_every_frame_arrives_without_gaining_digits():
    camera, target = Camera(SIZE), Camera(SIZE, Fraction(1001, 2), -40, 3)
    for _ in range(500):
        camera = camera.towards(target, 0.1)
    assert camera.is_near(target)
    assert not Camera(SIZE).is_near(target)
    assert camera.x.denominator < 2**40


def test_dragging_moves_the_cells_with_the_hand():
    assert Camera(SIZE).panned(10, -4).screen_of(0, 0) == pytest.approx((410, 296))
