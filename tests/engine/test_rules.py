import csv

import pytest

from engine.errors import GlowlifeError
from engine.formats import load_pattern
from engine.rules import NAMED_RULES, name_of, parse_rule
from engine.rules.arrangements import LETTERS, with_counts
from engine.rules.names import all_names
from tests.oracle import SHARED

SPELLINGS = {
    "B3/S23": ["b3s23", "S23/B3", "23/3", "32/3", "Life", " conway's LIFE ", "B3/S23:T0,0", "23/3/2", "B3 / S23"],
    "B3/S2-ei3": ["Conway--", " conway-- "],
    "B3/S234c": ["Conway++"],
    "B2n3/S23-q": ["LeapLife", "leap life"],
    "B3-knqy/S2-n3-ey4akwy5aik6kn": ["BoatLife"],
    "B3ainqy4aeq5ejn8/S2-in3-aek4aciq5ae6-c7c8": ["boatLife"],
    "B45678/S5678": ["Majority"],
    "B4678/S35678": ["Anneal", "Vote 4/5"],
    "B368/S245": ["Morley", "move"],
    "237/34578/4": ["9:43 at Knight"],
    "237/34578/4:T8,8": ["9:43 at knight:T8"],
    "B3678/S34678": ["Day & Night", "day and night", "B8763/S87643"],
    "B2/S": ["Seeds", "B2", "/2"],
    "B0/S": ["/0"],
    "345/2/4": ["B2/S345/C4", "B2/S345/4", "g4b2s345", "Star Wars"],
    "B2-a/S12": ["B2ceikn/S12", "12/2-a"],
    "B2/S34H": ["b2s34h", "34/2H", "Hex Life", "hex life", "hex-life", "HEX_LIFE", "Hexagonal Life"],
    "B3/S23:T10,10": ["Life:t10", "Conway:T10", "conway : t10", "game-of-life:T10", "ConwaysGameOfLife:T10"],
    "B3/S23:P0,5": ["23/3:p0,5"],
}


@pytest.mark.parametrize(("written", "spelling"), [(w, s) for s, ways in SPELLINGS.items() for w in [s, *ways]])
def test_spellings(written, spelling):
    assert str(parse_rule(written)) == spelling


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("B9/S23", "only 8 neighbours"),
        ("B5/S2V", "only 4 neighbours"),
        ("B2z/S", "2z"),
        ("", "not a rule"),
        ("B3/S23/S4", "not a rule"),
        ("1/2/257", "256 states"),
        ("2/03/4", "B0"),
        ("Hihglife", "did you mean HighLife"),
        ("WireWorld", "rule tables"),
        ("Banks-II", "Rule tables"),
        ("boatlife", "BoatLife or boatLife"),
        ("Conway-", "Conway or Conway--"),
        ("HexLife", "isotropic hexagonal rules are not supported; did you mean Hex Life"),
        ("B2o/S2m34H", "isotropic hexagonal"),
        ("bosco's rule", "Larger than Life"),
        ("FoxLife", "MAP rules"),
        ("Life:64,48", "write a torus"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7o", "MAP rules"),
        ("B3/S23:K40*,20", "Klein bottles"),
        ("B3/S23:T30+5,20", "shifted tori"),
        ("B3/S23:T3000000000,1", "at most"),
    ],
)
def test_refusals_name_the_cause(written, cause):
    with pytest.raises(GlowlifeError, match=cause):
        parse_rule(written)


def test_every_name_leads_back_to_itself():
    assert [name_of(parse_rule(name + ":T8,8")) for name in NAMED_RULES] == list(NAMED_RULES)


def outcome(text):
    """The rule, or the cause of its refusal."""
    try:
        return parse_rule(text)
    except GlowlifeError as error:
        return str(error).rpartition(": ")[2].partition(";")[0]


def test_every_name_in_a_header_gives_its_rule_or_the_family_that_we_do_not_play(tmp_path):
    assert len(all_names()) > 500
    for name, spelling in all_names().items():
        assert outcome(name) == outcome(spelling), name
        if isinstance(cause := outcome(name), str):
            assert cause.endswith(" rules are not supported"), name
        else:
            (tmp_path / "a.rle").write_text(f"x = 1, y = 1, rule = {name}\no!")
            assert str(load_pattern(tmp_path / "a.rle").rule) == spelling


@pytest.mark.skipif(not (SHARED / "rule_names.tsv").exists(), reason="needs the community's list of names")
def test_the_catalogue_agrees_with_the_communitys_list():
    with (SHARED / "rule_names.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    differing = [row["name"] for row in rows if outcome(row["name"]) != outcome(row["rule"])]
    assert differing == ["Hex Life", "Simple Brain", "Majority"]  # docs/rules.md says why


@pytest.mark.parametrize("count", range(1, 8))
def test_letters_share_out_the_arrangements_of_a_count(count):
    assert sorted(mask for masks in LETTERS[count].values() for mask in masks) == sorted(with_counts([count]))
