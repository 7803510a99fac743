import numpy as np
import pytest

from engine.cells import EMPTY, Cells
from engine.errors import GlowlifeError
from engine.formats import macrocell, read_pattern
from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules import parse_rule
from engine.tree import Tree
from tests.oracle import picture
from tests.programs import needs, run_program


def text_of(pattern):
    return macrocell.write(pattern).decode()


def read_macrocell(text, source):
    return read_pattern(text.encode(), source)


def soup(states, x=-41, y=7):
    return Cells.from_array(np.random.default_rng(states).integers(0, states, (50, 90), np.uint8), x, y)


def test_the_root_lies_one_row_below_the_centre():
    assert read_macrocell("[M2]\n.*$..*$***$\n", "a").cells == picture(".#. ..# ###", -4, -3)
    assert read_macrocell("[M2]\r\n*$\r\n\r\n4 0 0 0 1 \r\n", "a").cells == picture("#", 0, 1)
    assert list(read_macrocell("[M2]\n#R /2/4\n1 0 3 1 0\n", "a").cells) == [(0, 0, 3), (-1, 1, 1)]


@pytest.mark.parametrize("rule", ["B36/S23", "345/2/4", "/2/256"])
@pytest.mark.parametrize("x", [-41, 10**100])
def test_round_trip(rule, x):
    rule = parse_rule(rule)
    pattern = Pattern(soup(rule.states, x), rule, 10**50, "Name", "Nobody", ("one", "", "  #R two"))
    assert read_macrocell(text_of(pattern), "a") == pattern
    assert read_macrocell(text_of(Pattern(Tree.from_cells(pattern.cells), rule)), "a").cells == pattern.cells


def test_an_empty_pattern():
    assert read_macrocell(text_of(Pattern(EMPTY)), "a").cells == EMPTY
    assert read_macrocell("[M2]\n9 0 0 0 0\n", "a").cells == EMPTY


def test_a_huge_file_stays_a_tree():
    lines = ["[M2]", "**$**$", *(f"{level} {' '.join([str(level - 3)] * 4)}" for level in range(4, 101))]
    tree = read_macrocell(text_of(read_macrocell("\n".join(lines), "a")), "b").cells
    assert (tree.population, tree.bounds) == (4**98, Rect(-(2**99), 1 - 2**99, 2**100 - 6, 2**100 - 6))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("*$\n4 1 2 0 0", "line 3: node 2 has not been defined"),
        ("*$\n5 1 0 0 0", "line 3: node 1 is the wrong size"),
        ("*$\n4 1 0", "line 3: expected"),
        ("*********$", "line 2: expected"),
        ("*$\n1 1 0 0 0", "line 3: .* mixed"),
        ("*$\n4 1 0 0 0\n**$", "line 3: .* cut off"),
        ("#R LifeHistory\n1 6 0 0 0", "line 3: LifeHistory"),
        ("1 256 0 0 0", "line 2: a cell is in state 256"),
        ("999999999 0 0 0 0", "line 2: the world ends"),
        ("#G soon", "line 2: the generation"),
        ("#R WireWorld", "line 2: .*WireWorld"),
    ],
)
def test_a_fault_is_named_with_its_line(body, cause):
    with pytest.raises(GlowlifeError, match=f"a.mc: {cause}"):
        read_macrocell(f"[M2]\n{body}\n", "a.mc")


@needs("bgolly")
@pytest.mark.parametrize(("rule", "algorithm"), [("B3/S23", "HashLife"), ("345/2/4", "Generations")])
def test_golly_reads_what_we_write_and_we_read_what_it_writes(tmp_path, rule, algorithm):
    rule = parse_rule(rule)
    pattern = Pattern(soup(rule.states), rule, name="Soup")
    (tmp_path / "in.mc").write_text(text_of(pattern))
    run_program("bgolly", "-a", algorithm, "-m", "0", "-o", "out.mc", "in.mc", cwd=tmp_path)
    assert read_macrocell((tmp_path / "out.mc").read_text(), "out.mc").cells == pattern.cells
