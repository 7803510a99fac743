import pytest

from engine.errors import GlowlifeError
from engine.rules import NAMED_RULES, name_of, parse_rule
from engine.rules.arrangements import LETTERS, with_counts

SPELLINGS = {
    "B3/S23": ["b3s23", "S23/B3", "23/3", "32/3", "Life", " conway's LIFE ", "B3/S23:T0,0", "23/3/2", "B3 / S23"],
    "B3678/S34678": ["Day & Night", "day and night", "B8763/S87643"],
    "B2/S": ["Seeds", "B2", "/2"],
    "B0/S": ["/0"],
    "345/2/4": ["B2/S345/C4", "B2/S345/4", "g4b2s345", "Star Wars"],
    "B2-a/S12": ["B2ceikn/S12", "12/2-a"],
    "B2/S34H": ["b2s34h", "34/2H"],
    "B3/S23:T10,10": ["Life:t10"],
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


@pytest.mark.parametrize("count", range(1, 8))
def test_letters_share_out_the_arrangements_of_a_count(count):
    assert sorted(mask for masks in LETTERS[count].values() for mask in masks) == sorted(with_counts([count]))
