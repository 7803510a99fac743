"""One generation of the live cells, in place, by each of a program's methods. A row's lowest bit is its west end."""

from engine.bits import Words
from engine.jit import inlined, subroutine
from engine.kernel.program import DATA, MAX_NODES
from engine.kernel.vectors import LANES, Vector, fill_row, filler, load_row, loader, store

_BAND = 4  # rows that go through a diagram together, to share the cost of reading it
_BAND_WORDS = _BAND * LANES
DIAGRAM_WORDS = MAX_NODES * _BAND_WORDS
_load_band, _fill_band = loader(_BAND_WORDS), filler(_BAND_WORDS)


@inlined
def _life(alive: Vector, ones: Vector, carry: Vector, above: Vector, sides: Vector, below: Vector) -> Vector:
    """The count of neighbours is `ones` plus twice the sum of the other four."""
    two_or_three = (above ^ below ^ sides ^ carry) & ~(above & below | sides & carry)
    return two_or_three & (ones | alive)


@inlined
def _terms(line: Words, first: int, alive: Vector, ones: Vector) -> Vector:
    """Four terms of the polynomial: those that differ only in the cell itself and the count's lowest bit."""
    first += DATA
    return alive & line[first + 1] ^ line[first] ^ ones & (alive & line[first + 3] ^ line[first + 2])


@inlined
def _by_count(
    line: Words, alive: Vector, ones: Vector, carry: Vector, above: Vector, sides: Vector, below: Vector
) -> Vector:
    twos = above ^ below ^ sides ^ carry
    fours = above & below ^ sides & carry ^ (above ^ below) & (sides ^ carry)
    eight = above & below & sides & carry
    low = _terms(line, 0, alive, ones) ^ twos & _terms(line, 4, alive, ones)
    high = _terms(line, 8, alive, ones) ^ twos & _terms(line, 12, alive, ones)
    return low ^ fours & high ^ eight & (alive & line[DATA + 17] ^ line[DATA + 16])


@inlined
def _row_sums(row: Vector) -> tuple[Vector, Vector, Vector, Vector]:
    """Two-bit counts along a row: of a cell's two sides, and of the sides with the cell itself."""
    ones, twos = row << 1 ^ row >> 1, row << 1 & row >> 1
    return ones, twos, ones ^ row, twos | ones & row


@inlined
def step_by_adders(work: Words, start: int, rows: int, line: Words, is_life: bool) -> None:
    """Step `rows` rows from word `start`. The sums of three rows stay in registers as they move down."""
    _, _, above1, above2 = _row_sums(load_row(work, start - LANES))
    row = load_row(work, start)
    sides1, sides2, level1, level2 = _row_sums(row)
    for at in range(start, start + rows * LANES, LANES):
        next_row = load_row(work, at + LANES)
        next1, next2, below1, below2 = _row_sums(next_row)
        ones, carry = above1 ^ below1 ^ sides1, above1 & below1 | (above1 ^ below1) & sides1
        if is_life:
            store(work, at, _life(row, ones, carry, above2, sides2, below2))
        else:
            store(work, at, _by_count(line, row, ones, carry, above2, sides2, below2))
        row, above1, above2, sides1, sides2, level1, level2 = next_row, level1, level2, next1, next2, below1, below2


@subroutine
def step_by_diagram(work: Words, start: int, rows: int, line: Words, spare: int, nodes: int) -> None:
    """Like `step_by_adders`. `spare` is room for a window, and `nodes` for DIAGRAM_WORDS words."""
    store(work, nodes, _fill_band(0))
    store(work, nodes + _BAND_WORDS, _fill_band(-1))
    for band in range(0, rows * LANES, _BAND_WORDS):
        branches, node = DATA + 28, nodes + 2 * _BAND_WORDS
        for level in range(DATA + 1, DATA + 28, 3):
            column = line[level + 1]
            cell = _load_band(work, start + band + line[level] * LANES) << max(-column, 0) >> max(column, 0)
            for _ in range(line[level + 2]):
                dead = _load_band(work, nodes + line[branches] * _BAND_WORDS)
                live = _load_band(work, nodes + line[branches + 1] * _BAND_WORDS)
                store(work, node, dead & ~cell | live & cell)
                branches, node = branches + 2, node + _BAND_WORDS
        store(work, spare + band, _load_band(work, nodes + line[DATA] * _BAND_WORDS))
    for at in range(0, rows * LANES, LANES):
        store(work, start + at, load_row(work, spare + at))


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
    carry = dying | lives ^ load_row(work, at)
    stays = fill_row(0)
    for plane in range(planes):
        stays |= load_row(work, at + plane * plane_words) ^ -(states - 1 >> plane & 1)
    for plane in range(planes):
        bit = load_row(work, at + plane * plane_words)
        store(work, at + plane * plane_words, (bit ^ carry) & stays)
        carry &= bit
    return lives & ~dying
