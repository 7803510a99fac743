"""Notice when a code block or a quotation holds only part of a pattern, and the rest lies outside it."""

import re
from collections import Counter

from engine.errors import GlowlifeError
from engine.formats.limits import MAX_HEAD_BYTES
from engine.formats.loose.symbols import is_dead, is_words

_OPEN_RLE = re.compile(rb"(?m)(?:^|[ \t])(?=[\d.]*+[boA-X])[\dbo.A-X]++\$[\dbo.A-X$]*+[ \t]*+$|^x ?= ?\d++, ?y")
_END_OF_RLE = re.compile(rb"(?<![\w$])(?:o|(?=[boA-X.]*+[\d$])(?=[\d$.]*+[boA-X])[\dbo.A-X$]++)!")


def refuse_broken_rle(pieces: list[bytes]) -> None:
    """RLE that one piece starts and another ends."""
    unfinished = [piece for piece in pieces if _OPEN_RLE.search(piece, piece.rfind(b"!") + 1)]
    if not any(re.search(rb"[\dboA-X]\$|\n[\dbo]++\s*+\Z", piece) for piece in unfinished):
        return
    for piece in pieces:
        end = _END_OF_RLE.search(piece)
        if end and piece not in unfinished and not re.search(rb"x ?= ?\d", piece[: end.start()]):
            cause = f"this RLE is broken into pieces, and {end[0][-20:].decode()!r} lies apart from its start"
            raise GlowlifeError(f"{cause}; put it all in one code block or quotation")


def refuse_stray_rows(piece: bytes, others: list[bytes], text: bytes) -> None:
    """A line of the text that looks like the piece's own rows, in `others`, which hold no pattern."""
    if b"$" in piece:  # RLE says where it ends
        return
    symbols = _symbols("".join(line for line in _lines(piece) if not is_words(line)))
    outside = Counter(line.lstrip("> ") for line in _lines(text)) - Counter(_lines(piece))
    for line in _lines(b"\n".join(others)):
        has_cells = len(line) > 1 and not all(map(is_dead, set(line) - set(" ,;[](){}")))
        if line in outside and has_cells and _symbols(line) <= symbols:
            raise GlowlifeError(f"{line[:20]!r} lies outside the pattern's code block or quotation: is it part of it?")


def _lines(text: bytes) -> list[str]:
    return [line.strip() for line in text[:MAX_HEAD_BYTES].decode(errors="replace").split("\n")]


def _symbols(text: str) -> set[str]:
    """With all digits as one."""
    return {"0" if symbol.isdigit() else symbol for symbol in set(text)}
