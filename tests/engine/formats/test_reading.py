import gzip

import pytest

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.formats import limits, load_pattern, read_pattern
from engine.rules import LIFE, parse_rule
from tests.oracle import as_dict, picture
from tests.programs import needs, run_program

GLIDER = picture(".#. ..# ###")
HEADER = "x = 3, y = 3, rule = B3/S23\n"
GLIDERS = [
    HEADER + "bo$2bo$3o!",
    "\ufeff  #C indented\n\n[[ ZOOM 4 ]]\nX=3,Y=3,RULE=b3s23\nbo$2bo$3o!\nwords after the end, with x = 1",
    "x = 99; y = 1\nbo$2bo$3o4$!",
    "x = 3, y = 3, rule = \nb o $ 2\nb o\n#C between rows\n$3o",
    "x = 3, y = 3\nrule = Life\nbo$2bo$3o!",
    "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
    "x\xa0=\xa03,\xa0y\xa0=\xa03\nbo$2bo$3o!",
    "My GLIDER!\n```\n" + HEADER + "bo$2bo$3o!\n```",
    "x = 3, y = 3 #C it costs 5$ !\nbo$2bo$3o!",
    "!Rule: Conway's Game of Life\n.O\n..O\nOOO",
    "!Rule: Standard (23/3)\n.O\n..O\nOOO",
    HEADER + "BO$2BO$3O!",
    HEADER + "bx$2by$xyo7!",
    "#P 5 5\n" + HEADER + ".A$2.A$3A!",
    "x = 3, y = 3, rule = LifeHistory\nBA$2DC$AEA!",
    "#N no header\n#\nbo$2bo$3o!",
    "A glider\nbo$2bo$3o!",
    ".O\n..O\nOOO",
    "\n\n!Name: Glider\n!\n.*.\n! between rows\n..*\n***\n\n",
    "A glider\n\t.o.\n\t..o\n\tooo  ",
    "#N Glider\n. O .\n. . O\nO O O",
    ".#.\n..#\n###\n",
    "\n  .#.\n  ..#\n  ###\n",
    " #\n  #\n###",
    "! a picture\n.#\n..#\n###",
    "#Life 1.05\n#N\n.*\n\n..*\n***",
    "#Life 1.05\n#P 0 2\n***\n#P 1 0\n*\n#D between rows\n.*",
    "#P 0 0\n.*\n#P 0 1\n..*\n***",
    "#Life 1.06\n1 0\n\n2\t1\n+0, 2\n1 2\n2 2\n2 2\n#D the end",
    "Title\n#life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
    "[M2]\n.*$..*$***$\n4 0 0 0 1\n#C one row lower",
]


def read(text, rule=None):
    return read_pattern(text if isinstance(text, bytes) else text.encode(), "a", rule and parse_rule(rule))


@pytest.mark.parametrize("text", GLIDERS)
def test_a_glider_however_it_is_typed_and_saved(text):
    wanted = GLIDER.moved(0, 1) if "[M2]" in text else GLIDER
    for data in (text.replace("\n", end).encode() for end in ("\n", "\r\n", "\r")):
        assert (read(data).cells, read(data).rule) == (wanted, LIFE)
        assert read(gzip.compress(data)).cells == wanted


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("#CXRLE Pos=-7,5 Gen=10\nx = 2, y = 2\n$bo!", {(-6, 6): 1}),
        (f"#CXRLE Pos={10**99},0\no!", {(10**99, 0): 1}),
        ("x = 0, y = 0\no999999999999999999b1\n0$o!", {(0, 0): 1, (0, 10): 1}),
        ("o999999999999999999bo!", {(0, 0): 1, (10**18, 0): 1}),
        ("x = 4, y = 1, rule = /2/256\nXpA2y\nO!", {(0, 0): 24, (1, 0): 25, (2, 0): 255, (3, 0): 255}),
        ("x = 3, y = 5, rule = Life:T9,9\no!", {(-1, -2): 1}),
        ("x = 0, y = 5, rule = Life:P5,4\no!", {(-2, -2): 1}),
        ("!A blank line is a row\n\nO\n\n.O", {(0, 1): 1, (1, 3): 1}),
        ("#Life 1.05\n#P -5 -6\n.*\n#P\n*", {(-4, -6): 1, (0, 0): 1}),
        (f"#Life 1.06\n{-(10**30)} 4", {(-(10**30), 4): 1}),
        ("###", {(0, 0): 1, (1, 0): 1, (2, 0): 1}),
        ("x = 0, y = 0\n", {}),
        ("#Life 1.06\n", {}),
        ("#Life 1.05\n", {}),
    ],
)
def test_placement_and_states(text, cells):
    assert as_dict(read(text).cells) == cells


@pytest.mark.parametrize(
    "text",
    ["#r 23/36\no!", "x=1,y=1,rule=HighLife, h=0\no!", "#Life 1.05\n#R 23/36\n*", "x=1,y=1,rule=B36/S23History\nC!"],
)
def test_where_a_rule_can_stand(text):
    assert read(text).rule == parse_rule("B36/S23")


def test_cells_off_the_grid_are_counted():
    pattern = read("x = 5, y = 1, rule = Life:P3,3\n5o!")
    assert (pattern.cells, pattern.notice) == (picture("###", -1, -1), "left out 2 cells outside the 3 x 3 grid")


def test_rle_that_stops_short_is_read_and_said_to_be():
    assert "2 of 3 rows" in read(HEADER + "bo$2bo$3").notice
    assert not read(HEADER + "bo$2bo$3o").notice


