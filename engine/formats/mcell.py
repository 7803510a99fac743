"""MCell's files, in which most Generations patterns were published. Read only."""

import re
from typing import NamedTuple

from engine.errors import GlowlifeError
from engine.formats.heading import Heading, lines_of
from engine.formats.limits import MAX_HEAD_BYTES
from engine.formats.runs import RLE, read_runs
from engine.pattern import Pattern
from engine.rules import Rule


class _Field(NamedTuple):
    words: str
    line: int


_LIFE = _Field("Life", 1)  # for a file that names no game or no rule
_OPENING = re.compile(rb"\s*+#MCell", re.IGNORECASE)
_CELLS = re.compile(rb"^#L\s", re.MULTILINE)
_RLE_PREFIXES = bytes.maketrans(b"abcdefghij", b"pqrstuvwxy")  # of states above 24
_GAMES = ("life", "generations")


def recognises(data: bytes) -> bool:
    return bool(_OPENING.match(data))


def read(data: bytes, rule: Rule | None) -> Pattern:
    body = _CELLS.search(data, 0, MAX_HEAD_BYTES)
    if not body:
        raise GlowlifeError("there is no #L line, so there are no cells")
    heading = Heading(rule)
    fields = {}
    for number, line in lines_of(data[: body.start()]):
        tag, words = [*line.split(maxsplit=1), ""][:2]
        fields[tag.upper()] = _Field(words, number)
        if tag.upper() == "#D":
            heading.comments.append(words)
    game = fields.get("#GAME", _LIFE)
    if game.words.lower() in _GAMES:
        spelling = fields.get("#GOLLY") or fields.get("#RULE", _LIFE)
        heading.set_rule(spelling.words + _surface(fields), spelling.line)
    elif not rule:
        raise GlowlifeError(f"line {game.line}: MCell's {game.words[:40]!r} rules are not supported")
    runs = data.replace(b"\n#L", b"\n  ").translate(_RLE_PREFIXES)
    cells = read_runs(runs, body.start(), RLE, heading.states)
    grid = heading.rule.topology
    if heading.stated and grid.bounded and (box := cells.bounds):  # in the middle, rounded as MCell and Golly round it
        x = (grid.width + 1 - box.width) // 2 - grid.width // 2
        y = (grid.height + 1 - box.height) // 2 - grid.height // 2
        heading.position = x, y
    return heading.pattern(cells)


def _surface(fields: dict[str, _Field]) -> str:
    if "#BOARD" not in fields:
        return ""
    board, number = fields["#BOARD"]
    if not (sides := re.fullmatch(r"(\d+)\s*[xX]\s*(\d+)", board)):
        raise GlowlifeError(f"line {number}: write the board's size like #BOARD 200x100")
    wraps = "#WRAP" in fields and fields["#WRAP"].words == "1"
    return f":{'T' if wraps else 'P'}{sides[1]},{sides[2]}"
