"""The most that a pattern file may hold. Readers and writers share these, so whatever we save, we open."""

import gzip
import io
from typing import IO

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.pattern import Pattern

MAX_FILE_BYTES = 2**28  # after gunzipping. A 16,384 x 16,384 soup is 200 MB of RLE
MAX_HEAD_BYTES = 2**20  # of comments, before the cells begin
MAX_LOOSE_BYTES = 2**24  # of a grid or a list in no set format
MAX_LOOSE_ROWS = 2**18
MAX_PIXELS = 2**26
MAX_CELLS = 2**28
_MAX_MEMORY = 3 * 2**26
TOO_LARGE = f"more than {MAX_FILE_BYTES >> 20} MB of text"
USE_MACROCELL = "save it as macrocell (.mc)"


def max_unpacked(packed_bytes: int) -> int:
    """How far gzip or zip data may expand. Real patterns stay far below it, and endless ones reach it at once."""
    return min(max(MAX_FILE_BYTES // 4, 20 * packed_bytes), MAX_FILE_BYTES)


def read_limited(file: IO[bytes] | gzip.GzipFile, limit: int) -> bytes:
    """All of a file, or just over a limit. In pieces, since `read` asks for as much memory as it might need."""
    data = io.BytesIO()
    while data.tell() <= limit and (piece := file.read(2**20)):
        data.write(piece)
    return data.getvalue()


def max_strips(planes: int) -> int:
    """A cell with no other close by in its row takes a strip to itself, so scattered cells have a lower limit."""
    return _MAX_MEMORY // (8 * (2 + planes))


def too_many_cells(planes: int) -> str:
    return f"too many live cells: the limit is {MAX_CELLS:,} close together or {max_strips(planes):,} scattered"


def listed_cells(pattern: Pattern, format_name: str, many_states: bool = True) -> Cells:
    """A pattern's cells, for a format that lists them all, if they can be read back from it."""
    too_many = GlowlifeError(f"too many cells for {format_name}: {USE_MACROCELL}")
    if pattern.cells.population > MAX_CELLS:
        raise too_many
    cells = pattern.cells.to_cells()
    if len(cells.xs) > max_strips(pattern.rule.planes):
        raise too_many
    if cells.planes > 1 and not many_states:
        raise GlowlifeError(f"{format_name} has only two states: save the pattern as RLE or macrocell")
    return cells
