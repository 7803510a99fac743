"""From a text to its first pattern: out of any wrapping, through the table of formats, with a word on the rest."""

import codecs
import contextlib
import re
from dataclasses import replace

from engine.errors import GlowlifeError
from engine.formats.errors import LineError, NotAPattern
from engine.formats.heading import more_patterns, start_of_cells
from engine.formats.limits import MAX_FILE_BYTES, MAX_HEAD_BYTES, TOO_LARGE
from engine.formats.parted import refuse_broken_rle, refuse_stray_rows
from engine.formats.placing import under_rule
from engine.formats.rule_words import rule_given, rules_mentioned
from engine.formats.table import FORMATS, Format
from engine.formats.wrappers import files_in, unwrapped
from engine.pattern import Pattern
from engine.rules import LIFE, Rule, parse_rule

_MAX_WORDS = 2**16  # bytes in which to look for a rule, or for a pattern of another kind
_COMMENT = re.compile(rb"(?m)^[ \t]*+[#!].*+")
# RLE, a list in brackets or a file's first line, any of which is read in preference to plain rows.
_MARKS = rb"x ?= ?\d++[, ]++y ?=|[\dboA-X]\$|[\[({]-?\d++, ?-?\d"
_MARKED_LINE = re.compile(rb"(?m)^(?:#Life|#N |!Name:|\[M2\]|(?![#!]).*?(?:" + _MARKS + rb")).*+")
# Those, an apgcode, or a line with no letters but O and X.
_FIRST_CELLS = re.compile(rb"(?m)" + _MARKS + rb"|\bx[spq]\d++_|^[> ]*+[^\s`~>a-zA-NP-WYZ][^\na-np-wyzA-NP-WYZ]++$")
# A header, or a line of a body: one with a `$`, a long one, or the last.
_RLE_LINE = re.compile(rb"(?m)^(?:.*?(?:\$|[xy] ?=).*+|[\d.A-Xbo-y]{40,}+|[\d.A-Xbo-y]*+!.*+)")
_UP_TO_LAST_LIST = re.compile(rb"(?s)\A.*\d[\])}]")
_STARTS_WITH_HEADER = re.compile(rb"(?:\s*+#.*+)*+\s*+x ?=")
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
    pieces = [part for piece in [*set_apart, around] for file in files_in(piece) for part in _cut_at_new_kind(file)]
    if set_apart:
        refuse_broken_rle(pieces)
    may_be_chat = []
    for index, piece in enumerate(pieces):
        with contextlib.suppress(NotAPattern):
            words = piece[:_MAX_WORDS] + (b"\n" + around[:_MAX_WORDS] if set_apart and piece != around else b"")
            pattern, found_as = _read_piece(piece, rule, words)
            is_chat = _may_be_chat(pattern, piece)
            more = 0 if is_chat else _count_others(pattern, pieces, index, text)
            if not rule and not pattern.stated_rule:
                own_words = _above_cells(text) if more or _counts_more(pattern) else words
                if found_as.has_rule and (found_as.name != "RLE" or _STARTS_WITH_HEADER.match(text)):
                    own_words = b""  # a file, which Golly plays as Life
                pattern = _under_rule_in_words(pattern, found_as, piece, own_words, words)
            if not is_chat:
                return pattern.with_notice(more_patterns(more))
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


def _read_piece(piece: bytes, rule: Rule | None, words: bytes = b"") -> tuple[Pattern, Format]:
    for each in FORMATS:
        with contextlib.suppress(NotAPattern):
            if each.recognises(piece):
                return _read_as(each, piece, rule, words), each
    raise NotAPattern


def _read_as(found_as: Format, piece: bytes, rule: Rule | None, words: bytes) -> Pattern:
    """Cells in states that Life lacks open under the only rule with more states that the words mention."""
    try:
        return found_as.read(piece, rule)
    except LineError:
        fitting = {each for each in _mentioned(words).values() if each and each.states > 2}
        if rule or len(fitting) != 1:
            raise
    named = fitting.pop()
    pattern = under_rule(found_as.read(piece, named), named)
    return replace(pattern, stated_rule=named).with_notice(f"took the rule {named} from the words around it")


