"""What the rest of a text does to its pattern: cells outside the wrapping, further patterns, rules and axes."""

import json

import pytest

from engine.errors import GlowlifeError
from engine.formats import read_pattern
from engine.rules import LIFE, parse_rule
from tests.oracle import picture

GLIDER = picture(".#. ..# ###")
BODY = "bo$2bo$3o!"
FILE = f"x = 3, y = 3\n{BODY}"
ROWS = ".O.\n..O\nOOO"
PAIRS = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]
ROWS_FIRST = str([(y, x) for x, y in PAIRS])


def read(text):
    return read_pattern(text.encode(), "a")


@pytest.mark.parametrize(
    "text",
    [
        "> x = 3, y = 3, rule = B3/S23\n> bo$2bo$o\n2o!",
        "> bo$2bo$\n3o!",
        "> bo$\n2bo$\n> 3o!",
        "> .O.\n> ..O\nOOO",
        f"```\n{ROWS}\n```\n...\nthe row `OOO` is last",
        f"the rule is simple\n{BODY}",
        f"in Conway's Game of Life, on a 2x2 block (1/2)\n{BODY}",
        f"#C Also works in HighLife (B36/S23).\n{FILE}",
        "start = (3, 4)\n010\n001\n111",
        f"cells = {PAIRS}\nfor x, y in cells: grid[y, x] = 1",
        "# (row, col)\n" + json.dumps([{"row": y, "col": x} for x, y in PAIRS]),
        json.dumps([{"x": x, "y": y, "alive": [x, y] in PAIRS} for x in range(3) for y in range(3)]),
        json.dumps([{"state": int([x, y] in PAIRS), "y": y, "x": x} for x in range(3) for y in range(3)], indent=1),
        json.dumps({"dead": [[5, 5], [6, 6]], "alive": PAIRS}),
    ],
)
def test_the_glider_opens_whole_with_nothing_to_tell(text):
    pattern = read(text)
    assert (pattern.cells, pattern.rule, pattern.notice) == (GLIDER, LIFE, "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("```\nbo$2bo$\n```\nand the rest\n```\n3o!\n```", "broken into pieces, and '3o!'"),
        ("[code]bo$2bo$[/code]3o!", "broken into pieces, and '3o!'"),
        ("`bo$2bo$` then `3o!`", "broken into pieces, and '3o!'"),
        ("bo$\n> 2bo$3o!", "broken into pieces"),
        (".O.\n> ..O\n> OOO", "'.O.' lies outside"),
        ("```\n.O.\n..O\n```\nOOO", "'OOO' lies outside"),
        ("```\n010\n001\n```\noops\n```\n111\n```", "'111' lies outside"),
        ("> #Life 1.06\n> 1 0\n> 2 1\n0 2", "'0 2' lies outside"),
        (f"It dies in Life, and lives in HighLife: {BODY}", "name several rules"),
        pytest.param('"01",' * 600_000, "262,144 rows", id="many strings"),
        pytest.param("01/" * 300_000, "300,000 lines", id="many rows in a line"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(GlowlifeError, match=cause):
        read(text)


@pytest.mark.parametrize("first", [ROWS, BODY, FILE, "010\n001\n111"])
@pytest.mark.parametrize("second", ["x = 2, y = 2\n2o$2o!", "2o$2o!", "OO\nOO", "[(0, 0), (5, 5)]"])
def test_the_first_of_two_kinds_opens_and_the_second_is_counted(first, second):
    pattern = read(f"{first}\n\nthen\n\n{second}")
    assert (pattern.cells, pattern.notice) == (GLIDER, "left out 1 more pattern in the same text")


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (f"rule HighLife\n{BODY}", "B36/S23"),
        (f"Rule 23/36\n{BODY}", "B36/S23"),
        (f"**Rule:** HighLife\n{BODY}", "B36/S23"),
        (f"Rule: HighLife\n{FILE}", "B36/S23"),
        (f"b36s23\n{BODY}", "B36/S23"),
        (f"in highlife\n{ROWS}", "B36/S23"),
        (f"in DotLife: {BODY}", "B3/S023"),
        (f"try this in Day & Night: {BODY}", "B3678/S34678"),
        (json.dumps({"birth": [3, 6], "survive": [2, 3], "cells": PAIRS}), "B36/S23"),
        (json.dumps({"rule": {"birth": [3, 6], "survival": [2, 3]}, "cells": PAIRS}, indent=1), "B36/S23"),
        (f"Rule: Seeds\n{BODY}\nRule: HighLife\n2o$2o!", "B2/S"),
        ("in Seeds:\n010\n001\n111\nin HighLife:\n11\n11", "B2/S"),
    ],
)
def test_a_stated_rule_is_taken(text, rule):
    assert (read(text).cells, read(text).rule) == (GLIDER, parse_rule(rule))


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        (f"First:\n{BODY}\nSecond, Rule: HighLife\n2o$2o!", "HighLife"),
        (f"{BODY}\nx = 2, y = 2, rule = B36/S23\n2o$2o!", "B36/S23"),
        (f"```\n{ROWS}\n```\nNext, in B36/S23\n```\nOO\nOO\n```", "B36/S23"),
        (f"{FILE}\nrule is B36/S23 btw", "B36/S23"),
        (f"#C rule: HighLife\n{FILE}", "HighLife"),
        (f"HighLife glider\n{BODY}", "HighLife"),
        (f"rule WireWorld\n{BODY}", "WireWorld"),
        (f"in 23/36: {BODY}", "23/36"),
    ],
)
def test_a_rule_that_is_not_taken_is_told_of(text, mention):
    pattern = read(text)
    assert (pattern.cells, pattern.rule) == (GLIDER, LIFE)
    assert f"read it as Life, but the words around it mention '{mention}'" in pattern.notice


@pytest.mark.parametrize("words", ["Star Wars ship (345/2/4):", "Rule: Star Wars"])
def test_cells_with_more_states_take_the_rule_that_has_them(words):
    pattern = read(f"{words}\nABC$ABC!")
    assert pattern.rule == parse_rule("345/2/4")
    assert sorted(pattern.cells) == [(x, y, x + 1) for x in range(3) for y in range(2)]


@pytest.mark.parametrize("form", ["{}  # (y, x)", "c = {} # row/col", "cells = {}\nfor row, col in cells: pass"])
def test_words_after_a_list_may_put_the_row_first(form):
    assert read(form.format(ROWS_FIRST)).cells == GLIDER


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("(−1, 0), (0, 0), (1, 0)", picture("###", -1, 0)),
        ('[{"x":0,"y":0,"alive":true},{"x":1,"y":0,"alive":false}]', picture("#")),
        ('"1","1","1"', picture("###")),
    ],
)
def test_short_lists(text, cells):
    assert read(text).cells == cells


def test_rle_with_no_header_and_no_end_may_be_cut_off():
    assert "may be cut off" in read("bo$2bo$").notice
