"""The catalogue of rules that have names, in `assets/rules/`, and the search for a name as someone wrote it."""

import difflib
import functools
import re
import tomllib
from typing import Any

from engine.errors import GlowlifeError
from engine.folders import ASSETS
from engine.rules.rule import Rule
from engine.rules.topology import PLANE


@functools.cache
def read_catalogue(file: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / "rules" / file).read_text(encoding="utf-8"))


# The featured rules' spellings by title, in the order that the rule panel shows them.
NAMED_RULES: dict[str, str] = {title: entry["rule"] for title, entry in read_catalogue("featured.toml").items()}
_TITLES = {spelling: title for title, spelling in NAMED_RULES.items()}


def name_of(rule: Rule) -> str | None:
    """A featured rule's title, whatever its topology."""
    return _TITLES.get(str(rule.on(PLANE)))


def rule_title(rule: Rule) -> str:
    """What to call a rule on screen: its featured title, or else its spelling, whatever its topology."""
    return name_of(rule) or str(rule.on(PLANE))


@functools.cache
def all_names() -> dict[str, str]:
    """The spelling for every name, played or not. There are hundreds, so they are read only when needed."""
    families = read_catalogue("names.toml").values()
    others = {name: spelling for family in families for spelling, names in family.items() for name in names}
    return others | NAMED_RULES


def find_name(text: str) -> str | None:
    """The name that fits most closely. Raises GlowlifeError if the names of several rules fit equally well."""
    if text in NAMED_RULES or text in all_names():
        return text
    for simplified in (_as_words, _as_letters):
        wanted = simplified(text)
        fitting = {spelling: name for name, spelling in all_names().items() if simplified(name) == wanted}
        if len(fitting) > 1:
            raise GlowlifeError(f"that could be {' or '.join(sorted(fitting.values()))}; write one exactly")
        if fitting:
            return fitting.popitem()[1]
    return None


def nearest_name(text: str) -> str | None:
    """For a slip of the hand."""
    names = {_as_letters(name): name for name in all_names()}
    near = difflib.get_close_matches(_as_letters(text), names, n=1, cutoff=0.75)
    return names[near[0]] if near else None


def featured_namesake(name: str) -> str | None:
    """The title that a name differs from only in case and separators."""
    return next((title for title in NAMED_RULES if _as_letters(title) == _as_letters(name)), None)


def _as_words(name: str) -> str:
    """In any case, and with any separator between words: `hex-life` is `Hex Life`, and `conway--` is `Conway--`."""
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", " ", name.lower())


def _as_letters(name: str) -> str:
    """With no separators or apostrophes at all."""
    return re.sub(r"[\s'’_-]", "", name.lower().replace("&", "and"))
