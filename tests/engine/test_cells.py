import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cells import EMPTY, Cells
from engine.errors import GlowlifeError
from engine.rect import Rect
from tests.oracle import as_dict, picture

near = st.integers(-150, 150)
dictionaries = st.dictionaries(st.tuples(near, st.integers(-4, 4)), st.integers(1, 255), min_size=1, max_size=80)


def cells_of(states):
    return Cells.of((x, y, state) for (x, y), state in states.items())


@given(dictionaries, st.integers(-(10**30), 10**30))
def test_cells_come_back_as_they_went_in(states, far):
    cells = cells_of(states)
    assert as_dict(cells.moved(far, -far)) == {(x + far, y - far): state for (x, y), state in states.items()}
    assert cells.population == len(states)
    assert cells.bounds == Rect.around(Rect(x, y, 1, 1) for x, y in states)
    assert Cells.from_array(cells.to_array(), cells.x, cells.y) == cells


@given(st.lists(st.tuples(near, st.integers(0, 1), st.integers(0, 63), st.integers(0, 63)), min_size=1))
def test_strips_may_overlap_and_start_anywhere(strips):
    xs, ys, firsts, seconds = np.array(strips).T
    cells = Cells.from_strips(xs, ys, (1 << firsts | 1 << seconds)[:, None])
    assert cells == Cells.of({(x + bit, y) for x, y, *bits in strips for bit in bits})


@given(dictionaries)
def test_turns_and_flips(states):
    cells = cells_of(states)
    assert (cells.turned().to_array() == np.rot90(cells.to_array(), -1)).all()
    assert (cells.flipped_x().to_array() == np.fliplr(cells.to_array())).all()
    assert (cells.flipped_y().to_array() == np.flipud(cells.to_array())).all()
    assert cells.flipped_x().bounds == cells.bounds


@given(dictionaries, near, st.integers(1, 200))
def test_clipping_and_joining(states, x, width):
    cells, area = cells_of(states), Rect(x, -2, width, 4)
    inside = {place: state for place, state in states.items() if area.contains(*place)}
    assert cells.clipped(area) == cells_of(inside)
    assert Cells.union([cells.clipped(area), cells_of({p: s for p, s in states.items() if p not in inside})]) == cells


def test_shape_ignores_position_only():
    glider = picture(".#. ..# ###")
    assert glider.shape == glider.moved(7, -9).shape != glider.turned().shape


def test_the_empty_set():
    assert (EMPTY.population, EMPTY.bounds, list(EMPTY)) == (0, None, [])
    assert EMPTY.turned() == EMPTY.flipped_x() == EMPTY.moved(1, 1) == Cells.from_array(np.zeros((0, 0), bool))


def test_the_widest_set():
    assert Cells.of([(-(2**60), 0), (2**60, 0)]).bounds.width == 2**61 + 1
    with pytest.raises(GlowlifeError, match="apart"):
        Cells.of([(0, 0), (2**63, 0)])
