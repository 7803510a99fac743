"""The catalogue of `patterns/<kind>/<name>.rle`. It reads only comments and headers, so it never waits for numba.

A file's `#N` line is its name and `#O` its discoverer. A `#C` line that starts with one of `_FACTS` and a colon
states that fact, and the other `#C` lines are the description.
"""

import difflib
import functools
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from engine.errors import GlowlifeError
from engine.folders import PATTERNS
from engine.rules import name_of, parse_rule

# Each kind with its heading, in the order for browsing. Its folder is the kind with hyphens for spaces.
KINDS = {
    "spaceship": "Spaceships",
    "oscillator": "Oscillators",
    "gun": "Guns",
    "puffer": "Puffers",
    "rake": "Rakes",
    "breeder": "Breeders",
    "spacefiller": "Spacefillers",
    "methuselah": "Methuselahs",
    "wick": "Wicks and fuses",
    "synthesis": "Glider syntheses",
    "circuit": "Glider logic",
    "still life": "Still lifes",
    "replicator": "Replicators",
    "growth": "Growths",
}
OTHER_RULES = "Other rules"  # the last heading, over all that is not in Life, whatever its kind
_LIFE = "B3/S23"
_FACTS = ("Also called", "Period", "Velocity", "Displacement", "Lifespan", "Pace", "Rank", "Source")
_UNRANKED = 10**6


@dataclass(frozen=True)
class Entry:
    name: str
    kind: str
    rule: str
    path: Path
    description: str
    discoverer: str  # empty when the source names nobody
    source: str
    aliases: tuple[str, ...]
    period: int | None
    velocity: str  # such as "c/4 diagonal", or empty
    displacement: tuple[int, int]  # the cells that it moves in one period, as it lies in its file
    lifespan: int | None  # the generation at which it settles or dies
    speed: float  # the generations a second that suit it
    rank: int  # the lowest under a heading is shown first

    @property
    def in_life(self) -> bool:
        return self.rule == _LIFE

    @property
    def heading(self) -> str:
        return KINDS[self.kind] if self.in_life else OTHER_RULES

    @property
    def facts(self) -> str:
        """Its figures in one line, such as "c/4 diagonal · period 4"."""
        period = f"period {self.period:,}" if self.period and self.period > 1 else ""
        lifespan = f"lasts {self.lifespan:,} generations" if self.lifespan else ""
        return " · ".join(filter(None, [self.velocity, period, lifespan]))

    @property
    def rule_name(self) -> str:
        """Such as "HighLife", or else the rule as it is written."""
        return name_of(parse_rule(self.rule)) or self.rule

    @functools.cached_property
    def spellings(self) -> tuple[str, ...]:
        return tuple(_plain(name) for name in (self.name, self.path.stem, *self.aliases))


@functools.cache
def entries() -> tuple[Entry, ...]:
    """Every pattern, by heading and then by rank."""
    headings = [*KINDS.values(), OTHER_RULES]
    found = [_read(path, kind) for kind in KINDS for path in (PATTERNS / kind.replace(" ", "-")).glob("*.rle")]
    return tuple(sorted(found, key=lambda entry: (headings.index(entry.heading), entry.rank, entry.name)))


def find(name: str) -> Entry | None:
    """The pattern with this name or alias, whatever the case, spaces and punctuation."""
    wanted = _plain(name.lower().removesuffix(".rle"))
    return next((entry for entry in entries() if wanted in entry.spellings), None)


def lookup(name: str) -> Entry:
    """Like `find`, but a miss raises an error that suggests the nearest names."""
    if entry := find(name):
        return entry
    raise GlowlifeError(f"the library has no pattern called '{name}'{did_you_mean(name)}")


def search(query: str = "") -> list[Entry]:
    """The patterns that mention every word of a query, those that match by name first."""
    words = [word for word in map(_plain, query.split()) if word]
    whole = "".join(words)

    def rank(entry: Entry) -> tuple[bool, ...]:
        is_the_name = whole in entry.spellings
        is_the_kind = whole in _plain(f"{entry.kind} {KINDS[entry.kind]} {entry.heading}")
        is_in_the_name = all(any(word in spelling for spelling in entry.spellings) for word in words)
        return not is_the_name, not is_the_kind, not is_in_the_name

    return sorted((entry for entry in entries() if all(_mentions(entry, word) for word in words)), key=rank)


def suggestions(name: str, limit: int = 3) -> list[Entry]:
    """The patterns whose names are nearest to a mistyped or partial one, best first."""
    wanted = _plain(name)
    by_spelling = {spelling: entry for entry in entries() for spelling in entry.spellings}
    close = difflib.get_close_matches(wanted, by_spelling, n=3 * limit, cutoff=0.7)
    partial = sorted((spelling for spelling in by_spelling if len(wanted) > 2 and wanted in spelling), key=len)
    return list(dict.fromkeys(by_spelling[spelling] for spelling in close + partial))[:limit]


def did_you_mean(name: str) -> str:
    """The end of a message about a name that was not found."""
    names = [f"'{entry.name}'" for entry in suggestions(name)]
    return f"; did you mean {' or '.join(names)}?" if names else "; `glowlife patterns` lists the library"


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def _mentions(entry: Entry, word: str) -> bool:
    """A word may be unfinished, but not a figure: "p3" is not the start of "p30"."""
    if word[-1].isdigit():
        return f" {word} " in _words_about(entry) or any(word in name for name in entry.spellings if name[0].isdigit())
    return any(word in spelling for spelling in entry.spellings) or f" {word}" in _words_about(entry)


@functools.cache
def _words_about(entry: Entry) -> str:
    names = entry.name, *entry.spellings, entry.kind, KINDS[entry.kind], entry.heading, entry.rule, entry.rule_name
    period = f"p{entry.period}" if entry.period else ""
    words = " ".join([*names, entry.facts, period, entry.description, entry.discoverer]).split()
    return f" {' '.join(map(_plain, words))} "


def _read(path: Path, kind: str) -> Entry:
    facts = {}
    description = []
    with path.open(encoding="utf-8") as file:
        while (line := file.readline()).startswith("#"):
            tag, _, text = line.strip().partition(" ")
            label, _, value = text.partition(": ")
            if tag != "#C":
                facts[tag] = text
            elif label in _FACTS:
                facts[label] = value
            else:
                description.append(text)
    rule = re.search(r"rule\s*=\s*(\S+)", line)
    dx, dy = map(int, facts.get("Displacement", "0, 0").split(","))
    return Entry(
        name=facts.get("#N", path.stem),
        kind=kind,
        rule=rule[1] if rule else _LIFE,
        path=path,
        description=" ".join(description),
        discoverer=facts.get("#O", ""),
        source=facts.get("Source", ""),
        aliases=tuple(filter(None, facts.get("Also called", "").split(", "))),
        period=int(facts["Period"]) if "Period" in facts else None,
        velocity=facts.get("Velocity", ""),
        displacement=(dx, dy),
        lifespan=int(facts["Lifespan"]) if "Lifespan" in facts else None,
        speed=float(facts.get("Pace", "30").split()[0]),
        rank=int(facts.get("Rank", _UNRANKED)),
    )
