"""One generation of the live cells, by counting neighbours with adders. A row's lowest bit is its west end."""

from engine.bits import Words
from engine.jit import inlined
from engine.kernel.program import DATA
from engine.vectors import LANES, Vector, load_row, store


@inlined
def _life(alive: Vector, ones: Vector, carry: Vector, above: Vector, sides: Vector, below: Vector) -> Vector:
    """The count of neighbours is `ones` plus twice the sum of the other four."""
    two_or_three = (above ^ below ^ sides ^ carry) & ~((above & below) | (sides & carry))
    return two_or_three & (ones | alive)


@inlined
def _terms(line: Words, first: int, alive: Vector, ones: Vector) -> Vector:
    """Four terms of the polynomial: those that differ only in the cell itself and the count's lowest bit."""
    first += DATA
    return (alive & line[first + 1]) ^ line[first] ^ (ones & ((alive & line[first + 3]) ^ line[first + 2]))


@inlined
def _by_count(
    line: Words, alive: Vector, ones: Vector, carry: Vector, above: Vector, sides: Vector, below: Vector
) -> Vector:
    twos = above ^ below ^ sides ^ carry
    fours = (above & below) ^ (sides & carry) ^ ((above ^ below) & (sides ^ carry))
    eight = above & below & sides & carry
    low = _terms(line, 0, alive, ones) ^ (twos & _terms(line, 4, alive, ones))
    high = _terms(line, 8, alive, ones) ^ (twos & _terms(line, 12, alive, ones))
    return low ^ (fours & high) ^ (eight & ((alive & line[DATA + 17]) ^ line[DATA + 16]))


@inlined
def _row_sums(row: Vector) -> tuple[Vector, Vector, Vector, Vector]:
    """Two-bit counts along a row: of a cell's two sides, and of the sides with the cell itself."""
    ones, twos = (row << 1) ^ (row >> 1), (row << 1) & (row >> 1)
    return ones, twos, ones ^ row, twos | (ones & row)


@inlined
def step_by_adders(work: Words, start: int, stop: int, line: Words, is_life: bool) -> None:
    """Step words `start` up to `stop` in place. The sums of three rows stay in registers as they move down."""
    _, _, above1, above2 = _row_sums(load_row(work, start - LANES))
    row = load_row(work, start)
    sides1, sides2, level1, level2 = _row_sums(row)
    for at in range(start, stop, LANES):
        next_row = load_row(work, at + LANES)
        next1, next2, below1, below2 = _row_sums(next_row)
        ones = above1 ^ below1 ^ sides1
        carry = (above1 & below1) | ((above1 ^ below1) & sides1)
        if is_life:
            store(work, at, _life(row, ones, carry, above2, sides2, below2))
        else:
            store(work, at, _by_count(line, row, ones, carry, above2, sides2, below2))
        row = next_row
        above1, above2 = level1, level2
        sides1, sides2 = next1, next2
        level1, level2 = below1, below2
