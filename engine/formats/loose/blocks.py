"""Find rows of cells or coordinates among words and code: in nested brackets, in strings, or as plain lines."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.errors import GlowlifeError
from engine.formats.loose.symbols import is_words

_GROUP = re.compile(r"[\[({]([^\[\](){}]*+)[\])}]")
STRING = re.compile(r"""["']((?<=")[^"\n]*+(?=")|(?<=')[^'\n]*+(?='))["']""")
_REMARK = re.compile(
    r"(?m)(?<=[\])}],) *+(?://|#).*+"  # after a row in brackets
    r"|(?<=[\s,;\[({])(?://|#|%|--)(?= ?(?:[A-Za-z][\w ]{0,9}?[A-Za-z]{2}|\d++$)).*+"  # with a word or a number in it
    r"|/\*[^*\n]*+\*/"
)
# What may come between rows, ending perhaps in a name, as in `Point(1, 2)`.
_GLUE = re.compile(r"(?:[\s,;&+*\\-]|\band\b)*+(?:(?:new )?[A-Za-z_][\w.:!<>]*+ ?)?")
_OPENS = re.compile(r"[\[({][\s&]*+(?:new )?[\w.:!<>]*+ ?$")
_CLOSES = re.compile(r"[\s,;]*+[\])}]")
_NEAR = 200  # characters in which to look for an enclosing bracket
_BORDER = re.compile(r"""\s*+(?:[\[\](){}"']{1,3};?|[─-╿]{3,}|\|(?: ?:?-{2,}+:? ?\||:-:\|){2,})\s*+""")
_FRAME = re.compile(r"\s*+\+[-+=]*+(?<=\+)\s*+")
_NUMBERS = re.compile(r"[\d\s,]++")  # such as a size
_SEPARATORS = set(" \t,;|│\"'[]()")


@dataclass(frozen=True)
class Block:
    rows: list[str]
    line: int  # of the first row
    above: str = ""  # the words on the line before it
    below: str = ""
    bracket: str = ""  # the one that opens each row

    def fault(self, row: int, cause: str) -> GlowlifeError:
        return GlowlifeError(f"line {self.line + (0 if self.bracket else row)}: {cause}")

    @property
    def lines_around(self) -> dict[int, str]:
        """The words above and below, by the row that each would be."""
        return {-1: self.above, len(self.rows): self.below}

    def without_first(self) -> "Block":
        return replace(self, rows=self.rows[1:], line=self.line + (not self.bracket))


def find_blocks(text: str) -> list[Block]:
    code = re.sub(r"(?<=\w)\[,?\]", "", _REMARK.sub("", text))  # as in `new int[]`
    return _in_brackets(code) or _in_strings(code) or _in_lines(text)


def _series(pieces: re.Pattern[str], text: str) -> Iterator[list[re.Match[str]]]:
    """The bracketed groups or the strings that follow one another."""
    series: list[re.Match[str]] = []
    for piece in pieces.finditer(text):
        if series and not _GLUE.fullmatch(text, series[-1].end(), piece.start()):
            yield series
            series = []
        series.append(piece)
    if series:
        yield series


def _in_brackets(text: str) -> list[Block]:
    """Lists of lists. If there is none: rows in brackets with none around them all, or a matrix in one pair."""
    nested, bare, lone = [], [], []
    line, counted = 1, 0  # the line number, as far as this place in the text
    for series in _series(_GROUP, text):
        rows = [group[1].strip() for group in series]
        start = series[0].start()
        if max(map(len, rows)) < 2 or any(map(is_words, rows)):
            continue
        line += text.count("\n", counted, start)
        counted = start
        before = text[max(start - _NEAR, 0) : start]
        block = Block([row.replace("\n", " ") for row in rows], line, above=before, bracket=text[start])
        opened, closed = bool(_OPENS.search(before)), bool(_CLOSES.match(text, series[-1].end()))
        if len(rows) > 1 and opened != closed:
            raise block.fault(0, "this list is cut off, or has something other than rows in it")
        if opened and closed and (len(rows) > 1 or len(text.strip()) < len(rows[0]) + 9):  # not `zeros((9, 9))`
            nested.append(block)
        elif len(rows) > 1:
            bare.append(block)
        elif re.search(r"[\n;]", rows[0]) and not re.search("[\"'][^\"',]{2,}[\"']", rows[0][:_NEAR]):
            bare.append(replace(block, rows=re.split(r";\s*+|\n", rows[0])))
        else:
            lone.append(block)
    if nested:
        return nested
    for block in lone if bare else ():
        if block.bracket == bare[0].bracket and block.rows[0].count(",") == bare[0].rows[0].count(","):
            raise block.fault(0, f"{block.rows[0][:20]!r} stands apart from the list: is it part of it?")
    return bare


def _in_strings(text: str) -> list[Block]:
    """One string a row, or one string with `\\n` between the rows."""
    blocks = []
    is_code = "[" in text or "{" in text
    line, counted = 1, 0  # the line number, as far as this place in the text
    for series in _series(STRING, text):
        rows = [row for string in series for row in string[1].removesuffix("\\n").split("\\n")]
        gaps = ["\n" in text[one.end() : other.start()] for one, other in itertools.pairwise(series)]
        is_table = any(gaps) and not all(gaps) and not is_code  # such as CSV with every cell in quotes
        if len(rows) > 1 and max(map(len, rows)) > 1 and not is_table and not any(map(is_words, rows)):
            line += text.count("\n", counted, series[0].start())
            counted = series[0].start()
            blocks.append(Block(rows, line, bracket='"'))
    return blocks


def _in_lines(text: str) -> list[Block]:
    """Lines that are not words. A row alone is more likely chat, unless the text has only comments besides."""
    lines = ["", *(_without_remark(line) for line in text.split("\n")), ""]
    framed = "|" in text
    blocks = []
    for are_words, group in itertools.groupby(range(1, len(lines) - 1), lambda number: is_words(lines[number])):
        if not are_words:
            numbers = list(group)
            rows = [lines[number] for number in numbers]
            rows = [row for row in rows if not (_BORDER.fullmatch(row) or (framed and _FRAME.fullmatch(row)))]
            blocks += _split_at_blank_lines(Block(rows, numbers[0], lines[numbers[0] - 1], lines[numbers[-1] + 1]))
    if len(blocks) == 1 and len(blocks[0].rows) == 1:
        return blocks
    if any(len(block.rows) > 1 for block in blocks):
        _refuse_stray_rows(blocks)
    return [block for block in blocks if len(block.rows) > 1]


def _without_remark(line: str) -> str:
    row = _REMARK.sub("", line)
    return row.rstrip() if row != line and row.strip() and not line.lstrip().startswith("#") else line


def _refuse_stray_rows(blocks: list[Block]) -> None:
    largest = max(blocks, key=lambda block: len(block.rows))
    symbols = _symbols(largest.rows)
    for block in blocks:
        if len(block.rows) == 1 and len(block.rows[0]) == len(largest.rows[-1]) and _symbols(block.rows) <= symbols:
            raise block.fault(0, "words part this row from the others: is it part of the pattern?")


def _split_at_blank_lines(block: Block) -> list[Block]:
    """Blank lines may be empty rows or double spacing, or may part one pattern from the next or from chat."""
    parts = []
    for blank, group in itertools.groupby(enumerate(block.rows), lambda row: not row[1].strip(" ")):
        if not blank:
            indexes, rows = zip(*group, strict=True)
            parts.append(Block(list(rows), block.line + indexes[0]))
    if not parts:
        return []
    largest = max(parts, key=lambda part: sum(map(len, part.rows)))
    symbols = _symbols(largest.rows)
    belongs = [len(part.rows) > 1 or len(symbols | _symbols(part.rows)) <= max(len(symbols), 2) for part in parts]
    parts = parts[belongs.index(True) : len(parts) - belongs[::-1].index(True)]
    first = parts[0].line - block.line
    end = parts[-1].line - block.line + len(parts[-1].rows)
    whole = Block(block.rows[first:end], parts[0].line, block.above, block.below if end == len(block.rows) else "")
    symbols = _symbols([row for row in whole.rows if not _NUMBERS.fullmatch(row)]) or _symbols(whole.rows)
    if len(parts) == 1 or "." in symbols or (len(symbols) == 1 and symbols != {"0"}):  # as in plaintext
        return [whole]
    shapes = {(len(part.rows), len(part.rows[-1])) for part in parts}
    are_pairs = all(re.fullmatch(r"\W*\d+\W+\d+\W*", part.rows[-1][:_NEAR]) for part in parts)
    same_width = len({width for _, width in shapes}) == 1
    if not are_pairs and min(shapes)[0] > 1 and (len(shapes) == 1 or not same_width):
        return [replace(parts[0], above=block.above), *parts[1:]]
    if not are_pairs and max(shapes)[0] > 1 and same_width:
        raise parts[1].fault(0, "is the blank line above this an empty row, or the start of another pattern?")
    return [replace(whole, rows=[row for part in parts for row in part.rows])]


def _symbols(rows: list[str]) -> set[str]:
    """The characters of some rows, with all digits as one."""
    return {"0" if symbol.isdigit() else symbol for symbol in set().union(*rows) - _SEPARATORS}
