"""Cells drawn in rows of text: plaintext (`.cells`) in `O` and `.`, and pictures in `#` and `.`."""

import re

import numpy as np

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.formats.errors import LineError
from engine.formats.heading import TITLE, Heading, end_of_head, head_bytes, labelled_lines
from engine.formats.limits import MAX_FILE_BYTES, MAX_HEAD_BYTES, listed_cells
from engine.formats.runs import BLANK, COMMENT, NEXT_ROW, TWO_STATES, alphabet, read_runs
from engine.pattern import Pattern
from engine.rules import LIFE, Rule
from engine.tree import Tree

_MARKS = b"O*oXx#"
_ROWS = alphabet({b".": 0, _MARKS: 1, b"\n": NEXT_ROW, b"!": COMMENT, b" \t\x1a": BLANK})
_MARK = re.compile(rb"[O*oXx]")
_FIRST_ROW = re.compile(rb"\s*+[.O*oXx][.O*oXx# \t\x1a]*+(?:\n|\Z|(?<!o)!)")  # `o!` is RLE
_PICTURE_HEAD = re.compile(rb"(?:\s*+(?:!.*|" + TITLE + rb")\n)*+", re.MULTILINE)
_PICTURE = re.compile(rb"\s*+[#.][#.\s]*+")
# The last line of a head, when it may be a row: `Here it is: .O.`, or `#O#`.
_ROW_IN_HEAD = re.compile(rb"(?![!#]).*[\s:](?=\.*+[O*oXx#])[.O*oXx#]{2,}+|#[.O*oXx#]*[.O*oXx][.O*oXx#]*+")
_MAX_AREA = MAX_FILE_BYTES // 2


def recognises_picture(data: bytes) -> bool:
    start = _end_of_picture_head(data)
    return bool(_PICTURE.fullmatch(data, start)) and _is_plain(data, start)


def recognises(data: bytes) -> bool:
    start = end_of_head(data)
    if not _FIRST_ROW.match(data, start) or not _is_plain(data, start):
        return False
    return data.find(b"\n#", start) < 0 and bool(_MARK.search(data, start))  # or it is a picture under a comment


def read_picture(data: bytes, rule: Rule | None) -> Pattern:
    return _read_rows(data, _end_of_picture_head(data), rule)


def read(data: bytes, rule: Rule | None) -> Pattern:
    return _read_rows(data, end_of_head(data), rule)


def write(pattern: Pattern) -> bytes:
    if pattern.rule.alternates and pattern.generation % 2:
        raise GlowlifeError(
            f"plaintext has no generation, and {pattern.rule} plays on differently from an odd one: save it as RLE"
        )
    cells = listed_cells(pattern, "plaintext", many_states=False)
    lines = labelled_lines(pattern, "" if pattern.rule == LIFE else str(pattern.rule))
    if pattern.rule.topology.bounded:  # on a grid, the place is part of the pattern
        lines.append(f"Position: {cells.x},{cells.y}")
    return head_bytes([f"!{line}" for line in lines]) + (_drawn(cells, b".O") or b".\n")


def to_picture(cells: Cells | Tree) -> str:
    """The bounding box in `#` and `.`. Every state but 0 is a `#`."""
    return _drawn(cells, b".#").decode().removesuffix("\n")


def _end_of_picture_head(data: bytes) -> int:
    match = _PICTURE_HEAD.match(data, 0, MAX_HEAD_BYTES)
    return match.end() if match else 0


def _is_plain(data: bytes, start: int) -> bool:
    """Whether the rows hold only dots and marks, or one mark with no gaps. Any other grid is for `loose`."""
    last_of_head = data[:start].rstrip().rpartition(b"\n")[2]
    if _ROW_IN_HEAD.fullmatch(last_of_head[:200].strip()):
        return False
    rows = _without_comments(data[start:])
    if rows.translate(None, _MARKS + b". \t\n\x1a"):
        return False
    if b"." in rows:
        return b"\t" not in rows or not re.search(rb"\S\t\t++\S", rows)  # a spreadsheet's empty cell
    return b" " not in rows and b"\t" not in rows and sum(mark in rows for mark in _MARKS) == 1


def _without_comments(rows: bytes) -> bytes:
    return re.sub(rb"(?m)^!.*\n?|!.*", b"", rows) if b"!" in rows else rows


def _read_rows(data: bytes, start: int, rule: Rule | None) -> Pattern:
    heading = Heading.from_comments(data[:start], rule)
    if not heading.name and not data[:start].lstrip().startswith(b"!"):  # blank lines are rows only under comments
        first_cell = len(data) - len(data[start:].lstrip())
        start = max(start, data.rfind(b"\n", 0, first_cell) + 1)
    if data.find(b" ", start) >= 0:
        _refuse_unclear_spaces(data, start)
    if heading.grid.bounded:
        rows = _without_comments(data[start:]).translate(None, b" \t\x1a").rstrip().split(b"\n")
        heading.place_board(max(map(len, rows)), len(rows))
    return heading.pattern(read_runs(data, start, _ROWS, TWO_STATES))


def _refuse_unclear_spaces(data: bytes, start: int) -> None:
    """Beside dots, spaces may indent rows or stand between all cells. Anywhere else they could be dead cells."""
    gap = re.compile(rb"(?m)^ *+[.O*oXx#]++ ++[.O*oXx#]").search(data, start)
    if gap and re.compile(rb"(?m)^ *+(?:[.O*oXx#] ++)*+[.O*oXx#]{2}").search(data, start):
        raise LineError(data, gap.start(), "a space inside a row; write dead cells as dots")


def _drawn(cells: Cells | Tree, marks: bytes) -> bytes:
    if not (box := cells.bounds):
        return b""
    if (box.width + 1) * box.height > _MAX_AREA:
        raise GlowlifeError(f"{box.width:,} x {box.height:,} cells are too many to draw as text: save as .rle or .mc")
    text = np.full((box.height, box.width + 1), marks[0], np.uint8)
    text[:, -1] = ord("\n")
    text[:, :-1][cells.to_cells().to_array() > 0] = marks[1]
    return text.tobytes()
