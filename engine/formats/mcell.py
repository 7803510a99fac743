"""MCell's files, in which most Generations patterns were published. Read only."""

import re

from engine.errors import GlowlifeError
from engine.formats.heading import Heading, lines_of
from engine.formats.limits import MAX_HEAD_BYTES
from engine.formats.runs import RLE, read_runs
from engine.pattern import Pattern
from engine.rules import Rule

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
    heading, fields = Heading(rule), {}
    for number, line in lines_of(data[: body.start()]):
        tag, words = [*line.split(maxsplit=1), ""][:2]
        fields[tag.upper()] = words, number
        if tag.upper() == "#D":
            heading.comments.append(words)
    game, line_of_game = fields.get("#GAME", ("Life", 1))
    if game.lower() in _GAMES:
        spelling, number = fields.get("#GOLLY") or fields.get("#RULE", ("Life", 1))
        heading.set_rule(spelling + _surface(fields), number)
    elif not rule:
        raise GlowlifeError(f"line {line_of_game}: MCell's {game[:40]!r} rules are not supported")
    runs = data.replace(b"\n#L", b"\n  ").translate(_RLE_PREFIXES)
    cells = read_runs(runs, body.start(), RLE, heading.states)
    grid = heading.rule.topology
    if heading.stated and grid.bounded and (box := cells.bounds):  # in the middle, rounded as MCell and Golly round it
        x, y = (
            (side + 1 - span) // 2 - side // 2 for side, span in ((grid.width, box.width), (grid.height, box.height))
        )
        heading.position = x, y
    return heading.pattern(cells)


def _surface(fields: dict[str, tuple[str, int]]) -> str:
    if "#BOARD" not in fields:
        return ""
    board, number = fields["#BOARD"]
    if not (sides := re.fullmatch(r"(\d+)\s*[xX]\s*(\d+)", board)):
        raise GlowlifeError(f"line {number}: write the board's size like #BOARD 200x100")
    return f":{'T' if fields.get('#WRAP', ('0',))[0] == '1' else 'P'}{sides[1]},{sides[2]}"
