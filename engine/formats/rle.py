"""Run-length encoding, with Golly's extensions: many states, a position and a generation."""

import re

from engine.errors import GlowlifeError
from engine.formats.errors import LineError
from engine.formats.heading import INTEGER, Heading, end_of_head, head_bytes, lines_of, more_patterns, tagged_lines
from engine.formats.limits import MAX_HEAD_BYTES, MAX_LOOSE_BYTES, listed_cells
from engine.formats.runs import RLE, read_runs, write_runs
from engine.pattern import Pattern
from engine.rules import Rule

_HEADER = re.compile(rb"^[ \t]*+[`\"']*+(?:[xy]|rule)[ \t]*+=.*", re.MULTILINE | re.IGNORECASE)
_SIZES = rb"x[ \t]*+=[ \t]*+\d++[ \t,;]*+y[ \t]*+=[ \t]*+\d"
_HEADER_AFTER_WORDS = re.compile(rb"^(?![ \t]*+[#!]).*?(" + _SIZES + rb".*)", re.MULTILINE | re.IGNORECASE)
_BEFORE_JOINED_BODY = re.compile(rb"[^#]*?(?=[ \t][\d.A-Xbo-y$]+[$!])")  # chats join lines
_FIELD = re.compile(r"([a-z]+)\s*=\s*(.*?)[\s,;]*(?=(?<![a-z])[a-z]+\s*=|$)", re.IGNORECASE)
# With no header, `wow!` is a word and `011$` is a row of digits.
_HEADERLESS = re.compile(rb"(?=[\d\s$]*+[^\d\s$!])(?:[\d.A-Xbo\s]++|[p-y]\s*+[A-X])*+[$!]")
_WHOLE_BODY = re.compile(rb"(?m)^[\dbo$ ]*+(?<=[\dbo$])!")
_LAST_LINE = re.compile(rb"(?m)^[> ]*+(?=\S*[bo$A-X])[\dbo$.A-X]++(?<![A-X]{2})!")
_IN_CAPITALS = re.compile(rb"[\d\sB$]*+O[\d\sBO$]*+(?:!|\Z)")
_DIGITS_ONLY = re.compile(rb"[\s$]*+[01]{2}[01\s$]*+(?:!|\Z)")
_ONE_ROW = re.compile(rb"(?:\s*+(?:#.*+|(?i:y|rule)[ \t]*+=.*+))*+\s*+[^\n\[({]*+\s*+")
_MAX_HEADER_LENGTH = 5000
_MAX_TAIL_BYTES = MAX_HEAD_BYTES // 4  # so that it still fits among the comments when it is saved


def recognises(data: bytes) -> bool:
    """Not a grid or a list under a line like a header, and not RLE in a program's string."""
    if not (header := _find_header(data)) or b"\\n" in header[0] or _DIGITS_ONLY.match(data, header.end()):
        return False
    has_marks = data.find(b"$", header.start()) >= 0 or data.find(b"!", header.start()) >= 0
    return has_marks or bool(_ONE_ROW.fullmatch(data, header.end()))


def recognises_headerless(data: bytes) -> bool:
    return bool(_HEADERLESS.match(data, end_of_head(data)))


def read(data: bytes, rule: Rule | None) -> Pattern:
    heading = Heading(rule)
    header = _find_header(data)
    start = header.start() if header else end_of_head(data)
    for number, line in lines_of(data[:start]):
        _read_comment(heading, line, number)
    width = height = 0
    for _ in range(3):  # x, y and the rule may each have a line
        if not header:
            break
        joined = _BEFORE_JOINED_BODY.match(data, header.start(), min(header.end(), header.start() + _MAX_HEADER_LENGTH))
        start = joined.end() if joined else header.end()
        sizes = _read_header(heading, data, header.start(), start)
        width, height = sizes.get("x", width), sizes.get("y", height)
        header = _HEADER.match(data, start + 1)
    if width and height and not re.compile(rb"\S").search(data, start):
        raise LineError(data, start, "the file ends after its header, with no cells")
    _place_on_grid(heading, width, height)
    in_capitals = len(heading.states) == 2 and _IN_CAPITALS.match(data, start)
    cells = read_runs(data.lower() if in_capitals else data, start, RLE, heading.states)
    rows = cells.bounds.bottom if cells.bounds else 0
    if (end := _find_end(data, start)) >= 0:
        notice = _read_tail(heading, data[end + 1 : end + MAX_LOOSE_BYTES])
    else:
        where = f" after {rows:,} of {height:,} rows" if rows < height else ""
        notice = f"it ends with no '!'{where}, so it may be cut off" if rows < height or (rows and not height) else ""
    return heading.pattern(cells).with_notice(notice)


def write(pattern: Pattern) -> bytes:
    cells = listed_cells(pattern, "RLE")
    x, y, width, height = cells.bounds or (0, 0, 0, 0)
    lines = [*tagged_lines(pattern), f"x = {width}, y = {height}, rule = {pattern.rule}"]
    if x or y or pattern.generation or pattern.rule.topology.bounded:
        lines.insert(0, f"#CXRLE Pos={x},{y}" + (f" Gen={pattern.generation}" if pattern.generation else ""))
    return b"".join([head_bytes(lines), *write_runs(cells, pattern.rule.states > 2), b"\n"])


