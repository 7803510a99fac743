"""The dying states of Generations rules. A cell's state is a binary number, with one bit in each plane."""

from engine.bits import Words
from engine.jit import inlined
from engine.vectors import Vector, fill_row, load_row, store


@inlined
def dying_cells(work: Words, at: int, plane_words: int, planes: int) -> Vector:
    dying = fill_row(0)
    for plane in range(1, planes):
        dying |= load_row(work, at + plane * plane_words)
    return dying


@inlined
def age_row(work: Words, at: int, plane_words: int, planes: int, states: int, lives: Vector) -> Vector:
    """Move a row of a Generations rule on, given where the rule says `lives`. Returns its new live cells.

    Birth, death and ageing all add one to a cell's state, and the last state wraps to 0.
    """
    dying = dying_cells(work, at, plane_words, planes)
    carry = dying | (lives ^ load_row(work, at))
    stays = fill_row(0)
    for plane in range(planes):
        stays |= load_row(work, at + plane * plane_words) ^ -(((states - 1) >> plane) & 1)
    for plane in range(planes):
        bit = load_row(work, at + plane * plane_words)
        store(work, at + plane * plane_words, (bit ^ carry) & stays)
        carry &= bit
    return lives & ~dying
