"""Cells in no set format, as a chat, a spreadsheet or a program holds them. Read only.

`blocks` finds the rows among the words. `pairs` reads them as coordinates, or else `margins` trims them, `grids`
cuts them into cells and `symbols` says which of those live.
"""

import contextlib
import re
from collections import Counter

from engine.errors import GlowlifeError
from engine.formats.errors import NotAPattern
from engine.formats.heading import Heading, lines_of, more_patterns
from engine.formats.limits import MAX_HEAD_BYTES, MAX_LOOSE_BYTES, MAX_LOOSE_ROWS
from engine.formats.loose.blocks import STRING, Block, find_blocks
from engine.formats.loose.grids import is_row, read_grid
from engine.formats.loose.pairs import read_pairs, without_keys
from engine.formats.loose.symbols import is_words, without_invisibles
from engine.pattern import Pattern
from engine.rules import Rule

_NAMED = re.compile(r"""(?i)["'](name|author)["']\s*+:\s*+["']([^"'\n]++)""")
_CALLED_DEAD = re.compile(r"""(?i)\bdead(?:_?cells)?["']? ?[:=]\s*+[\[({]\s*+\Z""")
_MOST_BLOCKS_TRIED = 100  # blocks that are read to see whether they are patterns too


def recognises(data: bytes) -> bool:
    return True


def read(data: bytes, rule: Rule | None) -> Pattern:
    rows = max(data.count(b"\n"), sum(map(data.count, (b"[", b"(", b"{"))))
    if len(data) > MAX_LOOSE_BYTES or rows > MAX_LOOSE_ROWS or _has_too_many_strings(data):
        limits = f"{MAX_LOOSE_BYTES >> 20} MB and {MAX_LOOSE_ROWS:,} rows"
        raise GlowlifeError(f"this is in no set format, and too large for a bare grid or list, which may have {limits}")
    text = without_keys(without_invisibles(data.decode(errors="surrogateescape")))
    blocks = [block for block in find_blocks(text) if not _CALLED_DEAD.search(block.above[-40:])]
    for index, block in enumerate(blocks[:_MOST_BLOCKS_TRIED]):
        with contextlib.suppress(NotAPattern):
            pattern = _read_block(block, _heading(data, block, rule), text)
            later = blocks[index + 1 :]
            more = sum(map(_is_pattern, later[:_MOST_BLOCKS_TRIED])) + len(later[_MOST_BLOCKS_TRIED:])
            return pattern.with_notice(more_patterns(more))
    raise NotAPattern


def _has_too_many_strings(data: bytes) -> bool:
    """A string is a row too, unless it is one cell."""
    if data.count(b'"') + data.count(b"'") <= 2 * MAX_LOOSE_ROWS:
        return False
    strings = Counter(STRING.findall(without_invisibles(data.decode(errors="replace"))))
    return sum(count for string, count in strings.items() if is_row(string)) > MAX_LOOSE_ROWS


def _read_block(block: Block, heading: Heading, text: str) -> Pattern:
    return read_pairs(block, heading, text[:MAX_HEAD_BYTES]) or read_grid(block, heading, text[:MAX_HEAD_BYTES])


def _is_pattern(block: Block) -> bool:
    try:
        _read_block(block, Heading(), "")
    except GlowlifeError as error:
        return not isinstance(error, NotAPattern)
    return True


def _heading(data: bytes, block: Block, rule: Rule | None) -> Heading:
    """From the comments above the block, and from the fields of a JSON object."""
    heading = Heading(rule)
    head = data[: MAX_HEAD_BYTES // 4]
    for number, line in lines_of(head):
        if number < block.line and line.startswith(("#", "!", "//")) and is_words(line):
            heading.add_comment(line, number)
    for label, words in _NAMED.findall(head.decode(errors="surrogateescape"))[:2]:
        heading.add_labelled(f"{label}: {words}", 1)
    return heading
