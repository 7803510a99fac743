"""A grid in any two symbols, bare or with separators."""

import itertools
import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from engine.cells import Cells
from engine.formats.errors import NotAPattern
from engine.formats.heading import Heading
from engine.formats.limits import MAX_LOOSE_ROWS, MAX_PIXELS
from engine.formats.loose.blocks import Block
from engine.formats.loose.margins import only_cells
from engine.formats.loose.symbols import EMOJI_NAME, WORD, is_dead, is_words, live_by_custom, live_by_key
from engine.pattern import Pattern

Grid = list[list[str]]  # each cell's symbol. An empty cell has ""
Mask = NDArray[np.bool_]

_SEPARATORS = ("\t", ";", ",", "|", "│", "][")
_CELL = re.compile(rf".|{WORD}|{EMOJI_NAME}|-1|255")
_BARE_CELL = re.compile(rf"{EMOJI_NAME}|.")
_HALF_BLOCKS = (str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █"))  # a line's upper row, and its lower
_MOST_SYMBOLS = 5  # with more, it is not a grid with a fault but something else


def read_grid(block: Block, heading: Heading, words: str) -> Pattern:
    """`words` may hold a key to the symbols."""
    block = only_cells(block)
    width = max(map(len, block.rows))
    if width * len(block.rows) > MAX_PIXELS or len(block.rows) > MAX_LOOSE_ROWS:
        raise block.fault(0, f"{len(block.rows):,} lines of up to {width:,} characters are too many for a bare grid")
    separated = _separated(block.rows) or _spaced(block)
    grid = separated or _bare(block.rows)
    symbols = _cell_symbols(block, grid)
    if not separated and len(symbols) == 2:
        _refuse_spaces(block, grid)
    _refuse_lost_cells(block, grid, symbols)
    alive, notice = _alive(block, grid, symbols, words)
    if not separated and _is_double_width(alive, symbols):
        alive = np.logical_or(*_halves(alive))
        notice = "read two characters as one cell"
    heading.place_board(alive.shape[1], alive.shape[0])
    return heading.pattern(Cells.from_array(alive)).with_notice(notice)


def is_row(string: str) -> bool:
    """As opposed to one cell, or a word."""
    return len(string) > 1 and not _CELL.fullmatch(_unquoted(string)) and not is_words(string)


def _separated(rows: list[str]) -> Grid | None:
    for separator in _SEPARATORS:
        if any(separator in row for row in rows) and (grid := _cut(rows, separator)):
            return grid
    return None


def _spaced(block: Block) -> Grid | None:
    """Spaces part cells where they cannot be dead cells themselves."""
    rows = block.rows
    if not (grid := _cut(rows, None)):
        return None
    is_even = len({len(row) for row in grid if row}) == 1
    has_gaps = any("  " in row.strip() for row in rows)
    symbol, *others = set().union(*grid)
    if others:
        return grid if is_even or not has_gaps else None
    if has_gaps or len({row.rstrip() for row in rows}) > 1:
        return None
    if symbol != "1" and not is_dead(symbol):
        raise block.fault(0, "are the spaces dead cells? Write dead cells as dots, or take the spaces out")
    return grid


def _cut(rows: list[str], separator: str | None) -> Grid | None:
    """The cells, if there is one symbol at most between each separator and the next."""
    parts = [row.split(separator) for row in rows]
    cells = {part: _unquoted(part) for part in set().union(*parts)}
    if max(map(len, parts)) < 2 or not all(_CELL.fullmatch(cell) for cell in cells.values() if cell):
        return None
    return [[cells[part] for part in row] for row in parts]


def _unquoted(part: str) -> str:
    cell = part.strip().strip("[]{}").strip()
    if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "\"'":
        cell = cell[1:-1].strip()
    cell = re.sub(r"(?<=\d)([.,]0*+)?([eE]\+?0++)?$", "", cell)  # a whole number, printed as a fraction
    return cell.lower() if len(cell) > 1 else cell


def _bare(rows: list[str]) -> Grid:
    """Each character is a cell. Spaces are dead cells if there is only one symbol, and otherwise only indent."""
    characters = set().union(*rows) - {" ", "\t"}
    if characters & {"▀", "▄"}:
        rows = [row.translate(half) for row in rows for half in _HALF_BLOCKS]
    elif len(characters) > 1:
        rows = [row.strip() for row in rows]
    if all(row.startswith("\t") for row in rows if row):
        rows = [row.lstrip("\t") for row in rows]
    cut = _BARE_CELL.findall if ":" in characters else list
    return [["" if cell == " " else cell for cell in cut(row.rstrip("\t"))] for row in rows]


def _cell_symbols(block: Block, grid: Grid) -> list[str]:
    """The one or two symbols, the commoner first."""
    counts = Counter(filter(None, itertools.chain.from_iterable(grid)))
    symbols = [symbol for symbol, _ in counts.most_common()]
    if counts.total() < 2 or len(symbols) > _MOST_SYMBOLS:
        raise NotAPattern
    if len(symbols) == 1 and is_dead(symbols[0]):
        raise NotAPattern
    if len(symbols) <= 2:
        return symbols
    if len(grid) == 1 or (counts.total() <= 2 * len(symbols) and not is_dead(symbols[0])):
        raise NotAPattern
    row = next(index for index, cells in enumerate(grid) if symbols[-1] in cells)
    raise block.fault(row, f"{symbols[-1]!r} does not belong in a grid of {symbols[0]!r} and {symbols[1]!r}")


def _refuse_spaces(block: Block, grid: Grid) -> None:
    for index, cells in enumerate(grid):
        if "" in cells:
            raise block.fault(index, "a space inside a row; write dead cells as dots")


def _refuse_lost_cells(block: Block, grid: Grid, symbols: list[str]) -> None:
    """Digits come in whole rows, and a row may hide at the end of the words above or the start of those below."""
    if set(symbols) == {"0", "1"}:
        widths = [len(cells) - (cells[-1:] == [""]) for cells in grid]
        for index, width in enumerate(widths):
            if 0 < width != widths[0] and len(grid[index]) != len(grid[0]):
                raise block.fault(index, f"this row has {width:,} cells, and the first has {widths[0]:,}")
    if block.bracket or len(grid) == 1:
        return
    for index, words in block.lines_around.items():  # such as a spreadsheet's #DIV/0!
        cells = re.split(r" *+[\t,;] *+| ++", words.strip())
        strays = [cell for cell in cells if _unquoted(cell) not in symbols]
        if len(cells) == len(grid[0]) > 2 * len(strays) > 0 and not words.startswith(("# ", "!")):
            raise block.fault(index, f"{strays[0][:20]!r} does not belong among the cells")
    cell = "|".join(map(re.escape, symbols))
    row = rf"(?:(?:{cell})[\s,;]*+){{{min(max(len(grid[0]), 2), 8)},}}+"
    cause = "words and cells share this line; give the cells a line of their own"
    if re.search(rf"(?<!\w){row}$", block.above[-200:]):
        raise block.fault(-1, cause)
    if re.match(rf"\s*+{row}", block.below):
        raise block.fault(len(block.rows), cause)


def _alive(block: Block, grid: Grid, symbols: list[str], words: str) -> tuple[Mask, str]:
    """The live cells, and a notice if that took a guess."""
    common, rare = symbols[0], symbols[-1]
    keyed = live_by_key(common, rare, words)
    live = common if common == rare else keyed or live_by_custom(common, rare)
    alive = _marked(grid, rare)
    is_surrounded = min(alive.shape) > 3 and not alive[[0, -1]].any() and not alive[:, [0, -1]].any()
    if is_surrounded and not live:
        return alive, f"took {rare!r} as live, because {common!r} lies all around it"
    is_doubtful = is_surrounded and live != rare and not is_dead(rare)  # as black squares among blue ones
    if live and (keyed or not is_doubtful):
        return alive if live == rare else _marked(grid, live), ""
    if len(grid) == 1:
        raise NotAPattern
    raise block.fault(0, f"is {rare!r} or {common!r} the live cell? Add a line above, like: {rare} = alive")


def _marked(grid: Grid, symbol: str) -> Mask:
    marked = np.zeros((len(grid), max(map(len, grid))), bool)
    for y, row in enumerate(grid):
        marked[y, : len(row)] = list(map(symbol.__eq__, row))
    return marked


def _halves(alive: Mask) -> tuple[Mask, Mask]:
    """The even columns and the odd."""
    return alive[:, ::2], np.pad(alive, ((0, 0), (0, alive.shape[1] % 2)))[:, 1::2]


def _is_double_width(alive: Mask, symbols: list[str]) -> bool:
    """Characters are tall, so programs print a space after each cell, or print each block twice."""
    even, odd = _halves(alive)
    if len(symbols) == 1 and not (even.any() and odd.any()):
        return bool((alive[:, 2:] & alive[:, :-2]).any())
    if len(alive) < 2 or not set(symbols) <= set("█▓▒░") or (even != odd).any():
        return False
    heights = [len(list(same)) for row, same in itertools.groupby(map(bytes, alive)) if any(row)]
    return any(height % 2 for height in heights)  # if rows come in pairs too, these are blocks of four
