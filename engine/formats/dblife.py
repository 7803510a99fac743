"""David Bell's dbLife: rows of `.` and `O`, in which a number repeats the symbol after it. Read only."""

import re

from engine.formats.heading import Heading, end_of_head
from engine.formats.runs import BLANK, COMMENT, DIGIT, NEXT_ROW, TWO_STATES, alphabet, read_runs
from engine.pattern import Pattern
from engine.rules import Rule

_ROWS = alphabet({b".": 0, b"O*o": 1, b"0123456789": DIGIT, b"\n": NEXT_ROW, b"!": COMMENT, b" \t\x1a": BLANK})
_COMMAND = rb"(?:\d*+[hjkl])*+@!"  # such as 34k56h@!, for its editor. Golly reads it as an empty row
_BODY = re.compile(rb"(?:(?:" + _COMMAND + rb"|!.*+|(?:[.O*o]++|[1-9]\d*+[.O*o])*+)[ \t\x1a]*+(?:\n|\Z))*+")


def recognises(data: bytes) -> bool:
    start = end_of_head(data)
    is_marked = data[:start].lstrip().startswith(b"!") or re.compile(rb"\s*+" + _COMMAND).match(data, start)
    return bool(is_marked and re.compile(rb"[O*o]").search(data, start) and _BODY.fullmatch(data, start))


def read(data: bytes, rule: Rule | None) -> Pattern:
    start = end_of_head(data)
    heading = Heading.from_comments(data[:start], rule)
    rows = re.sub(rb"(?m)^" + _COMMAND, b"", data)
    return heading.pattern(read_runs(rows, start, _ROWS, TWO_STATES))
