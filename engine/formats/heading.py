"""What a file says about its cells: name, author, comments, rule, position and generation."""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from engine.cells import Cells, Words
from engine.errors import GlowlifeError
from engine.formats.limits import MAX_HEAD_BYTES
from engine.formats.scripts import adds_cells, without_script
from engine.numbers import counted
from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules import LIFE, Rule, parse_rule
from engine.rules.topology import PLANE, Topology
from engine.tree import Tree

REFUSED = -1  # in place of a state that we cannot play
# LifeHistory's odd states are alive. State 6 is a wall that kills its neighbours, which Life cannot play.
_HISTORY_STATES = np.array([0, 1, 0, 1, 0, 1, REFUSED])
INTEGER = r"[-+]?\d{1,2000}"  # Python refuses to convert much longer ones
# A line of words that cannot be cells: it has a letter that no format uses, and no `$`.
TITLE = rb"(?![.*\d#]|[O*]+\.)(?=[^$\n]*+$)[^\nac-nz]*+[ac-nz].*"
_HEAD = re.compile(rb"(?:\s*+(?:[#!].*|" + TITLE + rb")(?:\n|\Z))*+", re.MULTILINE)
_LABELLED = re.compile(r"(name|author|rule|position):\s*(.*)", re.IGNORECASE)
_NOT_A_BYTE = re.compile("[\ud800-\udc7f\udd00-\udfff]")  # surrogates that a file name on Windows may hold


def end_of_head(data: bytes, start: int = 0) -> int:
    """Where the comments and titles at the top of a file end."""
    match = _HEAD.match(data, start, start + MAX_HEAD_BYTES)
    assert match  # it can match nothing
    if match.end() == start + MAX_HEAD_BYTES:
        raise GlowlifeError(f"no pattern in the first {MAX_HEAD_BYTES >> 20} MB")
    return match.end()


def start_of_cells(data: bytes, start: int = 0) -> int:
    """The first thing after the head that is not blank, or else the end of the data."""
    found = re.compile(rb"\S").search(data, end_of_head(data, start))
    return found.start() if found else len(data)


def lines_of(head: bytes) -> list[tuple[int, str]]:
    """The lines that are not blank, stripped, each with its number."""
    lines = head.decode("utf-8-sig", errors="surrogateescape").split("\n")
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]


