"""A list of the live cells' coordinates: x and then y, unless the list says otherwise."""

import re

from engine.cells import Cells
from engine.formats.heading import Heading
from engine.formats.loose.blocks import Block
from engine.formats.loose.symbols import AXES
from engine.pattern import Pattern

_NUMBER = r"""["']?((?:[-+]?[1-9]\d{0,99}+|[-+]?0))(?:\.0++)?["']?"""
_PAIR = re.compile(rf"[\s|(\[]*+{_NUMBER}(?:\s*+[,;|]\s*+|\s++){_NUMBER}[\s|)\],;]*+")
_TIGHT_PAIRS = re.compile(r"\s*+(?:-?\d++, ?-?\d++(?:[\s;|]++|$)){2,}+|\s*+(?:-?\d++ -?\d++(?:[,;|]\s*+|$)){2,}+")
_HALF_A_PAIR = re.compile(r"-?\d++[,;\t][^\s,;]++|[^\s,;]++[,;\t]-?\d++")  # as with a spreadsheet's #REF!
_KEY = r"""["']?\b([xy]|row|col|column)["']? ?[:=] ?(-?\d++)"""
_KEYED = re.compile(rf"{_KEY}(?:,\s*+|\s++){_KEY}", re.IGNORECASE)
_ROW_FIRST = re.compile(r"(?i)\b(?:y|row)s?\W{1,3}(?:x|col|column)s?\b(?!\W*\d)")


def without_keys(text: str) -> str:
    """`{"row": 0, "col": 1}` and the like become `{1, 0}`."""
    return _KEYED.sub(lambda pair: ", ".join(pair.group(4, 2) if pair[1][0] in "yYrR" else pair.group(2, 4)), text)


def read_pairs(block: Block, heading: Heading) -> Pattern | None:
    """None if the rows are not coordinates."""
    axes = None if block.bracket else AXES.match(block.above)
    if axes and axes["more"]:
        raise block.fault(0, "a list of cells has two columns, x and y")
    under_any_size = block.rows[1:] if len(block.rows) > 2 else block.rows
    if not (axes or block.bracket) and set().union(*under_any_size) <= {"1", " "}:  # a grid with spaces for the dead
        return None
    block, counted = _after_count(block)
    rows = [part for row in block.rows for part in _pairs_in(row)]
    found = [_PAIR.fullmatch(row) for row in rows]
    pairs = [(int(pair[1]), int(pair[2])) for pair in found if pair]
    if len(pairs) < len(rows):
        if len(pairs) > 2 and len(pairs) * 2 > len(rows) and max(map(max, pairs[1:])) > 1:
            raise block.fault(found.index(None), "expected two whole numbers, x and y")
        return None
    is_declared = bool(axes) or counted or block.bracket == "("
    if not is_declared and not _are_coordinates(pairs, block):
        return None
    ends_in_a_pair = re.search(r":\s*+-?\d+[ ,]+-?\d+\s*$", block.above[-99:])
    if ends_in_a_pair and not block.bracket and "size" not in block.above.lower():
        raise block.fault(-1, "words and numbers share this line: is that a cell?")
    for index, words in block.lines_around.items():
        if not block.bracket and _HALF_A_PAIR.fullmatch(words):
            raise block.fault(index, "expected two whole numbers, x and y")
    if _ROW_FIRST.search(block.above[-200:]):
        pairs = [(x, y) for y, x in pairs]
    return heading.pattern(Cells.of(pairs))


def _after_count(block: Block) -> tuple[Block, bool]:
    """A line may count the cells, perhaps under the board's size."""
    for skipped, row in enumerate(block.rows[:2], 1):
        if row.strip() == str(len(block.rows) - skipped) != "0":
            return Block(block.rows[skipped:], block.line + skipped, block.above), True
    return block, False


def _pairs_in(row: str) -> list[str]:
    if not _TIGHT_PAIRS.fullmatch(row):
        return [row]
    numbers = re.findall(r"-?\d+", row)
    return [f"{x} {y}" for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def _are_coordinates(pairs: list[tuple[int, int]], block: Block) -> bool:
    """Two numbers a row could also be a grid two cells wide, and the first row could be a size."""
    first, *rest = pairs
    if not rest:
        return False
    numbers = {number for pair in rest for number in pair}
    if numbers <= {0, 1} and len(set(rest)) < len(rest):
        return False
    if numbers | set(first) <= {0, 1}:
        if first in rest:
            return False
        if len(pairs) < 4:  # all four are a block
            raise block.fault(0, "are these coordinates or a grid? For coordinates, add a line above: x, y")
    within_first = all(0 <= x < first[0] and 0 <= y < first[1] for x, y in rest)
    if within_first and not block.bracket and rest[-1] not in (min(rest), min(rest, key=lambda pair: pair[::-1])):
        raise block.fault(0, "is this a size or a cell? Delete a size, or else add a line above: x, y")
    return True