def _under_rule_in_words(pattern: Pattern, found_as: Format, piece: bytes, own_words: bytes, words: bytes) -> Pattern:
    """Only `own_words` may give the rule. Any other that `words` mention gets a notice."""
    named, notice = rule_given(own_words.decode(errors="replace"))
    if named:
        return pattern if named == LIFE else under_rule(found_as.read(piece, named), named).with_notice(notice)
    unused = [spelling for spelling, each in _mentioned(words).items() if each != LIFE]
    return pattern.with_notice(f"read it as Life, but the words around it mention {unused[0]!r}" if unused else "")


def _mentioned(words: bytes) -> dict[str, Rule | None]:
    """Each spelling's rule, if we play it."""
    rules: dict[str, Rule | None] = dict.fromkeys(rules_mentioned(words.decode(errors="replace")))
    for spelling in rules:
        with contextlib.suppress(GlowlifeError):
            rules[spelling] = parse_rule(spelling)
    return rules


def _above_cells(text: bytes) -> bytes:
    """Words further down may be about the next pattern."""
    cells = _FIRST_CELLS.search(text, 0, _MAX_WORDS)
    if cells and cells[0].startswith(b"x") and b"=" in cells[0]:  # the rule may follow in the header
        return text[: cells.end()] + text[cells.end() : _MAX_WORDS].partition(b"\n")[0]
    return text[: cells.start()] if cells else b""


def _cut_at_new_kind(piece: bytes) -> list[bytes]:
    """Plain rows, and apart from them any pattern of another kind below."""
    marked = _MARKED_LINE.search(piece, 0, _MAX_WORDS)
    above = piece[: marked.start()] if marked else b""
    below = b"\n" * above.count(b"\n") + piece[len(above) :] if above else b""
    is_wrapped_rle = re.search(rb"(?m)^\d*+[bo][\dbo]*+\n\Z", above)
    return (
        [above, below] if above and not is_wrapped_rle and _pattern_among(above) and _holds_pattern(below) else [piece]
    )


def _count_others(pattern: Pattern, pieces: list[bytes], index: int, text: bytes) -> int:
    """The patterns after this piece's, besides any that its reader has counted."""
    piece = pieces[index]
    later = pieces[index + 1 :]
    without = [other for other in later if not _holds_pattern(other)]
    if len(pieces) > 1:
        refuse_stray_rows(piece, pieces[:index] + without, text)
    more = len(later) - len(without)
    if len(piece) < _MAX_WORDS and not _counts_more(pattern):
        # Look again, without the kind that was read in preference.
        rest = _RLE_LINE.sub(b"", piece) if b"$" in piece else _UP_TO_LAST_LIST.sub(b"", piece)
        other = _pattern_among(rest) if rest != piece and _COMMENT.sub(b"", rest).strip() else None
        more += bool(other and other.cells != pattern.cells)
    return more


def _counts_more(pattern: Pattern) -> bool:
    """Whether its reader has told of other patterns."""
    return "more pattern" in pattern.notice


def _pattern_among(words: bytes) -> Pattern | None:
    """One that surely stands among these words, comments aside."""
    piece = _COMMENT.sub(b"", words) if re.search(rb"(?m)^[#!].*[a-z]", words) else words
    with contextlib.suppress(GlowlifeError):
        pattern, _ = _read_piece(piece, LIFE)
        return None if _may_be_chat(pattern, piece) else pattern
    return None


def _may_be_chat(pattern: Pattern, piece: bytes) -> bool:
    """Words such as `...` and `ooo` are patterns of one row, which count only if there is no other."""
    box = pattern.cells.bounds
    return (not box or box.height == 1) and len(piece.strip()) < MAX_HEAD_BYTES and not re.search(rb"[=$]", piece)


def _holds_pattern(piece: bytes) -> bool:
    try:
        return not _may_be_chat(_read_piece(piece, LIFE)[0], piece)
    except GlowlifeError as error:
        return not isinstance(error, NotAPattern) and b"\n" in piece.strip()
