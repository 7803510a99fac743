"""Catagolue's names for still lifes, oscillators and ships, such as `xq4_153`. Read only.

The cells come in strips five rows high, split by `z`. A base-32 digit is a column, with its lowest bit on top.
"""

import re

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.formats.heading import Heading, more_patterns
from engine.formats.limits import MAX_HEAD_BYTES
from engine.pattern import Pattern
from engine.rules import Rule

_CODE = re.compile(
    r"(?<![A-Za-z0-9])x(?P<kind>[spq])(?P<number>\d{1,9})\\?_(?P<columns>\w++)(?:/(?P<rule>[bg]\d[\w-]*+))?",
    re.ASCII | re.IGNORECASE,
)
_WITHOUT_CELLS = re.compile(r"\s*+(?:yl\d++|ov|zz)_\w++\s*+")
_GAPS = {"w": 2, "x": 3}  # of empty columns. `y` and a base-36 digit are from 4 to 39
_STRIP_HEIGHT = 5


def recognises(data: bytes) -> bool:
    if len(data) > MAX_HEAD_BYTES:
        return False
    text = data.decode(errors="replace")
    return bool(_CODE.search(text) or _WITHOUT_CELLS.fullmatch(text))


def read(data: bytes, rule: Rule | None) -> Pattern:
    text = data.decode(errors="replace")
    if not (first := _CODE.search(text)):
        raise GlowlifeError("only an apgcode that starts with xs, xp or xq holds its cells")
    kind = first["kind"].lower()
    number = int(first["number"])  # a still life's cells, or else the period
    columns = first["columns"].lower()
    if "_" in columns:
        raise GlowlifeError("this apgcode has more than two states; use the pattern's RLE")
    cells = _cells(columns)
    if kind == "s" and cells.population != number:
        raise GlowlifeError(f"this apgcode should have {number:,} cells and has {cells.population:,}: is it cut off?")
    heading = Heading(rule, name=f"x{kind}{number}_{columns}")
    if first["rule"]:  # as in a link to Catagolue
        heading.set_rule(first["rule"], text.count("\n", 0, first.start()) + 1)
    codes = {found["columns"].lower() for found in _CODE.finditer(text)}
    return heading.pattern(cells).with_notice(more_patterns(len(codes) - 1))


def _cells(columns: str) -> Cells:
    points = []
    x = top = 0
    for digit in re.findall(r"y.?|.", columns):
        if digit == "y":
            raise GlowlifeError("this apgcode ends in the middle of a gap: is it cut off?")
        if digit == "z":
            x, top = 0, top + _STRIP_HEIGHT
        elif digit[0] in "wxy":
            x += _GAPS.get(digit) or 4 + int(digit[1], 36)
        else:
            points += [(x, top + bit) for bit in range(_STRIP_HEIGHT) if (int(digit, 32) >> bit) & 1]
            x += 1
    return Cells.of(points)
