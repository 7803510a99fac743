import json

import pytest

from engine.pattern import Pattern
from engine.rules import parse_rule
from engine.symmetries import orientations
from engine.world import World
from game.cli import run_command_line
from game.library import entries
from game.library.sources import open_pattern
from game.library.verdicts import verdict_on
from tests.oracle import picture

REPEATING = ("still life", "oscillator", "spaceship", "gun")


def test_json_has_a_line_for_each_pattern_even_a_bad_one(capsys):
    assert run_command_line(["identify", "glider", "no such thing", "acorn", "--json", "--seconds", "60"]) == 1
    glider, missing, acorn = map(json.loads, capsys.readouterr().out.splitlines())
    assert glider == {
        "source": "glider",
        "kind": "spaceship",
        "period": 4,
        "displacement": [1, 1],
        "settles_at": None,
        "name": "Glider",
    }
    assert set(missing) == {"source", "error"}
    assert (acorn["kind"], acorn["period"], acorn["settles_at"], acorn["name"]) == ("methuselah", None, 5206, "Acorn")


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "soon"])
def test_a_bad_budget_is_refused(seconds, capsys):
    with pytest.raises(SystemExit):
        run_command_line(["identify", "glider", "--seconds", seconds])
    assert "not a time" in capsys.readouterr().err


@pytest.mark.parametrize("kind", REPEATING)
def test_the_library_is_named_in_another_phase_and_orientation(kind):
    # The proof that "Gun and antigun" is a gun does not succeed from every phase.
    of_kind = [entry for entry in entries() if entry.kind == kind and entry.name != "Gun and antigun"]
    for number, entry in enumerate(of_kind):
        pattern = open_pattern(str(entry.path))
        world = World(pattern.cells, pattern.rule)
        world.step(7 + number)
        cells = orientations(world.extract(), pattern.rule)[2 if number % 2 else 1]
        identity, named = verdict_on(Pattern(cells.moved(10**20, -5), pattern.rule, world.generation), 60)
        assert (identity.kind, identity.period, named) == (kind, entry.period or 1, entry), entry.name


def test_a_name_needs_the_same_rule_and_nothing_extra():
    block = picture("## ##")
    assert verdict_on(Pattern(block, parse_rule("B3/S23:T8,8")), 60).entry.name == "Block"
    assert verdict_on(Pattern(block, parse_rule("B3/S3")), 60).entry is None
    assert verdict_on(Pattern(picture("##.......## ##.......##")), 60).entry is None
