"""From a text to its first pattern: out of any wrapping, through the table of formats, with a word on the rest."""

import codecs
import contextlib
import re

from engine.errors import GlowlifeError
from engine.formats.errors import LineError, NotAPattern
from engine.formats.heading import more_patterns, start_of_cells
from engine.formats.limits import MAX_FILE_BYTES, MAX_HEAD_BYTES, TOO_LARGE
from engine.formats.placing import under_rule
from engine.formats.table import FORMATS
from engine.formats.wrappers import files_in, unwrapped
from engine.pattern import Pattern
from engine.rules import LIFE, Rule, parse_rule

_MAX_WORDS = 2**16  # bytes in which to look for a rule
_COMMENT = re.compile(rb"(?m)^[ \t]*+[#!].*+")
_LABELLED_RULE = re.compile(r"""(?i)\brule(?:string)?["']?[ \t]*+[:=][ \t]*+(?:["']([^"'\n]++)|([^\n]{1,80}))""")
_SPELLED_RULE = re.compile(r"(?i)\bB\d[\w-]*+/S[\w-]*+(?:/[CG]?\d++)?(?::[A-Z]\d++,\d++)?")
# What people open by mistake, by its first bytes.
_NOT_PATTERNS = {
    rb"\s*<(?:!doctype|html|head|body|\?xml|!--|meta|div)": "this is a web page, not a pattern",
    rb"PK\x03\x04": "this is a zip inside another archive; unpack it first",
    rb"\xff\xfe|\xfe\xff": "this text is UTF-16; save it as UTF-8",
    rb"\xff\xd8\xff": "this is a JPEG image, which blurs cells; use a PNG with one pixel a cell",
    rb"[^\0]*+\0": "this is binary data, not a pattern",
}


def read_text(data: bytes, rule: Rule | None) -> Pattern:
    text = _text_of(data)
    if not text[:MAX_HEAD_BYTES].strip():
        raise GlowlifeError("it is empty")
    set_apart, around = unwrapped(text)
    pieces = [part for piece in [*set_apart, around] for part in files_in(piece)]
    may_be_chat = []
    for index, piece in enumerate(pieces):
        with contextlib.suppress(NotAPattern):
            pattern = _read_piece(piece, rule, around if set_apart else b"")
            if not _may_be_chat(pattern, piece):
                return pattern.with_notice(more_patterns(sum(map(_holds_pattern, pieces[index + 1 :]))))
            may_be_chat.append(pattern)
    if may_be_chat:
        return may_be_chat[0].with_notice(more_patterns(len(may_be_chat) - 1))
    if not set_apart and (start := start_of_cells(text)) < len(text):
        raise NotAPattern(LineError(text, start, "this is not a pattern in any format that Glowlife reads"))
    raise NotAPattern("there is text here, but no pattern")


def _text_of(data: bytes) -> bytes:
    data = data.removeprefix(codecs.BOM_UTF8)
    for opening, cause in _NOT_PATTERNS.items():
        if re.match(opening, data[:4096], re.IGNORECASE):
            raise GlowlifeError(cause)
    if len(data) > MAX_FILE_BYTES:
        raise GlowlifeError(TOO_LARGE)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data if data.isascii() else data.replace("\N{NO-BREAK SPACE}".encode(), b" ")  # as copied from a web page


def _read_piece(piece: bytes, rule: Rule | None, around: bytes) -> Pattern:
    for each in FORMATS:
        with contextlib.suppress(NotAPattern):
            if each.recognises(piece):
                pattern = each.read(piece, rule)
                if each.has_rule or rule or pattern.rule != LIFE:
                    return pattern
                named, notice = _rule_in_words(piece[:_MAX_WORDS] + b"\n" + around[:_MAX_WORDS])
                return under_rule(each.read(piece, named), named).with_notice(notice) if named != LIFE else pattern
    raise NotAPattern


def _may_be_chat(pattern: Pattern, piece: bytes) -> bool:
    """Words such as `...` and `ooo` are patterns of one row, which count only if there is no other."""
    box = pattern.cells.bounds
    return (not box or box.height == 1) and len(piece.strip()) < MAX_HEAD_BYTES and not re.search(rb"[=$]", piece)


def _holds_pattern(piece: bytes) -> bool:
    try:
        return not _may_be_chat(_read_piece(piece, LIFE, b""), piece)
    except GlowlifeError as error:
        return not isinstance(error, NotAPattern) and b"\n" in piece.strip()


def _rule_in_words(text: bytes) -> tuple[Rule, str]:
    """The rule that the words around a pattern give it, and a notice if they only mention it."""
    words = _COMMENT.sub(b"", text).decode(errors="replace")
    if labelled := _LABELLED_RULE.search(words):
        spelled = _SPELLED_RULE.search(words[labelled.start() :].partition("\n")[0])
        return parse_rule(spelled[0] if spelled else (labelled[1] or labelled[2]).rstrip(" ,;.")), ""
    mentioned = {parse_rule(spelling) for spelling in set(_SPELLED_RULE.findall(words))}
    if len(mentioned) > 1:
        raise GlowlifeError("the words around it name several rules; add a line like Rule: B3/S23")
    rule = mentioned.pop() if mentioned else LIFE
    return rule, f"took the rule {rule} from the words around it"
