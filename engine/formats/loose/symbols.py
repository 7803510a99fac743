"""What may stand for a cell, and which of two symbols is the live one."""

import re

LIVE_WORDS = "true|alive|live|on|yes"
DEAD_WORDS = "false|dead|off|no|none|null|nil|nan|empty"
WORD = rf"(?i:(?:\w++(?:\.|::))?(?:{LIVE_WORDS}|{DEAD_WORDS}))\b"  # also as Cell.DEAD
EMOJI_NAME = r":[a-z][a-z_]{2,}+:"  # as a chat copies an emoji
AXES = re.compile(
    r"(?i)\W*+(?:(?P<x_first>x|col|column)\W++(?:y|row)|(?:y|row)\W++(?:x|col|column))\b(?P<more>\W++\w)?"
)

# Of two symbols, the one later in this list is the live one. Two of the same rank are unclear.
_RANKS = (
    re.compile(r""),
    re.compile(r"[.·⋅∙・,˙'`]"),
    re.compile(r"[-_~–—−=:░]|:heavy_minus_sign:|➖"),
    re.compile(rf"(?i:(?:.*\W)?(?:{DEAD_WORDS})|[0fdn])|-1|[b□▢▫◻◽☐○◯◦☆♡▒❌]"),
    re.compile(r"[⬛⬜⚫⚪]|:(?:black|white)_(?:large_square|circle):"),
)
_NOT_LETTERS = re.compile(rf"\b{WORD}|{EMOJI_NAME}")
_COMMENT = re.compile(r"\s*+(?:[!#]++\s*+$(?<=!)|(?:!|//|#[NOCD] |# )(?=.*[^\W\d_OoXx]))")
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u20e3\u200b\u200e\ufeff\x1a"))
_SPACES = dict.fromkeys(map(ord, "\u3000\u2800\u2002\u2003"), " ")


def without_invisibles(text: str) -> str:
    """Without what the eye cannot see, and the backslashes that keep Markdown off `*` and `_`."""
    text = re.sub(r"[−–‐‑－](?=\d)", "-", text) if not text.isascii() else text  # a typeset minus
    return re.sub(r"\\(?=[*_#])", "", text).translate(_INVISIBLE | _SPACES)


def is_words(line: str) -> bool:
    """Whether a line is for people. A row of cells has two different letters at most."""
    if _COMMENT.match(line) or AXES.match(line):
        return True
    letters = {symbol.lower() for symbol in set(line) if symbol.isalpha()}
    if len(letters) < 3 or ("=" in line and letters):
        return bool(letters) and re.search(r"\w\s*+=", line) is not None and len(set(line) - {" "}) > 2
    return len({symbol for symbol in set(_NOT_LETTERS.sub("", line).lower()) if symbol.isalpha()}) >= 3


def is_dead(symbol: str) -> bool:
    """Whether it is dead when it is the only symbol."""
    return _rank(symbol) < len(_RANKS) - 1


def live_by_key(one: str, other: str, words: str) -> str | None:
    """By a key in the words around the grid, such as `X = dead`."""
    for symbol, opposite in (one, other), (other, one):
        key = rf"(?<!\w){re.escape(symbol)}['\"]?[ \t]*(?:=|:|is|are|means|for)[ \t]*(?:an? )?((?i:alive|live|dead))\b"
        if symbol and (found := re.search(key, words)):
            return opposite if found[1].lower() == "dead" else symbol
    return None


def live_by_custom(one: str, other: str) -> str | None:
    looks_alike = {one.upper(), other.upper()} in ({"0", "O"}, {"❌", "⭕"}, {"-1", "0"})
    return None if _rank(one) == _rank(other) or looks_alike else max(one, other, key=_rank)


def _rank(symbol: str) -> int:
    return next((rank for rank, symbols in enumerate(_RANKS) if symbols.fullmatch(symbol)), len(_RANKS))
