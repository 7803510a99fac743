import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cells import EMPTY, Cells
from engine.rect import Rect
from engine.tree import Tree
from engine.tree.layers import Layers
from engine.tree.tree import TooManyCellsError

near = st.integers(-150, 150)
far = st.one_of(near, st.integers(-(10**30), 10**30))
points = st.dictionaries(st.tuples(near, near), st.sampled_from([1, 1, 2, 5, 255]), max_size=40)
cell_sets = st.builds(lambda cells, x, y: Cells.of((*p, s) for p, s in cells.items()).moved(x, y), points, far, far)


def solid(level):
    leaves = np.array([[[0] * 32], [[2**32 - 1] * 32]], np.uint32)
    return Tree.from_layers(Layers(leaves, [np.array([[0] * 4, [1] * 4])] * (level - 5)))


@given(cell_sets)
def test_a_tree_holds_the_cells_that_it_was_given(cells):
    tree = Tree.from_cells(cells)
    assert (tree.population, tree.bounds, tree.to_cells()) == (cells.population, cells.bounds, cells)


@given(cell_sets, far, far)
def test_moving(cells, dx, dy):
    assert Tree.from_cells(cells).moved(dx, dy).to_cells() == cells.moved(dx, dy)


@given(cell_sets, near, near, st.integers(1, 300), st.integers(1, 300))
def test_listing_an_area(cells, x, y, width, height):
    area = Rect(cells.x + x, cells.y + y, width, height)
    assert Tree.from_cells(cells).to_cells(area) == cells.clipped(area)


@given(cell_sets, st.integers(2, 256))
def test_dropping_states(cells, states):
    tree, wanted = Tree.from_cells(cells).with_states_below(states), cells.with_states_below(states)
    assert (tree.to_cells(), tree.bounds) == (wanted, wanted.bounds)


def test_a_dense_soup():
    soup = Cells.from_array(np.random.default_rng(1).random((200, 333)) < 0.5, -77, 13)
    assert Tree.from_cells(soup).to_cells() == soup


@pytest.mark.parametrize("level", [30, 700])
def test_a_huge_square_is_exact_and_is_never_listed(level):
    tree = solid(level).moved(3, -5)
    half = 2 ** (level - 1)
    assert (tree.population, tree.bounds) == (4**level, Rect(3 - half, -5 - half, 2 * half, 2 * half))
    assert tree.to_cells(Rect(half, 0, 10, 2)).population == 6
    assert tree.to_cells(Rect(4 * half, 0, 10, 2)) == EMPTY
    with pytest.raises(TooManyCellsError, match="macrocell"):
        tree.to_cells()
