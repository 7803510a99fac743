"""The rule that the words around a pattern give it, as in `Rule: HighLife` or `try this in Day & Night`."""

import contextlib
import functools
import itertools
import re

from engine.errors import GlowlifeError
from engine.rules import Rule, parse_rule
from engine.rules.names import NAMED_RULES, all_names

_MOST_TRIED = 20  # different phrases in one text, since a search for a name is slow
_NOT_WORDS = re.compile(r"(?m)^[ \t]*+(?:[#!].*+|(?!\d++$)[.O*#\dbo$!]++$)")  # comments, and cells
_LABELLED = re.compile(r"""(?i)\brule(?:string|_?name)?["'*]*+[ \t]*+[:=][ \t*]*+(?:["']([^"'\n]++)|([^\n]{1,80}))""")
_SPELLING = r"(?:B\d[\w-]*+/S[\w-]*+|B\d++_?S\d++|S\d++/B\d++)(?:/[CG]?\d++)?(?::[A-Z]\d++,\d++)?"
_SPELLED = re.compile(rf"(?i)\b{_SPELLING}")
_DIGITS = r"\d*+/\d++(?:/\d++)?(?::[TP]\d++,\d++)?"
_COUNTS = r"""["']?[ \t]*+[:=][ \t]*+[\[({"']?((?:\s*+\d,?)*+)"""
_BIRTHS = re.compile(rf"""(?i)(?:\b(?:births?|born)|(?<=")b(?=")){_COUNTS}""")
_SURVIVALS = re.compile(rf"""(?i)(?:\bsurviv[a-z]++|(?<=")s(?=")){_COUNTS}""")
_AFTER_RULE = rf"""(?i:\brule(?:string)?(?: is| was)?[ \t"'*(-]++)({_DIGITS}|{{names}})"""
_AFTER_IN = r"""(?i:\b(?:in|under|using)[ \t"'*]++)(?!\d+x)({known})"""
# Too weak to act on: a date looks like `12/25`, and Replicator is also a pattern.
_IN_ORDER = "0?1?2?3?4?5?6?7?8?"
_HINTED = (
    rf"(?<![\w/])(?=[\d/][\d/][\d/]\d)({_IN_ORDER}/(?=[1-8]){_IN_ORDER}(?:/[1-9]\d?)?)(?![\w/])"
    r"|(?im:^rule ([\w-]++)[ .:]*+$)|\b(?!\d+x)({known})"
)
_RULE_COMMENT = re.compile(rf"(?im)^[#!][CD]?[ \t]*+(?:rule\b.*+|{_SPELLING}[ \t]*+$)")


def rule_given(text: str) -> tuple[Rule | None, str]:
    """The rule, and a notice unless it has a label. Raises GlowlifeError for several, or one that we cannot play."""
    words = _NOT_WORDS.sub("", text)
    if labelled := _LABELLED.search(words):
        label = (labelled[1] or labelled[2]).rstrip(" ,;.*")
        spelled = _SPELLED.search(words[labelled.start() :].partition("\n")[0])
        with contextlib.suppress(GlowlifeError):
            return parse_rule(spelled[0] if spelled else label), ""
    rules = {parse_rule(spelling) for spelling in _spellings(words)}
    if len(rules) > 1:
        raise GlowlifeError("the words around it name several rules; add a line like Rule: B3/S23")
    if labelled and not rules:
        parse_rule(label)  # raises, with the cause
    rule = rules.pop() if rules else None
    return rule, f"took the rule {rule} from the words around it"


def rules_mentioned(text: str) -> list[str]:
    """Whatever may be a rule, as it is written. A file's comment counts only if it is about nothing else."""
    words = "\n".join([_NOT_WORDS.sub("", text), *_RULE_COMMENT.findall(text)])
    labelled = [(found[1] or found[2]).strip() for found in _LABELLED.finditer(words)]
    return list(dict.fromkeys([*_spellings(words), *labelled, *_found(_HINTED, words)]))[:_MOST_TRIED]


def _spellings(words: str) -> list[str]:
    spellings = [*_SPELLED.findall(words), *_found(_AFTER_RULE, words), *_found(_AFTER_IN, words)]
    if (births := _BIRTHS.search(words)) and (survivals := _SURVIVALS.search(words)) and births[1]:
        spellings.append(re.sub(r"[\s,]", "", f"B{births[1]}/S{survivals[1]}"))
    return list(dict.fromkeys(spellings))[:_MOST_TRIED]


def _found(phrase: str, words: str) -> list[str]:
    if not words.strip() or (phrase is _AFTER_RULE and "rule" not in words.lower()):  # spares compiling the names
        return []
    return list(filter(None, itertools.chain.from_iterable(each.groups() for each in _finder(phrase).finditer(words))))


@functools.cache
def _finder(phrase: str) -> re.Pattern[str]:
    """`names` are all of them. `known` are the kinds of Life and the featured rules, a plain word with its capital."""
    known = [_loosely(name) if re.search(r". |.[Ll]ife", name) else re.escape(name) for name in NAMED_RULES]
    known += [_loosely(name) for name in all_names() if re.fullmatch(r"\w++(?<=\w[Ll]ife)", name)]
    names = map(_loosely, all_names()) if "{names}" in phrase else ()
    return re.compile(phrase.format(known=_any_of(known), names=_any_of(list(names))))


def _loosely(name: str) -> str:
    return "(?i:" + re.escape(name).replace(r"\&", "(?:&|and)").replace("'", "['’]?").replace(r"\ ", " ?") + ")"


def _any_of(names: list[str]) -> str:
    return "(?:" + "|".join(sorted(names, key=len, reverse=True)) + r")(?![\w-])"
