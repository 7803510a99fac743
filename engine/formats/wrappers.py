"""Find the pieces of a text that may each be a pattern: code blocks, quotations, and files run together.

Blank lines stand in for whatever came before a piece, so messages count lines as the user sees them.
"""

import re
from collections.abc import Iterator

from engine.errors import GlowlifeError
from engine.formats import rle
from engine.formats.heading import start_of_cells

MAX_PIECES = 1000
_MAX_DEPTH = 8
_MAX_LINES_BEFORE = 10_000  # a later piece counts its lines from here
_SEARCHED = 2**13  # bytes of a large text in which a wrapper must open, so that large files cost nothing
_TAG = rb"(?:code|pre|quote|spoiler|tt|font|noparse)"
_CELLS = rb"[ \t]*+(?-i:[\dbo$.O*#])++!?[ \t]*+(?:\n|\Z)"
# Mail wraps a long line, and Markdown lets a quotation's last line go without its `>`.
_RUN_ON = rb"[ \t]*+>[> ]*+" + _CELLS + _CELLS + rb"(?!" + _CELLS + rb")"
_OPENING = re.compile(
    rb"^[ \t]*+(?P<comment>[#!]).*+"  # what a file's comments say wraps nothing
    rb"|^(?P<quotation>(?:" + _RUN_ON + rb"|[ \t]*+>.*+(?:\n|\Z))++)"
    rb"|(?P<fence>`{3,}+|^~~~(?=[a-z]*+\n)|\"{3}|'{3})\\?"
    rb"(?:(?![box]+\n)[a-z][a-z+#-]*+[ \t]*+(?=\n))?"  # a fence may name a language
    rb"|\[(?P<tag>" + _TAG + rb")(?:[= ][^\]\n]{0,200}+)?\]"
    rb"|`(?P<inline>[^`]++)`",
    re.MULTILINE | re.IGNORECASE,
)
_STRAY_TAG = re.compile(rb"(?i)\[/" + _TAG + rb"\]")
_QUOTED = re.compile(rb"(?m)^[ \t]*+>++ ?")
_ROW_IN_TICKS = re.compile(rb"(?m)^([ \t]*+)`([^`\n]++)`[ \t]*+$")
_FIRST_LINE = re.compile(rb"(?m)^(?:#Life|!Name:|\[M2\]|#MCell)")


def unwrapped(text: bytes, depth: int = 0) -> tuple[list[bytes], bytes]:
    """The pieces that are set apart, those of several lines first, and the text that is left around them."""
    openings = _OPENING.finditer(text, 0, _SEARCHED if len(text) > 8 * _SEARCHED else len(text))
    if depth == _MAX_DEPTH or all(opening["comment"] for opening in openings):
        return [], _STRAY_TAG.sub(b"", text) if depth else text
    if b"`" in text:
        text = _ROW_IN_TICKS.sub(rb"\1\2", text)
    pieces: list[bytes] = []
    around = []
    done = lines = 0  # how far it has got, in bytes and in lines
    for start, inside, end in _wrappers(text):
        if not done and _holds_rle(text[:start]):  # the rest is that file's closing comment
            return [], text
        lines += text.count(b"\n", done, start)
        deeper, rest = unwrapped(b"\n" * min(lines, _MAX_LINES_BEFORE) + inside, depth + 1)
        pieces += [*deeper, rest]
        if len(pieces) > MAX_PIECES:
            raise GlowlifeError(f"more than {MAX_PIECES:,} code blocks and quotations; copy only the pattern")
        skipped = text.count(b"\n", start, end)
        around += [text[done:start], b"\n" * skipped or b" "]
        done = end
        lines += skipped
    pieces.sort(key=lambda piece: b"\n" not in piece.strip())
    return pieces, _STRAY_TAG.sub(b"", b"".join([*around, text[done:]]))


def files_in(text: bytes) -> list[bytes]:
    """A text cut wherever its first line, such as `#Life 1.06`, comes again after cells."""
    if not (first := _FIRST_LINE.search(text, 0, _SEARCHED)):
        return [text]
    cuts = [0]
    while len(cuts) <= MAX_PIECES and (found := _next_line(text, first[0], start_of_cells(text, cuts[-1]))) >= 0:
        cuts.append(found + 1)
    return [text[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def _next_line(text: bytes, opening: bytes, start: int) -> int:
    start = text.find(opening[:1], start)  # one byte is found many times faster, and seldom occurs among cells
    return text.find(b"\n" + opening, max(start - 1, 0)) if start >= 0 else -1


def _wrappers(text: bytes) -> Iterator[tuple[int, bytes, int]]:
    """Where each outermost wrapper starts, what is in it, and where it ends. One left open runs to the end."""
    end = 0
    while opening := _OPENING.search(text, end):
        end = opening.end()
        if opening["quotation"]:
            yield opening.start(), _QUOTED.sub(b"", opening[0]), end
        elif opening["inline"]:
            yield opening.start(), opening["inline"], end
        elif not opening["comment"]:
            mark = opening["fence"] or b"[/" + opening["tag"] + b"]"
            closing = re.compile(re.escape(mark) + rb"|\Z", re.IGNORECASE).search(text, end)
            assert closing  # it matches at the end
            yield opening.start(), text[end : closing.start()], closing.end()
            end = closing.end()


def _holds_rle(text: bytes) -> bool:
    return rle.recognises(text) and bool(re.search(rb"(?m)(?:^|[\dbo$.A-X])!", text[text.find(b"=") :]))
