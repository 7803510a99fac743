"""Read a rule in any of the ways that people write one, and refuse by name the ones that we do not play."""

import functools
import re

from engine.errors import GlowlifeError
from engine.rules.arrangements import LETTERS, NEIGHBOURHOODS, Arrangements, with_counts
from engine.rules.names import NAMED_RULES, all_names, featured_namesake, find_name, nearest_name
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
_REFUSED_FAMILIES = {
    r"r\d+,.*|\d+(,\d+){4}": "Larger than Life rules",
    r"map[a-z0-9+/=]{6,}": "MAP rules",
    r"[bs\d/-]*\d-?[omp][bcgsomp\d/-]*h": "isotropic hexagonal rules",
}
_REFUSED_SURFACES = {"k": "Klein bottles", "c": "cross-surfaces", "s": "spheres"}


@functools.lru_cache(maxsize=256)
def parse_rule(text: str) -> Rule:
    """Such as `B3/S23`, `23/3`, `Day & Night`, `345/2/4`, `B2-a/S12`, `B2/S34H` or `Life:T64,48`."""
    try:
        if len(text) > _MAX_LENGTH:
            raise GlowlifeError("too long to be a rule")
        transitions, surface = _split_at_surface(text)
        rule = _parse_notation(_squeezed(transitions)) or _parse_name(transitions.strip())
        return rule.on(_parse_surface(_squeezed(surface)))
    except GlowlifeError as error:
        raise GlowlifeError(f"rule {text.strip()[:60]!r}: {error}") from None


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())


def _split_at_surface(text: str) -> tuple[str, str]:
    transitions, colon, surface = text.rpartition(":")
    in_a_name = colon and surface[:1].isdecimal() and find_name(text.strip())  # such as `9:43 at Knight`
    return (transitions, surface) if colon and not in_a_name else (text, "")


def _parse_notation(text: str) -> Rule | None:
    for spelling in _SPELLINGS:
        if match := spelling.fullmatch(text):
            parts = match.groupdict()
            neighbourhood = parts["neighbourhood"].upper()
            births, survivals = (_parse_part(parts[part] or "", neighbourhood) for part in ("births", "survivals"))
            return Rule(births, survivals, int(parts.get("states") or 2), neighbourhood)
    return None


def _parse_name(text: str) -> Rule:
    name = find_name(text)
    if name is None:
        raise GlowlifeError(_why_refused(text))
    spelling = NAMED_RULES.get(name) or all_names()[name]
    if rule := _parse_notation(_squeezed(spelling)):
        return rule
    namesake = featured_namesake(name)
    raise GlowlifeError(_why_refused(spelling) + (f"; did you mean {namesake}?" if namesake else ""))


def _why_refused(text: str) -> str:
    for pattern, family in _REFUSED_FAMILIES.items():
        if re.fullmatch(pattern, _squeezed(text)):
            return f"{family} are not supported"
    if near := nearest_name(text):
        return f"no rule has that name; did you mean {near}? Rule tables are not supported"
    if re.match(r"[bs]?[\d/]|$", _squeezed(text)):
        return "not a rule; write one like B3/S23"
    return "no rule has that name, and rule tables are not supported; write one like B3/S23"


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
        arrangements |= named if (letters and not minus) else (with_counts([count], neighbourhood) - named)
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
