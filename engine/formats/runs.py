"""The body of an RLE file, to and from strips of cells. Rows of text are read here too, as runs without counts."""

import numpy as np
from numpy.typing import NDArray

from engine.bits import bits_between, state_at, trailing_zeros
from engine.cells import MAX_SPAN, Cells, Words
from engine.errors import GlowlifeError
from engine.formats.errors import LineError, stray_state
from engine.formats.limits import MAX_CELLS, MAX_FILE_BYTES, USE_MACROCELL, max_strips, too_many_cells
from engine.jit import kernel, subroutine

Bytes = NDArray[np.uint8]

# An alphabet says what each byte means: a state from 0 up, or one of these.
DIGIT, BLANK, NEXT_ROW, PREFIX, COMMENT, END, STRAY = range(-1, -8, -1)
_NO_FAULT, _STRAY_BYTE, _STRAY_STATE, _TOO_FAR, _TOO_MANY = range(5)
_LINE_LENGTH = 70
_PIECE = 2**20  # bytes
_NEWLINE, _DOLLAR, _BANG, _DOT, _ZERO, _A, _X, _DEAD, _LIVE, _P = b"\n$!.0AXbop"
_LETTERS = _X - _A + 1


def alphabet(meanings: dict[bytes, int]) -> Words:
    table = np.full(256, STRAY)
    for symbols, meaning in meanings.items():
        table[list(symbols)] = meaning
    return table


RLE = alphabet(
    {b"0123456789": DIGIT, b" \t\n\f\v": BLANK, b"$": NEXT_ROW, b"#": COMMENT, b"!\x1a": END, b"pqrstuvwxy": PREFIX}
    | {b"b.": 0, b"o": 1}
    | {bytes([_A + letter]): letter + 1 for letter in range(_LETTERS)}
)


TWO_STATES = np.arange(2)


