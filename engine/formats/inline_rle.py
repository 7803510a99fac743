"""RLE in the middle of a sentence, or in a program's string."""

import re

from engine.errors import GlowlifeError
from engine.formats import rle
from engine.formats.errors import NotAPattern
from engine.formats.heading import more_patterns
from engine.formats.limits import MAX_HEAD_BYTES
from engine.pattern import Pattern
from engine.rules import Rule

_BETWEEN_STRINGS = re.compile(rb"""["'][ \t+,.\\]*+\n[\s+]*+["']|\\r""")
_HEADER = re.compile(rb"x ?= ?\d++[, ]++y ?= ?\d++(?:[, ]++rule ?= ?[^\s\"']++)?")
# Words that could be RLE, on one line or several, from the first that has a `$`.
_BODY = re.compile(rb"(?<![\w$.])(?:[\dbo]{40,}+\n)*+[\dbo.A-X]*+(?:\$[\dbo.A-X$\n]*+!?)?")


def recognises(data: bytes) -> bool:
    return len(data) <= MAX_HEAD_BYTES and b"$" in data and b"!" in data


def read(data: bytes, rule: Rule | None) -> Pattern:
    text = _BETWEEN_STRINGS.sub(b"", data).replace(b"\\n", b"\n")
    bodies = [body for body in _BODY.finditer(text) if b"$" in body[0] and re.search(rb"[oA-X]", body[0])]
    whole = [body for body in bodies if body[0].endswith(b"!")]
    if not whole:
        raise NotAPattern
    first = whole[0]
    before = text[: first.start()]
    if first is not bodies[0] or re.search(rb"(?:\d[bo]|[bo]\d)[\dbo]*\s+$", before[-200:]):
        raise GlowlifeError("this RLE is broken into pieces; give it a line of its own")
    header = _HEADER.search(before)
    pattern = rle.read((header[0] + b"\n" if header else b"") + first[0], rule)
    return pattern.with_notice(more_patterns(len(whole) - 1))
