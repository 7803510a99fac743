"""Life 1.05, which is blocks of rows, and Life 1.06, which is a list of coordinates."""

import re
from dataclasses import replace

import numpy as np

from engine.cells import MAX_SPAN, Cells
from engine.errors import GlowlifeError
from engine.formats.errors import LineError
from engine.formats.heading import INTEGER, Heading, end_of_head, head_bytes, labelled_lines, lines_of
from engine.formats.limits import MAX_HEAD_BYTES, listed_cells
from engine.formats.runs import BLANK, NEXT_ROW, TWO_STATES, alphabet, read_runs
from engine.pattern import Pattern
from engine.rules import LIFE, Rule
from engine.rules.arrangements import ALL

_MAX_LINES_105 = 2**19
_MAX_CELLS_106 = 2**22
_ROWS = alphabet({b".": 0, b"*Oo": 1, b"\n": NEXT_ROW, b" \t\x1a": BLANK})
_VERSION = re.compile(rb"(?im)^[ \t]*+#[ \t]*life[ \t]*(1\.0[56])")
_BLOCK = re.compile(rb"(?m)^#P\b.*\n[.*]+$")  # XLife wrote such blocks with no first line
_PAIR = rf"{INTEGER}(?:[ \t]*+[,;][ \t]*+|[ \t]++){INTEGER}"
_PAIRS = re.compile(rf"(?:\s*+(?:{_PAIR}[ \t]*+|#.*+)(?:\n|\Z))*+[\s\x1a]*+".encode())
_FIRST_PAIR = re.compile(rf"\s*+{_PAIR}".encode())
_SAVED_FROM = re.compile(r"#D Saved from (\S+) at generation (\d+)")


def recognises_105(data: bytes) -> bool:
    return _version(data) == b"1.05" or bool(_BLOCK.search(data, 0, MAX_HEAD_BYTES))


def recognises_106(data: bytes) -> bool:
    """Golly reads coordinates under either first line."""
    version = _version(data)
    return version == b"1.06" or (version == b"1.05" and bool(_FIRST_PAIR.match(data, end_of_head(data))))


def read_105(data: bytes, rule: Rule | None) -> Pattern:
    if data.count(b"\n") > _MAX_LINES_105:
        raise GlowlifeError(f"a Life 1.05 file may have at most {_MAX_LINES_105:,} lines")
    heading = Heading(rule)
    head_lines = data.count(b"\n", 0, end_of_head(data))
    rows = data.split(b"\n")
    corners = []
    x = y = 0
    for index, row in enumerate(rows):
        corners.append((x, y))
        if index < head_lines or row.lstrip().startswith(b"#"):
            line = row.decode(errors="surrogateescape").strip()
            rows[index] = b""
            if re.match(r"#[Pp](?![A-Za-z])", line):
                x, y = _corner(line, index + 1)
            elif line:
                _read_comment(heading, line, index + 1)
        elif row.strip():
            y += 1
    # Each row is read at the height of its line in the file, then moved to its place in its block.
    cells = read_runs(b"\n".join(rows), 0, _ROWS, TWO_STATES)
    xs, ys = np.array(corners)[cells.y + cells.ys].T
    return heading.pattern(Cells.from_strips(xs + cells.xs, ys, cells.bits, cells.x))


def read_106(data: bytes, rule: Rule | None) -> Pattern:
    heading = Heading(rule)
    start = end_of_head(data)
    for number, line in lines_of(data[:start]):
        _read_comment(heading, line, number)
    if data.count(b"\n", start) > _MAX_CELLS_106:
        raise GlowlifeError(f"a Life 1.06 file may list at most {_MAX_CELLS_106:,} cells")
    good = _PAIRS.match(data, start)
    if good and good.end() < len(data):
        raise LineError(data, good.end(), "expected two whole numbers, x and y")
    body = re.sub(rb"#.*", b"", data[start:]).translate(bytes.maketrans(b",;\x1a", b"   ")).strip()
    numbers = np.fromstring(body, np.int64, sep=" ")
    if len(numbers) and max(-int(numbers.min()), int(numbers.max())) > MAX_SPAN:  # numpy has clipped them
        exact = map(int, body.split())
        return heading.pattern(Cells.of(zip(exact, exact, strict=True)))
    return heading.pattern(Cells.from_points(numbers[::2], numbers[1::2]))


def write_106(pattern: Pattern) -> bytes:
    cells = listed_cells(pattern, "Life 1.06", many_states=False)
    if cells.population > _MAX_CELLS_106:
        raise GlowlifeError(f"Life 1.06 may list at most {_MAX_CELLS_106:,} cells: save them as RLE")
    comments = [f"#D {line}".rstrip() for line in labelled_lines(pattern)]
    head = head_bytes(["#Life 1.06", *_rule_lines(pattern), *comments])
    return head + "".join(f"{x} {y}\n" for x, y, _ in cells).encode()


def _rule_lines(pattern: Pattern) -> list[str]:
    """Golly starts the file at generation 0, so an odd generation under B0 needs the rule that starts on that step."""
    rule = pattern.rule
    if rule.alternates and pattern.generation % 2:
        return [f"#R {_steps_swapped(rule)}", f"#D Saved from {rule} at generation {pattern.generation}"]
    return [] if rule == LIFE else [f"#R {rule}"]


def _steps_swapped(rule: Rule) -> Rule:
    """The rule whose even step is this one's odd step, and the other way round: its black and white reversal."""
    births, survivals = rule.transitions(1)
    return replace(rule, births=ALL - births, survivals=ALL - survivals)


def _version(data: bytes) -> bytes | None:
    match = _VERSION.search(data, 0, MAX_HEAD_BYTES)
    return match[1] if match and match.start() < end_of_head(data) else None


def _corner(line: str, number: int) -> tuple[int, int]:
    if not line[2:]:
        return 0, 0
    if not (match := re.fullmatch(r"\s*([-+]?\d{1,18})[\s,]+([-+]?\d{1,18})", line[2:])):
        raise GlowlifeError(f"line {number}: expected a block's corner, like #P -1 -1")
    return int(match[1]), int(match[2])


def _read_comment(heading: Heading, line: str, number: int) -> None:
    if line.upper() == "#N":
        heading.stated = LIFE
    elif re.match(r"#[Rr](\s|[\d/])", line):
        heading.set_rule(line[2:], number)
    elif saved := _SAVED_FROM.fullmatch(line):
        heading.set_rule(saved[1], number)
        heading.set_generation(saved[2], number)
    elif re.match(r"#[DCdc](\s|$)", line):
        heading.add_labelled(line[3:], number)
    elif not _VERSION.match(line.encode(errors="surrogateescape")):
        heading.add_tagged(line)