def read_runs(data: bytes, start: int, symbols: Words, states: Words) -> Cells:
    """The cells in data[start:], from (0, 0). `states[n]` is what state n becomes, or -1 to refuse it."""
    planes = int(states.max()).bit_length()
    text = np.frombuffer(data, np.uint8)[start:]
    room = min(len(text) // 8 + 64, max_strips(planes))
    while True:  # at most twice: a pass that runs out of room still counts the strips
        xs, ys = np.empty(room, np.int64), np.empty(room, np.int64)
        bits = np.zeros((room, planes), np.int64)
        count, fault, at, state = _read(text, symbols, states, max_strips(planes), xs, ys, bits)
        if fault:
            offset = start + min(at, len(text) - 1)
            stray = data[offset : offset + 4].decode(errors="replace")[0]
            causes = {
                _STRAY_BYTE: f"{stray!r} does not belong among the cells",
                _STRAY_STATE: stray_state(state, len(states)),
                _TOO_FAR: "a run reaches further than 2^62 cells",
                _TOO_MANY: too_many_cells(planes),
            }
            raise LineError(data, offset, causes[fault])
        if count <= room:
            return Cells.from_strips(xs[:count], ys[:count], bits[:count])
        room = count


def write_runs(cells: Cells, multistate: bool) -> list[bytes]:
    """Lines of at most 70 characters, ending in `!`. In pieces: one large copy would hold up every other thread."""
    out = np.empty(min(len(cells.xs) * 200 + 512, MAX_FILE_BYTES), np.uint8)
    length = _write(cells.xs, cells.ys, cells.bits, multistate, out)
    if length < 0:
        raise GlowlifeError(f"too large for RLE: {USE_MACROCELL}")
    return [out[at : min(at + _PIECE, length)].tobytes() for at in range(0, length, _PIECE)]


@kernel
def _read(text: Bytes, symbols: Words, states: Words, most: int, xs: Words, ys: Words, bits: Words) -> tuple[int, ...]:
    """Returns the number of strips, stored or not, then any fault, where it lies, and the state at fault."""
    count = run = population = x = y = at = state = 0
    strip_x = -1
    fault = _NO_FAULT
    while at < len(text):
        state = symbols[text[at]]
        if state == DIGIT:
            run = run * 10 + text[at] - _ZERO if run <= MAX_SPAN // 10 else MAX_SPAN + 1
        elif state == COMMENT:
            whole_line = at == 0 or text[at - 1] == _NEWLINE  # such a line is not a row
            while at + 1 < len(text) and text[at + 1] != _NEWLINE:
                at += 1
            at += whole_line
        elif state == END:
            break
        elif state != BLANK:
            run = max(run, 1)
            if state == STRAY or run > MAX_SPAN - (y if state == NEXT_ROW else x):
                fault = _STRAY_BYTE if state == STRAY else _TOO_FAR
                break
            if state == PREFIX:
                after = at + 1
                while after < len(text) and symbols[text[after]] == BLANK:
                    after += 1
                state = 1
                if after < len(text) and _A <= text[after] <= _X:
                    state = (text[at] - _P + 1) * _LETTERS + symbols[text[after]]
                    at = after
            if state == NEXT_ROW:
                x, y = 0, y + run
                strip_x = -1
            elif state >= len(states) or states[state] < 0:
                fault = _STRAY_STATE
                break
            elif states[state] == 0:
                x += run
            else:
                population += run
                if population > MAX_CELLS or count > most:
                    break
                for left in range(x & -64, x + run, 64):
                    count += left != strip_x
                    strip_x = left
                    if count <= len(xs):
                        xs[count - 1], ys[count - 1] = left, y
                        columns = bits_between(x - left, x + run - left)
                        for plane in range(bits.shape[1]):
                            bits[count - 1, plane] |= columns * ((states[state] >> plane) & 1)
                x += run
            run = 0
        at += 1
    if population > MAX_CELLS or count > most:
        fault = _TOO_MANY
    return count, fault, at, state


@kernel
def _write(xs: Words, ys: Words, bits: Words, multistate: bool, out: Bytes) -> int:
    """Returns the length of the text, or -1 when `out` is too short."""
    at = line = state = start = end = y = np.int64(0)  # the open run has `state` from column `start`
    for strip in range(len(xs)):
        if at > len(out) - 256:
            return -1
        if state and (ys[strip] != y or xs[strip] != end):
            at, line = _put(out, at, line, end - start, _symbol(state, multistate))
            state, start = np.int64(0), end
        if ys[strip] != y:
            at, line = _put(out, at, line, ys[strip] - y, np.int64(_DOLLAR))
            start, y = np.int64(0), ys[strip]
        edges = 1
        for plane in range(bits.shape[1]):
            edges |= bits[strip, plane] ^ (bits[strip, plane] << 1)
        while edges:
            column = trailing_zeros(edges)
            edges &= edges - 1
            found = state_at(bits, strip, column)
            if found != state:
                if xs[strip] + column > start:
                    at, line = _put(out, at, line, xs[strip] + column - start, _symbol(state, multistate))
                state, start = np.int64(found), xs[strip] + column
        end = xs[strip] + 64
    if state:
        at, line = _put(out, at, line, end - start, _symbol(state, multistate))
    return _put(out, at, line, np.int64(1), np.int64(_BANG))[0]


@subroutine
def _symbol(state: int, multistate: bool) -> int:
    """A state's letter, with its prefix, if any, in the second byte."""
    if not multistate:
        return _LIVE if state else _DEAD
    if not state:
        return _DOT
    prefix = (state - 1) // _LETTERS
    return _A + (state - 1) % _LETTERS + ((_P + prefix - 1) << 8 if prefix else 0)


@subroutine
def _put(out: Bytes, at: int, line: int, run: int, symbol: int) -> tuple[int, int]:
    """Write one run at `at`, in the line that starts at `line`. Returns both, moved on."""
    digits = 0
    rest = run if run > 1 else 0
    while rest:
        digits += 1
        rest //= 10
    length = digits + 1 + (symbol > 255)
    if at + length - line > _LINE_LENGTH:
        out[at] = _NEWLINE
        at = line = at + 1
    for place in range(digits):
        out[at + digits - 1 - place] = _ZERO + run % 10
        run //= 10
    out[at + digits] = symbol >> 8
    out[at + length - 1] = symbol & 255
    return at + length, line
