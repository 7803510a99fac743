import pytest

from engine.errors import GlowlifeError
from engine.numbers import counted, parse_count

COUNTS = {"0": 0, "1,000": 1000, "1_000": 1000, "2.5E6": 2_500_000, "1e100": 10**100, "2^40": 2**40, "2**3": 8}
COUNTS |= {'"2**40"': 2**40, "'2**40'": 2**40}


@pytest.mark.parametrize("text", COUNTS)
def test_counts_are_exact(text):
    assert parse_count(text) == COUNTS[text]


@pytest.mark.parametrize("text", ["", "-1", "1.000", "1,5", "1.25e1", "inf", "1e1001", "9^99999999999", "9" * 9999])
def test_anything_else_is_refused(text):
    with pytest.raises(GlowlifeError):
        parse_count(text)


def test_only_one_is_singular():
    assert [counted(number, "cell") for number in (0, 1, 2000)] == ["0 cells", "1 cell", "2,000 cells"]
