"""A list of the live cells' coordinates: x and then y, unless the list says otherwise."""

import re

from engine.cells import Cells
from engine.formats.heading import Heading
from engine.formats.loose.blocks import Block
from engine.formats.loose.symbols import AXES, DEAD_WORDS, LIVE_WORDS
from engine.pattern import Pattern

_NUMBER = r"""["']?((?:[-+]?[1-9]\d{0,99}+|[-+]?0))(?:\.0++)?["']?"""
_PAIR = re.compile(rf"[\s|(\[]*+{_NUMBER}(?:\s*+[,;|]\s*+|\s++){_NUMBER}[\s|)\],;]*+")
_TIGHT_PAIRS = re.compile(r"\s*+(?:-?\d++, ?-?\d++(?:[\s;|]++|$)){2,}+|\s*+(?:-?\d++ -?\d++(?:[,;|]\s*+|$)){2,}+")
_HALF_A_PAIR = re.compile(r"-?\d++[,;\t][^\s,;]++|[^\s,;]++[,;\t]-?\d++")  # as with a spreadsheet's #REF!
_KEY = r"""["']?\b([xy]|row|col|column)["']? ?[:=] ?(-?\d++)"""
_KEYED = re.compile(rf"{_KEY}(?:,\s*+|\s++){_KEY}", re.IGNORECASE)
_ROW_FIRST = re.compile(r"(?i)\b(?:y|row)s?\W{1,3}(?:x|col|column)s?\b(?!\W*\d)")
_THEN = r"(?:, ?|/| and | then )"
_ACROSS = "(?:x|col|column)"
_DOWN = "(?:y|row)"
_ORDER = re.compile(rf"(?i)\b(?:(?P<row_first>{_DOWN}{_THEN}{_ACROSS}|r, ?c)|{_ACROSS}{_THEN}{_DOWN})\b(?! ?=)")
_OBJECT = re.compile(r"\{([^{}\[\]]*+)\}(,?\s*+)")
_STATE = re.compile(
    r"""(?i)["']?\b(?:(?:is_?)?a?live|state|value|on)["']? ?[:=] ?"""
    rf"""["']?(?:{LIVE_WORDS}|1|(?P<dead>{DEAD_WORDS}|0))\b["']?"""
)


def without_keys(text: str) -> str:
    """`{"row": 0, "col": 1}` and the like become `(1, 0)`, and cells that say they are dead go."""
    plain = _KEYED.sub(_x_and_y, _OBJECT.sub(_as_pair, text))
    if plain == text:
        return text
    return _ORDER.sub("x, y", _ROW_FIRST.sub("x, y", plain))  # keys outrank any heading


def _as_pair(found: re.Match[str]) -> str:
    pair = _KEYED.fullmatch(_STATE.sub("", found[1]).strip(", \t\n").replace(", ,", ",").replace(",,", ","))
    if not pair:
        return found[0]
    state = _STATE.search(found[1])
    return "" if state and state["dead"] else f"({_x_and_y(pair)}){found[2]}"


def _x_and_y(pair: re.Match[str]) -> str:
    return ", ".join(pair.group(4, 2) if pair[1][0] in "yYrR" else pair.group(2, 4))


def read_pairs(block: Block, heading: Heading, words: str) -> Pattern | None:
    """None if the rows are not coordinates. `words` may say which number comes first."""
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
    for index, line in block.lines_around.items():
        if not block.bracket and _HALF_A_PAIR.fullmatch(line):
            raise block.fault(index, "expected two whole numbers, x and y")
    transposed = [(x, y) for y, x in pairs]
    if _ROW_FIRST.search(block.above[-200:]):
        return heading.pattern(Cells.of(transposed))
    order = _ORDER.search(block.above[-200:]) or _ORDER.search(words)
    if order and order["row_first"] and not axes:
        return heading.pattern(Cells.of(transposed)).with_notice(f"read each pair as {order[0]}, as the words say")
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