def test_the_users_rule_takes_the_place_of_the_files():
    assert read("x = 3, y = 3, rule = Unheard\nbo$2bo$3o!", "Seeds").rule == parse_rule("Seeds")
    assert read(GLIDERS[0], "Life:T3,3").cells == GLIDER.at(-1, -1)
    assert read(GLIDERS[0], "Life:T6,6").cells == GLIDER
    assert as_dict(read("AB!", "/2/3").cells) == {(0, 0): 1, (1, 0): 2}
    assert "1 cell in states" in read("x = 2, y = 1, rule = /2/3\nAB!", "Life").notice


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "it is empty"),
        ("#C only a comment\n#\n", "there is text here, but no pattern"),
        ("Dear reader,\nthis is a letter.", "there is text here, but no pattern"),
        ("1 2 3\n4 5 6", "line 1: this is not a pattern"),
        ("<!DOCTYPE html>\n<pre>\n" + GLIDERS[0], "this is a web page"),
        (bytes(range(256)), "this is binary data"),
        (GLIDERS[0].encode("utf-16"), "this text is UTF-16"),
        (gzip.compress(GLIDERS[0].encode())[:-9], "the gzip data is cut off"),
        (b"\x1f\x8bnonsense, really", "the gzip data is damaged"),
        (HEADER, "line 1: the file ends after its header"),
        ("x = three, y = 3\no!", "line 1: cannot read the header"),
        (HEADER + "bo$\n2b?$3o!", r"line 3: '\?' does not belong"),
        (HEADER + "bo$\n" + HEADER + "o!", "line 3: '=' does not belong"),
        (HEADER + "\n1000000000000000o!", "line 3: too many live cells"),
        (HEADER + "9" * 99 + "bo!", "line 2: a run reaches further"),
        (HEADER + "AB!", "line 2: a cell is in state 2"),
        ("x = 1, y = 1, rule = LifeHistory\nF!", "line 2: LifeHistory's state 6"),
        ("#C\nx = 1, y = 1, rule = WireWorld\nA!", "line 2: rule 'WireWorld'"),
        ("x = 1, y = 1, rule = LifeHistory:K4*,4\nA!", r"line 1: rule 'LifeHistory:K4\*,4': Klein"),
        ("#CXRLE Pos=1.5,2\no!", "line 1: cannot read Pos"),
        ("#CXRLE Gen=1e9\no!", "line 1: the generation"),
        ("!Name\n.O.\n.Z.", "line 3: 'Z' does not belong"),
        ("..O\nO O\n", "line 2: a space inside a row"),
        ("#Life 1.05\n#P one two\n*", "line 2: expected a block's corner"),
        ("#Life 1.05\n*\n\n*2", "line 4: '2' does not belong"),
        ("#Life 1.06\n0 0\n1 2 3", "line 3: expected two whole numbers"),
        ("#MCell 4.20\n#L 3A\n#L A?", "line 3"),
    ],
)
def test_a_refusal_names_the_file_the_line_and_the_cause(data, cause):
    with pytest.raises(GlowlifeError, match=f"^a: {cause}"):
        read(data)


def test_a_gzip_is_unpacked_only_up_to_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 2**22)
    with pytest.raises(GlowlifeError, match="more than 1 MB"):
        read(gzip.compress(b"o" * 2**22)[:-9])  # the cut would be seen if it read on


def test_a_missing_file_and_a_folder(tmp_path):
    for path in tmp_path / "none.rle", tmp_path:
        with pytest.raises(GlowlifeError, match=f"cannot read .*{path.name}"):
            load_pattern(path)


@needs("bgolly")
@pytest.mark.parametrize("grid", ["T6,6", "P7,5", "T0,6", "P5,0"])
@pytest.mark.parametrize("sizes", ["x = 3, y = 2", "x = 9, y = 2", "x = 3, y = 99", "x = 0, y = 2", "x = 5, y = 5"])
def test_rle_lies_on_its_grid_where_golly_puts_it(tmp_path, sizes, grid):
    (tmp_path / "a.rle").write_text(f"{sizes}, rule = B3/S23:{grid}\n3o$o!\n")
    run_program("bgolly", "-a", "HashLife", "-m", "0", "-o", "out.mc", "a.rle", cwd=tmp_path)
    assert load_pattern(tmp_path / "a.rle").cells == load_pattern(tmp_path / "out.mc").cells


@pytest.mark.parametrize(
    "text",
    [
        "#.....\n......\n..#...\n......\n......",
        "O.....\n\n..O\n\n.",
        "x = 6, y = 5\no2$2bo!",
        "1,,,,,\n,,,,,\n,,1,,,\n,,,,,\n,,,,,",
    ],
)
@pytest.mark.parametrize("rule", ["Life:T6,5", "Life:P6,5"])
def test_a_board_as_large_as_the_grid_fills_it(text, rule):
    assert read(text, rule).cells == picture("#.. ... ..#", -3, -2)


@pytest.mark.parametrize("text", ["#Life 1.06\n0 0\n5 4", "0 0\n5 4", "o4$5bo!", "[M2]\n*$$$$.....*$\n4 0 0 0 1"])
def test_cells_that_do_not_fit_the_users_grid_move_to_its_middle(text):
    assert read(text, "Life:T6,5").cells == Cells.of([(-3, -2), (2, 2)])


def test_a_script_that_supplies_cells():
    script = "\n#C [[ PASTE b2o$2o$bo! 0 0 ]]"
    assert read(GLIDERS[0] + script).notice == "left out the cells that its LifeViewer script adds"
    assert read(GLIDERS[0] + script).comments == ()
    assert not read(GLIDERS[0] + '\n[[ LABEL 0 0 4 "paste it" ]]').notice
    with pytest.raises(GlowlifeError, match="only cells come from a LifeViewer script"):
        read("x = 0, y = 0\n!" + script)
