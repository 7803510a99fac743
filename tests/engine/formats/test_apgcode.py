import pytest

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.formats import read_pattern
from engine.rules import parse_rule
from tests.oracle import picture


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("xs4_33", picture("## ##")),
        ("It is xq4_153, I think.", picture("### ..# .#.")),
        ("xp2_7w7x7y07yz7", Cells.of((x, y) for x in (0, 3, 7, 12, 52) for y in range(3))),
        ("xp2_ozz01", Cells.of([(0, 3), (0, 4), (1, 10)])),
    ],
)
def test_cells(text, cells):
    assert read_pattern(text.encode(), "a").cells == cells


def test_the_rule_comes_after_a_slash():
    assert read_pattern(b"xq4_153/b36s23", "a").rule == parse_rule("HighLife")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("xs8_69", "should have 8 cells"),
        ("xp2_7y", "cut off"),
        ("yl144_1_16_afb5", "only an apgcode"),
        ("xq1_3_c", "two states"),
    ],
)
def test_refusals(code, cause):
    with pytest.raises(GlowlifeError, match=cause):
        read_pattern(code.encode(), "a")
