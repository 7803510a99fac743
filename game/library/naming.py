"""Recognise the library's patterns, in any phase or orientation."""

import functools

from engine.analysis import Identity, identify
from engine.analysis.likeness import Likeness, congruent, gun_bodies
from engine.analysis.objects import on_the_plane
from engine.cells import EMPTY, Cells
from engine.formats import load_pattern
from engine.rules import PLANE, Rule, parse_rule
from game.library import Entry, entries

_MOST_TRACED = 2_000_000  # cells times phases: a fifth of a second


def recognise(cells: Cells, rule: Rule, generation: int, identity: Identity) -> Entry | None:
    """The library's entry for a pattern that has been identified."""
    shape = on_the_plane(cells, rule.topology)
    if identity.kind == "gun":
        return entry_for(shape, rule, generation, None) or _gun(cells, rule, generation, identity)
    return entry_for(shape, rule, generation, identity.period)


def entry_for(cells: Cells, rule: Rule, generation: int, period: int | None) -> Entry | None:
    """`period` is None for a pattern that is not known to repeat, such as a methuselah or a puffer."""
    for entry in _entries_in(rule.on(PLANE)):
        possible = (entry.period or 1) == period if period else _near_in_size(cells, entry)
        if possible and _likeness(entry).fits(cells, generation):
            return entry
    return None


def _gun(cells: Cells, rule: Rule, generation: int, gun: Identity) -> Entry | None:
    guns = [entry for entry in _entries_in(rule.on(PLANE)) if entry.period == gun.period and _gun_body(entry)]
    for body in gun_bodies(cells, rule, generation, gun) if guns else ():
        for entry in guns:
            if congruent(on_the_plane(body, rule.topology), _gun_body(entry), rule):
                return entry
    return None


def _near_in_size(cells: Cells, entry: Entry) -> bool:
    """Nothing spreads faster than a cell a generation on each side."""
    ours, theirs = cells.bounds, _cells(entry).bounds
    if not (ours and theirs):
        return False
    return abs(max(ours.width, ours.height) - max(theirs.width, theirs.height)) <= 2 * (entry.period or 0)


@functools.cache
def _entries_in(rule: Rule) -> list[Entry]:
    spellings = {spelling for spelling in {entry.rule for entry in entries()} if parse_rule(spelling) == rule}
    return [entry for entry in entries() if entry.rule in spellings]


@functools.cache
def _cells(entry: Entry) -> Cells:
    cells = load_pattern(entry.path).cells
    return cells if isinstance(cells, Cells) else EMPTY


@functools.cache
def _likeness(entry: Entry) -> Likeness:
    cells = _cells(entry)
    phases = min(entry.period or 1, _MOST_TRACED // (cells.population + 1) + 1)
    return Likeness(cells, parse_rule(entry.rule), phases)


@functools.cache
def _gun_body(entry: Entry) -> Cells:
    if entry.kind != "gun":
        return EMPTY
    cells = _cells(entry)
    rule = parse_rule(entry.rule)
    identity = identify(cells, rule)
    return next(gun_bodies(cells, rule, 0, identity)) if identity.kind == "gun" else EMPTY
