"""Arrangements of a cell's live neighbours: 8-bit masks, numbered clockwise from north (0) to north-west (7)."""

from collections.abc import Iterable

Arrangements = frozenset[int]
ALL = frozenset(range(256))
OFFSETS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))

# The neighbours that count, by a rule's suffix: all eight, hexagonal (no NE or SW), von Neumann (N, E, S, W).
NEIGHBOURHOODS = {"": 0b11111111, "H": 0b11011101, "V": 0b01010101}

# One example of each of Alan Hensel's letters. Counts 5 to 7 are the complements of 3 to 1.
_EXAMPLES = {
    1: "c1 e0",
    2: "c13 e02 k03 a01 i04 n15",
    3: "c135 e024 k025 a012 i017 n013 y035 q015 j016 r014",
    4: "c1357 e0246 k0136 a0123 i0134 n0137 y0135 q0125 j0146 r0124 t0147 w0156 z0145",
}


def with_counts(counts: Iterable[int], neighbourhood: str = "") -> Arrangements:
    wanted = set(counts)
    return frozenset(mask for mask in ALL if (mask & NEIGHBOURHOODS[neighbourhood]).bit_count() in wanted)


def complements(arrangements: Arrangements) -> Arrangements:
    return frozenset(mask ^ 255 for mask in arrangements)


def _turns_and_flips(digits: str) -> Arrangements:
    return frozenset(
        sum(1 << ((flip * int(digit) + turn) % 8) for digit in digits) for flip in (1, -1) for turn in (0, 2, 4, 6)
    )


def _letters(count: int) -> dict[str, Arrangements]:
    if count > 4:
        return {letter: complements(masks) for letter, masks in _letters(8 - count).items()}
    return {example[0]: _turns_and_flips(example[1:]) for example in sorted(_EXAMPLES.get(count, "").split())}


LETTERS = {count: _letters(count) for count in range(9)}  # by the number of neighbours, then by Hensel's letter
