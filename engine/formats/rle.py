"""Run-length encoding, with Golly's extensions: many states, a position and a generation."""

import re
from dataclasses import replace

from engine.errors import GlowlifeError
from engine.formats.heading import INTEGER, Heading, end_of_head, head_bytes, lines_of, tagged_lines
from engine.formats.limits import MAX_HEAD_BYTES, LineError, listed_cells
from engine.formats.runs import RLE, read_runs, write_runs
from engine.pattern import Pattern
from engine.rules import Rule

_HEADER = re.compile(rb"^[ \t]*+(?:\[code\]|[`\"']*+)(?:[xy]|rule)[ \t]*+=.*", re.MULTILINE | re.IGNORECASE)
_BEFORE_JOINED_BODY = re.compile(rb"[^#]*?(?=[ \t][\d.A-Xbo-y$]+[$!])")  # chats join lines
_FIELD = re.compile(r"([a-z]+)\s*=\s*(.*?)[\s,;]*(?=(?<![a-z])[a-z]+\s*=|$)", re.IGNORECASE)
_HEADERLESS = re.compile(rb"\s*+[\d.A-Xbo-y\s]*+[$!]")
_IN_CAPITALS = re.compile(rb"[\d\sB$]*+O[\d\sBO$]*+(?:!|\Z)")
_MAX_HEADER_LENGTH = 5000


def recognises(data: bytes) -> bool:
    return bool(_find_header(data))


def recognises_headerless(data: bytes) -> bool:
    return bool(_HEADERLESS.match(data, end_of_head(data)))


def read(data: bytes, rule: Rule | None) -> Pattern:
    heading, header = Heading(rule), _find_header(data)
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
    grid = heading.rule.topology
    if grid.bounded and heading.stated and not heading.position:
        across, down = (width, height) if width and height else (grid.width, grid.height)
        heading.position = -(across // 2), -(down // 2)
    if len(heading.states) == 2 and _IN_CAPITALS.match(data, start):
        data = data.lower()
    cells = read_runs(data, start, RLE, heading.states)
    rows = cells.bounds.bottom if cells.bounds else 0
    cut_off = rows < height and data.find(b"!", start) < 0
    notice = f"it ends with no '!' after {rows:,} of {height:,} rows, so it may be cut off" if cut_off else ""
    return replace(heading.pattern(cells), notice=notice)


def write(pattern: Pattern) -> bytes:
    cells = listed_cells(pattern, "RLE")
    x, y, width, height = cells.bounds or (0, 0, 0, 0)
    lines = [*tagged_lines(pattern), f"x = {width}, y = {height}, rule = {pattern.rule}"]
    if x or y or pattern.generation or pattern.rule.topology.bounded:
        lines.insert(0, f"#CXRLE Pos={x},{y}" + (f" Gen={pattern.generation}" if pattern.generation else ""))
    return b"".join([head_bytes(lines), *write_runs(cells, pattern.rule.states > 2), b"\n"])


def _find_header(data: bytes) -> re.Match[bytes] | None:
    """The first header, unless a whole pattern comes before it."""
    found = _HEADER.search(data, 0, MAX_HEAD_BYTES)
    if not found or re.compile(rb"(?m)^[\dbo$ ]*[\dbo$]!").search(data, 0, found.start()):
        return None
    return _HEADER.match(data, found.start())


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
    elif not line.startswith(("```", "[code]")):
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