@dataclass
class Heading:
    """A reader fills this in as it goes. `wanted` is the user's rule, which stands in for one that we cannot play."""

    wanted: Rule | None = None
    name: str = ""
    author: str = ""
    comments: list[str] = field(default_factory=list)
    position: tuple[int, int] | None = None
    generation: int = 0
    stated: Rule | None = None
    is_history: bool = False  # the file's rule is LifeHistory or the like

    @classmethod
    def from_comments(cls, head: bytes, wanted: Rule | None) -> "Heading":
        heading = cls(wanted)
        for number, line in lines_of(head):
            heading.add_comment(line, number)
        return heading

    @property
    def rule(self) -> Rule:
        """The user's grid is left to `under_rule`, which moves the cells onto it."""
        return self.stated or (self.wanted or LIFE).on(PLANE)

    @property
    def grid(self) -> Topology:
        """The file's own grid, or else the user's."""
        return self.rule.topology if self.rule.topology.bounded else (self.wanted or LIFE).topology

    @property
    def states(self) -> Words:
        """What each of the file's states becomes."""
        return _HISTORY_STATES if self.is_history else np.arange(self.rule.states)

    def set_rule(self, text: str, line: int) -> None:
        plain = re.sub(r"(?i)(?<=\w)history(?=\s*(:|$))", "", text)
        self.is_history = False
        try:
            self.stated = parse_rule(plain)
            self.is_history = plain != text
        except GlowlifeError as error:
            if not self.wanted:
                cause = str(error).replace(repr(plain.strip()), repr(text.strip()), 1)
                raise GlowlifeError(f"line {line}: {cause}") from None

    def set_generation(self, text: str, line: int) -> None:
        if not re.fullmatch(r"[0-9][0-9,]{0,2000}", text):
            raise GlowlifeError(f"line {line}: the generation must be a whole number, not {text[:40]!r}")
        self.generation = int(text.replace(",", ""))

    def add_tagged(self, text: str) -> None:
        """A line of an RLE or macrocell file: `#N` name, `#O` author, and anything else a comment."""
        tagged = re.fullmatch(r"#([NOCD])(?:\s(.*))?", text, re.IGNORECASE | re.DOTALL)
        tag, words = (tagged[1].upper(), tagged[2] or "") if tagged else ("", text.removeprefix("#").strip())
        if tag == "N" and not self.name:
            self.name = words.strip()
        elif tag == "O" and not self.author:
            self.author = words.strip()
        else:
            self.comments.append(words)

    def add_labelled(self, text: str, line: int) -> None:
        """A comment in a format that has only comments, where `Name: Glider` and the like carry the rest."""
        match = _LABELLED.fullmatch(text)
        label, words = (match[1].lower(), match[2]) if match else ("", "")
        if label == "name" and not self.name:
            self.name = words
        elif label == "author" and not self.author:
            self.author = words
        elif label == "rule" and words:
            spelled = re.search(r"\(([^()]*/[^()]*)\)", words[:200])  # as in `HighLife (B36/S23)`
            self.set_rule(spelled[1] if spelled else words, line)
        elif label == "position" and (corner := re.fullmatch(rf"({INTEGER}),({INTEGER})", words)):
            self.position = int(corner[1]), int(corner[2])
        else:
            self.comments.append(text.removeprefix(" "))

    def add_comment(self, text: str, line: int) -> None:
        """A line above rows of cells, which may be written in either way."""
        if re.match(r"(?i)#[NOCD](\s|$)", text):
            self.add_tagged(text)
        else:
            self.add_labelled(re.sub(r"^(!|#\s*|//\s*)", "", text), line)

    def place_board(self, width: int, height: int) -> None:
        """A board that reaches off the grid from (0, 0) goes in the middle of it, dead margins and all."""
        grid = self.grid
        board = Rect(0, 0, width, height)
        middle = board.moved(-(width // 2) if grid.width else 0, -(height // 2) if grid.height else 0)
        if self.position or not (width and height) or grid.clip(board) == board:
            return
        if grid.clip(middle) == middle or self.rule.topology.bounded:
            self.position = middle.x, middle.y

    def pattern(self, cells: Cells | Tree) -> Pattern:
        placed = cells.moved(*self.position) if self.position else cells
        comments, script = without_script(self.comments)
        pattern = Pattern(placed, self.rule, self.generation, self.name, self.author, comments)
        pattern = replace(pattern, script=script, stated_rule=self.stated)
        if not adds_cells(script):
            return pattern
        if not cells:
            raise GlowlifeError("its only cells come from a LifeViewer script, which Glowlife does not run")
        return pattern.with_notice("left out the cells that its LifeViewer script adds")


def more_patterns(count: int) -> str:
    """The notice for a text that holds several."""
    return f"left out {counted(count, 'more pattern')} in the same text" if count else ""


def tagged_lines(pattern: Pattern) -> list[str]:
    """What `Heading.add_tagged` reads."""
    tags = [f"#{tag} {_one_line(words)}" for tag, words in (("N", pattern.name), ("O", pattern.author)) if words]
    return tags + [f"#C {comment}".rstrip() for comment in _comment_lines(pattern)]


def labelled_lines(pattern: Pattern, rule: str = "") -> list[str]:
    """What `Heading.add_labelled` reads. A space keeps a comment from passing for a label."""
    fields = {"Name": pattern.name, "Author": pattern.author, "Rule": rule}
    labels = [f"{label}: {_one_line(words)}" for label, words in fields.items() if words]
    return labels + [f" {comment}".rstrip() for comment in _comment_lines(pattern)]


def head_bytes(lines: list[str]) -> bytes:
    text = "".join(f"{line}\n" for line in lines)
    head = _NOT_A_BYTE.sub("?", text).encode(errors="surrogateescape")
    if len(head) >= MAX_HEAD_BYTES:
        raise GlowlifeError(f"the comments take more than {MAX_HEAD_BYTES >> 20} MB")
    return head


def _split_lines(text: str) -> list[str]:
    return text.replace("\0", " ").splitlines() or [""]


def _one_line(text: str) -> str:
    return " ".join(_split_lines(text))


def _comment_lines(pattern: Pattern) -> list[str]:
    script = [pattern.script] if pattern.script and pattern.cells else []  # alone, it would be refused
    return [line for comment in (*pattern.comments, *script) for line in _split_lines(comment)]