def _find_header(data: bytes) -> re.Match[bytes] | None:
    """The first header, unless a whole pattern comes before it. Words may come before it on its line."""
    found = _HEADER.search(data, 0, MAX_HEAD_BYTES)
    start = found.start() if found else MAX_HEAD_BYTES
    if data.find(b"=", 0, start) >= 0 and (later := _HEADER_AFTER_WORDS.search(data, 0, start)):
        # Chat may speak of a place, as in `at x = 3, y = 4 it dies`, above the header itself.
        is_chat = found and data.find(b"!", later.start(1), start) < 0 and re.search(_SIZES, found[0])
        start = start if is_chat else later.start(1)
    if start == MAX_HEAD_BYTES or _WHOLE_BODY.search(data, 0, start):
        return None
    return re.compile(rb".*").match(data, start)


def _place_on_grid(heading: Heading, width: int, height: int) -> None:
    """As Golly does: on the file's own grid by the header's sizes, or in the grid's corner if they do not fit."""
    grid = heading.rule.topology
    if not grid.bounded:
        heading.place_board(width, height)
    elif not heading.position:
        fits = 0 < width <= (grid.width or width) and 0 < height <= (grid.height or height)
        across, down = (width, height) if fits else (grid.width, grid.height)
        heading.position = -(across // 2), -(down // 2)


def _find_end(data: bytes, start: int) -> int:
    """Where the `!` that ends the cells is, or -1. One in a comment does not count."""
    while (end := data.find(b"!", start)) >= 0:
        if data.find(b"#", max(start, data.rfind(b"\n", start, end)), end) < 0:
            return end
        if (start := data.find(b"\n", end)) < 0:
            break
    return -1


def _read_tail(heading: Heading, tail: bytes) -> str:
    """Keep what follows the cells as comments, up to any further pattern. Returns what was left out."""
    headers = [found.start() for found in _HEADER_AFTER_WORDS.finditer(tail)]
    bodies = [found.start() for found in _LAST_LINE.finditer(tail)]
    if headers and bodies:
        more = len(headers)
        words = tail[: min(headers[0], bodies[0], _MAX_TAIL_BYTES)]
        words = re.split(rb"(?m)^#N ", words)[0]  # the next pattern's name
    else:
        more = sum(b"$" in line for line in _LAST_LINE.findall(tail))
        words = tail
    for _, line in lines_of(words[:_MAX_TAIL_BYTES]):
        heading.add_tagged(line)
    if more:
        return more_patterns(more)
    return f"left out the text past {_MAX_TAIL_BYTES >> 10} kB after its cells" if len(words) > _MAX_TAIL_BYTES else ""


def _read_comment(heading: Heading, line: str, number: int) -> None:
    if line[:6].upper() == "#CXRLE":
        for key, value in re.findall(r"(?i)\b(pos|gen)\s*=\s*([^a-z\s]*(?:\s+[^a-z\s]+)*\S*)", line):
            if key.lower() == "pos" and (corner := re.fullmatch(rf"({INTEGER})\s*,\s*({INTEGER})", value)):
                heading.position = int(corner[1]), int(corner[2])
            elif key.lower() == "gen":
                heading.set_generation(value, number)
            else:
                raise GlowlifeError(f"line {number}: cannot read {key}={value[:40]}")
    elif re.fullmatch(r"#[PRpr]\s+[-+]?\d+\s+[-+]?\d+", line):
        pass  # XLife's corner, which Golly ignores too
    elif re.match(r"#r\s|#R\s+\S*/", line):
        heading.set_rule(line[3:], number)
    else:
        heading.add_tagged(line)


def _read_header(heading: Heading, data: bytes, start: int, stop: int) -> dict[str, int]:
    """Take the rule, and return the sizes."""
    if stop - start > _MAX_HEADER_LENGTH:
        raise LineError(data, start, "the header is too long")
    sizes = {}
    text = re.sub(r"\s#.*", "", data[start:stop].decode(errors="replace"))
    text, *rule = re.split(r"(?i)rule\s*[=:]?", text, maxsplit=1)
    for key, value in _FIELD.findall(text):
        if key.lower() in ("x", "y"):
            if not re.fullmatch(f"({INTEGER})?", value):
                raise LineError(data, start, "cannot read the header; write it like x = 3, y = 3, rule = B3/S23")
            sizes[key.lower()] = max(int(value or 0), 0)
    if rule:
        spelling, *rest = re.split(r"[,;]\s*(?=[A-Za-z]+\s*=)", rule[0], maxsplit=1)
        sizes |= {key.lower(): int(value) for key, value in _FIELD.findall("".join(rest)) if value.isdecimal()}
        if spelling := spelling.strip(" \t,;\"'"):
            heading.set_rule(spelling, data.count(b"\n", 0, start) + 1)
    return sizes
