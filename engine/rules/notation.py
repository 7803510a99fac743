"""Read a rule in any of the ways that people write one, and refuse by name the ones that we do not play."""

import difflib
import functools
import re

from engine.errors import GlowlifeError
from engine.rules.arrangements import LETTERS, NEIGHBOURHOODS, Arrangements, with_counts
from engine.rules.names import NAMED_RULES
from engine.rules.rule import Rule
from engine.rules.topology import PLANE, Topology

_MAX_LENGTH = 300  # the longest isotropic rule on the largest torus takes half of this
_PART = r"(?:\d(?:-?[aceijknqrtwyz]+)?)*"
_STATES = r"(?:/[cg]?(?P<states>\d+))?"
_SPELLINGS = [
    re.compile(spelling + "(?P<neighbourhood>[hv]?)", re.ASCII)
    for spelling in (
        rf"b(?P<births>{_PART})(?:[/_]?s(?P<survivals>{_PART}){_STATES}|/?)",
        rf"s(?P<survivals>{_PART})(?:[/_]?b(?P<births>{_PART}){_STATES}|/?)",
        rf"g(?P<states>\d+)/?b(?P<births>{_PART})/?s(?P<survivals>{_PART})",
        rf"b(?P<births>{_PART})/(?P<survivals>{_PART})",
        rf"(?P<survivals>{_PART})/(?P<births>{_PART}){_STATES}",
    )
]
_REFUSED_FAMILIES = {r"r\d+,.*|\d+(,\d+){4}": "Larger than Life rules", r"map[a-z0-9+/=]{6,}": "MAP rules"}
_REFUSED_SURFACES = {"k": "Klein bottles", "c": "cross-surfaces", "s": "spheres"}


def _plain(name: str) -> str:
    return re.sub(r"[\s'’_-]", "", name.lower().replace("&", "and"))


_ALIASES = dict.fromkeys(["Conway", "Conway's Life", "Game of Life", "Conway's Game of Life"], "Life")
_ALIASES["Move"] = "Morley"
_NAMES = {_plain(name): name for name in NAMED_RULES} | {_plain(alias): name for alias, name in _ALIASES.items()}


@functools.lru_cache(maxsize=256)
def parse_rule(text: str) -> Rule:
    """Such as `B3/S23`, `23/3`, `Day & Night`, `345/2/4`, `B2-a/S12`, `B2/S34H` or `Life:T64,48`."""
    try:
        if len(text) > _MAX_LENGTH:
            raise GlowlifeError("too long to be a rule")
        transitions, _, surface = "".join(text.lower().split()).partition(":")
        if _plain(transitions) in _NAMES:
            transitions = NAMED_RULES[_NAMES[_plain(transitions)]].lower()
        return _parse_transitions(transitions).on(_parse_surface(surface))
    except GlowlifeError as error:
        raise GlowlifeError(f"rule {text.strip()[:60]!r}: {error}") from None


def _parse_transitions(text: str) -> Rule:
    for spelling in _SPELLINGS:
        if match := spelling.fullmatch(text):
            parts = match.groupdict()
            neighbourhood = parts["neighbourhood"].upper()
            births, survivals = (_parse_part(parts[part] or "", neighbourhood) for part in ("births", "survivals"))
            return Rule(births, survivals, int(parts.get("states") or 2), neighbourhood)
    for pattern, family in _REFUSED_FAMILIES.items():
        if re.fullmatch(pattern, text):
            raise GlowlifeError(f"{family} are not supported")
    if near := difflib.get_close_matches(_plain(text), _NAMES, n=1, cutoff=0.75):
        raise GlowlifeError(f"no rule has that name; did you mean {_NAMES[near[0]]}?")
    if re.match(r"[bs]?[\d/]|$", text):
        raise GlowlifeError("not a rule; write one like B3/S23")
    raise GlowlifeError("no rule has that name, and rule tables are not supported; write one like B3/S23")


def _parse_part(text: str, neighbourhood: str) -> Arrangements:
    neighbours = NEIGHBOURHOODS[neighbourhood].bit_count()
    arrangements: Arrangements = frozenset()
    for digit, minus, letters in re.findall(r"(\d)(-?)([a-z]*)", text):
        count = int(digit)
        if count > neighbours:
            raise GlowlifeError(f"a cell has only {neighbours} neighbours, not {count}")
        if letters and neighbourhood:
            raise GlowlifeError(f"Hensel letters are not supported with the suffix {neighbourhood}")
        if unknown := [letter for letter in letters if letter not in LETTERS[count]]:
            raise GlowlifeError(f"no arrangement is called {count}{unknown[0]}")
        named = frozenset().union(*(LETTERS[count][letter] for letter in letters))
        arrangements |= named if letters and not minus else with_counts([count], neighbourhood) - named
    return arrangements


def _parse_surface(text: str) -> Topology:
    if not text:
        return PLANE
    if match := re.fullmatch(r"([tp])(\d+)(?:,(\d+))?", text, re.ASCII):
        return Topology(int(match[2]), int(match[3] or match[2]), wraps=match[1] == "t")
    if text[0] in _REFUSED_SURFACES:
        raise GlowlifeError(f"{_REFUSED_SURFACES[text[0]]} are not supported")
    if re.match(r"t[\d,]*\d[+-]\d", text):
        raise GlowlifeError("shifted tori are not supported")
    raise GlowlifeError("write a torus like :T64,48 and a box like :P64,48")
