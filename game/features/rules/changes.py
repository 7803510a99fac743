"""A rule after one of the panel's controls is used."""

from dataclasses import replace
from typing import Literal

from engine.rules import Rule
from engine.rules.arrangements import Arrangements, with_counts

Part = Literal["births", "survivals"]


def share_of(rule: Rule, part: Part, arrangements: Arrangements) -> float:
    """How many of some arrangements the rule has, from 0 to 1."""
    return len(getattr(rule, part) & arrangements) / len(arrangements)


def toggled(rule: Rule, part: Part, arrangements: Arrangements) -> Rule:
    """With all of some arrangements or, if it has them all, with none."""
    had: Arrangements = getattr(rule, part)
    has = had - arrangements if arrangements <= had else had | arrangements
    return replace(rule, births=has) if part == "births" else replace(rule, survivals=has)


def in_neighbourhood(rule: Rule, neighbourhood: str) -> Rule:
    """The same counts, as far as the new neighbourhood has them."""
    births, survivals = (with_counts(rule.counts(part), neighbourhood) for part in (rule.births, rule.survivals))
    return replace(rule, births=births, survivals=survivals, neighbourhood=neighbourhood)
