"""Bringing a pattern into the window, as a world or as a stamp."""

from dataclasses import replace
from pathlib import Path

from engine.formats import load_pattern
from engine.pattern import Pattern
from engine.rules import LIFE, PLANE, Rule, rule_title
from game.play.framing import View
from game.play.game import Game
from game.play.stamps import USE_ITS_RULE


def load_named(path: Path) -> Pattern:
    pattern = load_pattern(path)
    return replace(pattern, name=pattern.name or path.name)


def tell_notice(game: Game, source: str, pattern: Pattern) -> None:
    if pattern.notice:
        game.toast(f"{source}: {pattern.notice}")


def open_world(game: Game, pattern: Pattern, view: View | None = None) -> None:
    game.open(pattern, view)
    put_stamp_away(game)


def put_stamp_away(game: Game) -> None:
    game.withdraw_offer(USE_ITS_RULE)
    if game.is_on("stamp"):
        game.do("brush")


def take_stamp(game: Game, pattern: Pattern, pasted: bool = False) -> None:
    """Take it in hand, and offer its rule. An empty world simply takes the rule of what is `pasted`."""
    own = pattern.rule if pattern.stated_rule or pattern.rule != LIFE else None  # bare cells are read as Life
    here = game.world.rule
    game.stamps.pick_up(pattern.cells, pattern.name, own)
    game.do("stamp")
    game.withdraw_offer(USE_ITS_RULE)
    if not game.ui.inputs.inside:  # so there is no ghost to see
        game.toast(f"Click in the world to put {pattern.name or 'the pattern'} down")
    if own is None:
        return
    if pasted and not game.world.population:
        _take_rule(game, own if own.topology.bounded else own.on(here.topology))
    elif own.on(PLANE) != here.on(PLANE):
        words = f"This pattern is meant for {rule_title(own)}, and the world runs {rule_title(here)}"
        game.toast(words, USE_ITS_RULE, lambda: game.edit(rule=own.on(game.world.rule.topology)))
    elif own.topology.bounded and own != here:
        game.toast(f"This pattern is meant for {own}", "Open it there", lambda: open_world(game, pattern))


def _take_rule(game: Game, rule: Rule) -> None:
    old = game.world.rule
    if rule != old:
        game.edit(rule=rule)
        game.toast(f"The world now runs the pattern's rule, {rule if rule.topology.bounded else rule_title(rule)}")
    if rule.topology != old.topology:
        game.take_view(View())
