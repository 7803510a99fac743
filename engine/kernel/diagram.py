"""One generation of the live cells by a decision diagram, which can express any rule.

A diagram costs ten times what Life's adders do, so it is spared the work that it has done before. Most of a world
is empty, still or blinking: where a row and the two beside it are as they were two generations ago, so is the
answer. The remaining rows, from all the windows, are packed together and go through the diagram in bands.
"""

import numpy as np

from engine.bits import Words, bits_between, shift_down, trailing_zeros
from engine.jit import inlined, subroutine
from engine.kernel.program import DATA, MAX_NODES
from engine.vectors import LANES, fill_row, filler, load_row, loader, nonzero_words, store

_BAND = 4 * LANES  # words that go through a diagram together, to share the cost of reading it
_WINDOW = 64 * LANES + _BAND
# The diagram's room. For even and for odd generations it remembers the last cells seen, and then its answer.
_ANSWERS = _WINDOW
_ABOVE, _LEVEL, _BELOW, _PLACES, _NODES = (slot * _WINDOW for slot in range(4, 9))
DIAGRAM_WORDS = _NODES + MAX_NODES * _BAND
_load_band, _fill_band = loader(_BAND), filler(_BAND)


@inlined
def forget_answers(room: Words) -> None:
    """Start from what holds in every rule: no cells give no cells."""
    for at in range(0, 4 * _WINDOW, LANES):
        store(room, at, fill_row(0))


@inlined
def share_answers(room: Words) -> None:
    """Let the second generation use what the first found, when both follow the same transitions."""
    for at in range(0, 2 * _WINDOW, LANES):
        store(room, 2 * _WINDOW + at, load_row(room, at))


@inlined
def _evaluate(room: Words, band: int, line: Words) -> None:
    """Replace a band of the packed rows at _LEVEL by their next generation."""
    branches = np.uint32(DATA + 28)
    node = _NODES + 2 * _BAND
    for level in range(DATA + 1, DATA + 28, 3):
        column = line[level + 1]
        cell = (_load_band(room, _LEVEL + line[level] * _WINDOW + band) << max(-column, 0)) >> max(column, 0)
        for _ in range(line[level + 2]):
            dead = _load_band(room, _NODES + line[np.uint32(branches)] * _BAND)
            live = _load_band(room, _NODES + line[np.uint32(branches + 1)] * _BAND)
            store(room, node, dead ^ ((dead ^ live) & cell))
            branches = np.uint32(branches + 2)
            node += _BAND
    store(room, _LEVEL + band, _load_band(room, _NODES + line[DATA] * _BAND))


@subroutine
def step_by_diagram(cells: Words, start: int, stop: int, line: Words, spoiled: int, room: Words) -> None:
    """Step words `start` up to `stop` of the windows, whose outer `spoiled` columns no longer matter."""
    seen = (spoiled & 1) * 2 * _WINDOW
    columns = bits_between(spoiled, 64 - spoiled)
    count = 0
    differs_above = 0  # bit i is about word i of the two rows before this batch of 64 words
    for first in range(start - LANES, stop + LANES, 64):
        differs = 0
        words = min(64, stop + LANES - first)
        for at in range(first, first + words, LANES):
            row = load_row(cells, at)
            differs |= nonzero_words((row ^ load_row(room, seen + at)) & columns) << (at - first)
            store(room, seen + at, row)
        # Bit i of `stale` is about the word one row above word i.
        stale = differs | (differs << LANES) | (differs << (2 * LANES)) | differs_above | (differs_above >> LANES)
        stale &= bits_between(start + LANES - first, words)
        differs_above = shift_down(differs, 64 - 2 * LANES)
        while stale:
            at = first + trailing_zeros(stale) - LANES
            stale &= stale - 1
            room[np.uint64(_PLACES + count)] = at
            for down in range(3):
                room[np.uint64(_ABOVE + down * _WINDOW + count)] = cells[np.uint64(at + (down - 1) * LANES)]
            count += 1

    store(room, _NODES + _BAND, _fill_band(-1))
    for band in range(0, count, _BAND):
        _evaluate(room, band, line)
    for packed in range(count):
        room[np.uint64(seen + _ANSWERS + room[_PLACES + packed])] = room[_LEVEL + packed]
    for at in range(start, stop, LANES):
        store(cells, at, load_row(room, seen + _ANSWERS + at))
