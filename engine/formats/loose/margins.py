"""Take away what people put around a grid's cells: a size, ruled lines, numbering, a frame and marks at rows' ends."""

import re
from dataclasses import replace

from engine.formats.errors import NotAPattern
from engine.formats.loose.blocks import Block
from engine.formats.loose.symbols import WORD

_SIZE = re.compile(r"\s*+([1-9]\d{0,8})(?:[\sx×,;]++([1-9]\d{0,8}))?[\s,;]*+")
_RULED = re.compile(r"\s*+([-=_~])\1{2,}+\s*+")
_ROW_NUMBER = re.compile(r"\s*+\|?\s*+(\d{1,9})(?:\s?[:|)]|[,;\t ])")
_FRAMED = re.compile(r"\s*+[|│║┃].*[|│║┃]\s*+")
_FLAT_LIST = re.compile(r"[\[({][\[\](){}01,; ]*+")


def only_cells(block: Block) -> Block:
    for step in _without_size, _without_ruled_lines, _without_numbering:
        block = step(block) if len(block.rows) > 1 else block
    if len(block.rows) == 1:
        return replace(block, rows=_rows_in_line(block), bracket=block.bracket or '"')
    rows = block.rows
    if all(map(_FRAMED.fullmatch, rows)):
        rows = [row.strip()[1:-1] for row in rows]
    return replace(block, rows=_without_ends(rows))


def _rows_in_line(block: Block) -> list[str]:
    """Rows may share a line, as in `010/001/111`."""
    line = block.rows[0].strip().rstrip("!")
    for separator in "$/;|, ":
        rows = [row.strip() for row in line.removesuffix(separator).split(separator)]
        are_rows = len(rows) > 1 and len(set(map(len, rows))) == 1 and len(rows[0]) > 1
        is_one_cell = re.fullmatch(rf"""{WORD}|"."|'.'""", rows[0])
        if are_rows and not is_one_cell and (separator in "$/" or len(set(line) - {separator, " ", ","}) > 1):
            return rows
    is_alone = block.bracket or all(words.lstrip()[:1] in "#!" for words in (block.above, block.below))
    if len(line) < 3 or not is_alone or "$" in line:
        raise NotAPattern
    if _FLAT_LIST.fullmatch(line):
        raise block.fault(0, "a flat list does not say where its rows end; put each row in brackets")
    return [line]


def _without_size(block: Block) -> Block:
    first, *rest = (row.strip() for row in block.rows)
    if len(rest) > 2 and first.isdecimal() and rest[0].isdecimal() and _is_size_of(rest[1:], first, rest[0]):
        return block.without_first().without_first()
    if not (size := _SIZE.fullmatch(first)):
        return block
    has_other_digits = bool(set(re.findall(r"\d", first)) - set("01").union(*rest))
    is_unlike_a_row = len(first) != len(rest[-1]) or first.count(" ") != rest[-1].count(" ")
    counts_the_rows = len(rest) > 1 and str(len(rest)) in size.groups()
    is_size = has_other_digits + is_unlike_a_row + counts_the_rows >= 2
    return block.without_first() if is_size else block


def _is_size_of(rows: list[str], *sides: str) -> bool:
    """For a size that takes two lines, neither of which could be a row."""
    return str(len(rows)) in sides and all(len(side) < max(map(len, rows)) for side in sides)


def _without_ruled_lines(block: Block) -> Block:
    """A line of dashes above or below is not a row if the others have two symbols and no dashes."""
    first, *middle, last = block.rows
    symbols = set().union(*middle) - set(" \t,;|")
    if len(symbols) < 2:
        return block
    if (ruled := _RULED.fullmatch(last)) and ruled[1] not in symbols:
        block = replace(block, rows=block.rows[:-1])
    if (ruled := _RULED.fullmatch(first)) and ruled[1] not in symbols:
        block = block.without_first()
    return block


def _without_numbering(block: Block) -> Block:
    first = block.rows[0]
    if _counts_up(re.findall(r"\d+", first)) or _counts_up(re.findall(r"\d", first)):
        block = block.without_first()
    numbers = [number for number in map(_ROW_NUMBER.match, block.rows) if number]
    if len(numbers) < len(block.rows) or not _counts_up([number[1] for number in numbers]):
        return block
    return replace(block, rows=[number.string[number.end() :] for number in numbers])


def _counts_up(numbers: list[str]) -> bool:
    return len(numbers) > 2 and any(numbers == [str(first + n) for n in range(len(numbers))] for first in (0, 1))


def _without_ends(rows: list[str]) -> list[str]:
    """Without a mark that ends every row, or all but the last, and comes nowhere else."""
    for mark in "$,;":
        trimmed = [row.rstrip().removesuffix(mark) for row in rows]
        if all(row.rstrip().endswith(mark) for row in rows[:-1]) and not any(mark in row for row in trimmed):
            return [*trimmed[:-1], trimmed[-1].removesuffix("!")]
    return rows
