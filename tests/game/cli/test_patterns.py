import json
from pathlib import Path

import pytest

from game import library
from game.cli import run_command_line


@pytest.fixture
def patterns(capsys):
    def run(*words):
        return run_command_line(["patterns", *words]), *capsys.readouterr()

    return run


def test_with_no_query_it_lists_everything_under_headings(patterns):
    status, out, err = patterns()
    assert (status, err) == (0, "")
    headings = [line for line in out.splitlines() if line[:1].strip()]
    assert headings == [*list(library.KINDS.values())[:12], "Other rules"]
    assert all(f"\n  {entry.name}  " in out for entry in library.entries())


def test_json_has_a_line_for_each_and_the_best_match_first(patterns):
    rows = [json.loads(line) for line in patterns("--json", "gosper", "GUN")[1].splitlines()]
    first = rows[0]
    assert (first["name"], first["kind"], first["rule"], first["period"]) == ("Gosper glider gun", "gun", "B3/S23", 30)
    assert Path(first["path"]).is_file() and first["description"] and first["lifespan"] is None
    assert len(patterns("--json")[1].splitlines()) == len(library.entries())


def test_a_pattern_from_another_rule_has_its_real_kind(patterns):
    frog = json.loads(patterns("frog", "--json")[1].splitlines()[0])
    assert (frog["kind"], frog["rule"]) == ("spaceship", "12/34/3")


def test_a_few_matches_are_described_and_credited(patterns):
    out = patterns("weekender")[1]
    assert out.startswith("Weekender: spaceship · 2c/7 orthogonal · period 7\n")
    assert "Found by David Eppstein" in out and "Life Lexicon" in out


@pytest.mark.parametrize(
    ("query", "found", "left_out"),
    [
        ("period 3", "Pulsar", "Gosper glider gun"),
        ("c/4", "Glider", "Loafer"),
        ("B36/S23", "HighLife replicator", "Block"),
        ("star wars", "Steeplechase", "Star gate"),
        ("ekstrom", "Fireship", "Block"),
        ("other rules", "Frog", "Glider"),
        ("guns", "New gun", "Block"),
        ("p3", "Pulsar", "Hectic"),
    ],
)
def test_it_searches_figures_rules_and_people(patterns, query, found, left_out):
    names = [json.loads(line)["name"] for line in patterns(query, "--json")[1].splitlines()]
    assert found in names and left_out not in names


def test_a_mistyped_name_suggests_the_nearest(patterns):
    status, out, err = patterns("coperhead", "--json")
    assert (status, out) == (1, "")
    assert "did you mean 'Copperhead'" in err
