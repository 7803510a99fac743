"""Cells drawn in rows of text: plaintext (`.cells`) in `O` and `.`, and pictures in `#` and `.`."""

import re

import numpy as np

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.formats.heading import TITLE, Heading, end_of_head, head_bytes, labelled_lines, lines_of
from engine.formats.limits import MAX_FILE_BYTES, MAX_HEAD_BYTES, LineError, listed_cells
from engine.formats.runs import BLANK, COMMENT, NEXT_ROW, TWO_STATES, alphabet, read_runs
from engine.pattern import Pattern
from engine.rules import Rule
from engine.tree import Tree

_ROWS = {b".": 0, b"O*oXx#": 1, b"\n": NEXT_ROW, b"!": COMMENT, b"\t\x1a": BLANK}
_DOTTED, _SPACED = alphabet(_ROWS | {b" ": BLANK}), alphabet(_ROWS | {b" ": 0})
_FIRST_ROW = re.compile(rb"\s*+[.O*oXx][.O*oXx \t]*+(?:\n|\Z)")
_PICTURE_HEAD = re.compile(rb"(?:\s*+(?:!.*|" + TITLE + rb")\n)*+", re.MULTILINE)
_PICTURE = re.compile(rb"\s*+[#.][#.\s]*+")
_MAX_AREA = MAX_FILE_BYTES // 2


def recognises_picture(data: bytes) -> bool:
    return bool(_PICTURE.fullmatch(data, _end_of_picture_head(data)))


def recognises(data: bytes) -> bool:
    start = end_of_head(data)
    after_comments = data[:start].lstrip().startswith(b"!") and data[start : start + 1] in (b".", b"O", b"*")
    return b"$" not in data[start : start + 999] and (after_comments or bool(_FIRST_ROW.match(data, start)))


def read_picture(data: bytes, rule: Rule | None) -> Pattern:
    return _read_rows(data, _end_of_picture_head(data), rule)


def read(data: bytes, rule: Rule | None) -> Pattern:
    start = end_of_head(data)
    if (stray := data.find(b"\n#", start)) >= 0:  # a comment, or a row? Either guess could be wrong
        raise LineError(data, stray + 1, "a line starts with # among rows of O and .")
    return _read_rows(data, start, rule)


def write(pattern: Pattern) -> bytes:
    cells = listed_cells(pattern, "plaintext", many_states=False)
    lines = labelled_lines(pattern)
    if pattern.rule.topology.bounded:  # on a grid, the place is part of the pattern
        lines.append(f"Position: {cells.x},{cells.y}")
    return head_bytes([f"!{line}" for line in lines]) + (_rows(cells, b".O") or b".\n")


def to_picture(cells: Cells | Tree) -> str:
    """The bounding box in `#` and `.`. Every state but 0 is a `#`."""
    return _rows(cells, b".#").decode().removesuffix("\n")


def _end_of_picture_head(data: bytes) -> int:
    match = _PICTURE_HEAD.match(data, 0, MAX_HEAD_BYTES)
    return match.end() if match else 0


def _read_rows(data: bytes, start: int, rule: Rule | None) -> Pattern:
    heading = Heading(rule)
    for number, line in lines_of(data[:start]):
        if line.startswith("#"):
            heading.add_tagged(line)
        else:
            heading.add_labelled(line.removeprefix("!"), number)
    if not heading.name and not data[:start].lstrip().startswith(b"!"):  # blank lines are rows only under comments
        start = max(start, data.rfind(b"\n", 0, len(data) - len(data[start:].lstrip())) + 1)
    dotted = data.find(b".", start) >= 0
    if dotted and data.find(b" ", start) >= 0:
        _refuse_unclear_spaces(data, start)
    return heading.pattern(read_runs(data, start, _DOTTED if dotted else _SPACED, TWO_STATES))


def _refuse_unclear_spaces(data: bytes, start: int) -> None:
    """Beside dots, spaces may indent rows or stand between all cells. Anywhere else they could be dead cells."""
    gap = re.compile(rb"(?m)^ *+[.O*oXx#]++ ++[.O*oXx#]").search(data, start)
    if gap and re.compile(rb"(?m)^ *+(?:[.O*oXx#] ++)*+[.O*oXx#]{2}").search(data, start):
        raise LineError(data, gap.start(), "a space inside a row; write dead cells as dots")


def _rows(cells: Cells | Tree, marks: bytes) -> bytes:
    if not (box := cells.bounds):
        return b""
    if (box.width + 1) * box.height > _MAX_AREA:
        raise GlowlifeError(f"{box.width:,} x {box.height:,} cells are too many to draw as text: save as .rle or .mc")
    text = np.full((box.height, box.width + 1), marks[0], np.uint8)
    text[:, -1] = ord("\n")
    text[:, :-1][cells.to_cells().to_array() > 0] = marks[1]
    return text.tobytes()
