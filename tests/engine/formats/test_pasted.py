"""Patterns as people copy them from a forum, a chat, a spreadsheet or a program."""

import contextlib
import json

import numpy as np
import pytest

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.formats import read_pattern
from engine.rules import LIFE, parse_rule
from tests.oracle import picture

# Its mirror images and its negative all differ from it.
ROWS = ["1011", "1110", "0100"]
SEVEN = picture("#.## ###. .#..")
MATRIX = [[int(digit) for digit in row] for row in ROWS]
PAIRS = [(x, y) for x, y, _ in SEVEN]
RLE = "x = 4, y = 3, rule = B3/S23\nob2o$3o$bo!"


def grid(live="1", dead="0", between="", row="{}", rows="\n"):
    return rows.join(row.format(between.join(live if cell else dead for cell in cells)) for cells in MATRIX)


def listed(form, between="\n"):
    return between.join(form.format(x=x, y=y) for x, y in PAIRS)


def read(text, rule=None):
    return read_pattern(text.encode(), "a", rule and parse_rule(rule))


SYMBOLS = [
    "10",
    "x-",
    "X.",
    "#-",
    "*_",
    "@.",
    "+-",
    "█.",
    "█░",
    "■□",
    "●○",
    "O·",
    "0.",
    "ob",
    "TF",
    "🟩⬛",
    "🟥⬜",
    "# ",
]
FORMS = [
    RLE,
    "ob2o$3o$bo!",
    "!Name: Seven\nO.OO\nOOO\n.O",
    "#.##\n###.\n.#..",
    "#Life 1.05\n#P 0 0\n*.**\n***\n.*",
    "#Life 1.06\n" + listed("{x} {y}"),
    "[M2] (golly)\n#R B3/S23\n$$$$$$$*.**$\n***$.*$\n4 0 1 0 2",
    grid(),
    grid(between=","),
    grid("x", "", "\t"),
    grid("*", " "),
    grid("█", "░"),
    json.dumps(MATRIX),
    listed("{x} {y}"),
    "xp2_3621",
]
WRAPPINGS = [
    "```\n{}\n```",
    "Wow! Look at this... it costs $0:\n\n```text\n{}\n```\nCool, right?\n:)",
    "hey ```{}``` lol",
    "~~~\n{}\n~~~\n",
    "```\n{}",
    "[code]{}[/code]",
    '[quote="a friend"]See:\n[CODE]\n{}\n[/CODE]\nnice[/quote]\nThanks!',
    'board = """\\\n{}\n"""\nrun(board)',
    "```python\nimport life\nx = 5\nlife.run(x)\n```\nwith `O` for a live cell:\n```\n{}\n```",
]
SEVENS = [
    *(grid(*symbols) for symbols in SYMBOLS),
    *(grid(*symbols, between) for symbols in SYMBOLS[:-1] for between in (" ", ",", ", ", ";", "\t", "|")),
    grid("⬛\ufe0f", "⬜\ufe0f") + "\n\n⬛ = alive",
    grid(":green_square:", ":black_large_square:"),
    "X is dead.\n" + grid("O", "X"),
    "0 = alive, 1 = dead\n" + grid("0", "1"),
    grid("TRUE", "FALSE", "\t"),
    grid("alive", "dead", " "),
    grid("1", "", ","),
    grid("x", "", ";") + "\n;;;\n",
    grid('"1"', '"0"', ","),
    grid("1.0", "0.0", ","),
    grid("1,0", "0,0", ";"),
    grid("1.000000000000000000e+00", "0.000000000000000000e+00", " "),
    grid("255", "0", " "),
    grid("[X]", "[ ]"),
    grid("\\*", "\\_"),
    grid("██", "  "),
    grid("██", "░░"),
    grid("*", " ", " "),
    "█▄█▀\n ▀",
    grid(rows="\n\n"),
    grid(row="    {}  "),
    grid(row="{},", between=","),
    grid(row="`{}`"),
    grid(row="{}$"),
    "x = 4, y = 3\n" + grid(rows="$") + "!",
    *(grid(rows=between) for between in "/ $|,"),
    grid(between=",", rows=";"),
    *(
        size + "\n" + grid(between=between)
        for size in ("3 4", "4 3", "4x3", "4,3", "4\n3", "3 4\n")
        for between in ("", " ")
    ),
    "x = 4, y = 3, rule = B3/S23\n" + grid("o", "."),
    "Generation 100\n----\n" + grid() + "\n----\nPopulation: 7",
    "# seven cells\n" + grid("#", "."),
    "// seven cells\n" + grid("#", "-"),
    "so I drew\n\n" + grid("O", ".") + "\n\nwhat is it?\n\n👍",
    "+----+\n" + grid("#", " ", row="|{}|") + "\n+----+",
    "┌────┐\n" + grid("█", " ", row="│{}│") + "\n└────┘",
    "| A | B | C | D |\n|---|---|---|---|\n" + grid("x", " ", " | ", "| {} |"),
    "A,B,C,D\n" + grid(between=","),
    ",0,1,2,3\n0,1,0,1,1\n1,1,1,1,0\n2,0,1,0,0",
    "   0  1  2  3\n0  1  0  1  1\n1  1  1  1  0\n2  0  1  0  0",
    "1\tx\t\tx\tx\n2\tx\tx\tx\n3\t\tx",
    json.dumps({"size": [4, 3], "rows": MATRIX}, indent=2),
    json.dumps([[bool(cell) for cell in row] for row in MATRIX]),
    json.dumps([["#" if cell else "." for cell in row] for row in MATRIX]),
    json.dumps([["alive" if cell else "dead" for cell in row] for row in MATRIX]),
    json.dumps({"name": "Seven", "rows": ROWS}),
    json.dumps(grid("#", ".")),
    str(tuple(map(tuple, MATRIX))),
    str(np.array(MATRIX)),
    str(np.array(MATRIX, float)),
    str(np.array(MATRIX, bool)),
    ">>> board\n" + repr(np.array(MATRIX, np.uint8)),
    "board = np.zeros((9, 9))\nseven = np.array([\n" + grid(between=", ", row="    [{}],  # a row") + "\n])",
    "const seven = [\n" + grid("true", "false", ", ", "  [{}], // row") + "\n];",
    "int seven[3][4] = {\n" + grid(between=", ", row="    {{{}}},") + "\n};",
    "var seven = new int[][] { " + grid(between=", ", row="new int[] {{ {} }}", rows=", ") + " };",
    "let seven = vec![" + grid("Cell::Alive", "Cell::Dead", ", ", "vec![{}]", ", ") + "];",
    "A = [" + grid(between=" ", rows="; ") + "];",
    "int cells[] = {" + grid(between=",", rows=",\n") + "};",
    grid(between=", ", row="[{}]"),
    "SEVEN = [\n" + grid("*", " ", row="    '{}',") + "\n]",
    "String s = " + grid("#", ".", row='"{}\\n"', rows=" +\n    ") + ";",
    *(
        listed(form)
        for form in ("{x} {y}", "{x},{y}", "{x}\t{y}", "{x}; {y}", "({x}, {y})", "- ({x}, {y})", "x={x}, y={y}")
    ),
    *(listed(form, " ") for form in ("{x},{y}", "({x},{y})", "{x} {y};")),
    "x,y\n" + listed("{x},{y}"),
    "row,col\n" + listed("{y},{x}"),
    "7\n" + listed("{x} {y}"),
    "10 10\n7\n" + listed("{x} {y}"),
    "#Life 1.05\n#N\n" + listed("{x} {y}"),
    "The cells are " + listed("({x}, {y})", ", ").replace(", (1, 2)", " and (1, 2)") + ".",
    "# (row, col)\nseven = {" + listed("({y}, {x})", ", ") + "}",
    json.dumps({"size": [9, 9], "cells": PAIRS}),
    json.dumps([{"x": x, "y": y} for x, y in PAIRS], indent=1),
    "[" + listed("{{row: {y}, col: {x}}}", ", ") + "]",
    "List.of(" + listed("new Point({x}, {y})", ",\n") + ");",
    "! dbLife\nO.2O\n3O\n1.O",
    "My copier: " + RLE,
    "Code: Select all" + RLE,
    "At x = 2, y = 2 it grows.\n" + RLE,
    "try ob2o$3o$bo! and wait",
    "try `ob2o$3o$bo!` and wait",
    "wow!\n" + RLE,
    "#N Seven #C joined " + RLE.replace("\n", " "),
    json.dumps({"rle": RLE}),
    'cells = g.parse("ob2o$3"\n    "o$bo!")',
]


@pytest.mark.parametrize("text", SEVENS)
def test_one_pattern_however_it_is_written(text):
    for data in text, text.replace("\n", "\r\n") + "\r\n":
        pattern = read(data)
        assert (pattern.cells, pattern.rule) == (SEVEN, LIFE)
        assert "left out" not in pattern.notice


@pytest.mark.parametrize("text", FORMS)
def test_any_format_in_any_wrapping(text):
    plain = read(text)
    assert plain.cells.population == (6 if "_" in text else 7)
    quoted = "".join(f"> {line}\n" for line in text.split("\n"))
    twice = "".join(f"> > {line}\n" for line in f"```\n{text}\n```".split("\n"))
    for wrapped in [f"They wrote:\n{quoted}\nI agree!", twice, *(each.format(text) for each in WRAPPINGS)]:
        pattern = read(wrapped)
        assert (pattern.cells, pattern.name, pattern.notice) == (plain.cells, plain.name, plain.notice), wrapped


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("0 0\n0 1\n1 0\n1 1", picture("## ##")),
        ("1 1\n1 1", picture("## ##")),
        ("[[1, 1], [1, 1]]", picture("## ##")),
        ("[(0, 0), (0, 1), (1, 0)]", picture("## #.")),
        ("[[1, 1, 1]]", picture("###")),
        ("-5 -7\n\n-4 -7\n", picture("##", -5, -7)),
        ("0,0,0,0\n0,0,1,1\n", picture("##", 2, 1)),
        (",,,\n,,x,x\n", picture("##", 2, 1)),
        ("██\n██", picture("## ##")),
        ("██  ██\n██  ██", picture("##..## ##..##")),
        (" O \nO O\n\n O", picture(".#. #.# ... .#.")),
        ("XXXXX\nXXOOX\nXOOXX\nXXXXX", picture(".## ##.", 1, 1)),
        ("OOOOO\nOOXXO\nOXXOO\nOOOOO", picture(".## ##.", 1, 1)),
        ("! dbLife\n2k2h@!\nO\n\n12.2O", Cells.of([(0, 1), (12, 3), (13, 3)])),
    ],
)
def test_shapes_that_could_be_taken_for_others(text, cells):
    assert read(text).cells == cells


@pytest.mark.parametrize(
    "text",
    [
        "Words first: x = 4, y = 3, rule = B36/S23\nob2o$3o$bo!",
        "#N Joined x = 4, y = 3, rule = B36/S23 ob2o$3o$bo!",
        json.dumps({"rle": RLE.replace("B3/", "B36/")}),
        json.dumps({"rule": "HighLife", "rows": MATRIX}),
        "Rule: HighLife\n" + grid("O", "."),
        "# rule: 23/36\n" + grid(between=","),
        "x = 4, y = 3, rule = B36/S23\n" + grid(),
        "In B36/S23, try\n```\nob2o$3o$bo!\n```",
    ],
)
def test_the_rule_is_not_lost(text):
    assert (read(text).cells, read(text).rule) == (SEVEN, parse_rule("B36/S23"))


@pytest.mark.parametrize(
    "text",
    [
        f"{RLE}\n\n#N Next\n{RLE}\nand x = 1, y = 1\no!",
        "ob2o$3o$bo!\n2o$2o!\nbo$o!",
        f"```\n{RLE}\n```\nor\n```\n2o$2o!\n```\n> OO\n> OO",
        "!Name: A\nO.OO\nOOO\n.O\n" * 3,
        ("#Life 1.06\n" + listed("{x} {y}") + "\n") * 3,
        (grid() + "\n\n") * 3,
        "".join(f"Generation {n}:\n{grid('#', '.')}\n" for n in range(3)),
        f"a = {MATRIX}\nb = {MATRIX}\nc = {PAIRS}",
    ],
)
def test_of_several_the_first_opens_and_the_rest_are_counted(text):
    assert (read(text).cells, read(text).notice) == (SEVEN, "left out 2 more patterns in the same text")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (grid("O", "X"), "line 1: is 'X' or 'O' the live cell"),
        (grid("⬛", "⬜"), "line 1: is '⬜' or '⬛' the live cell"),
        (grid("#", "O"), "line 1: is 'O' or '#' the live cell"),
        ("Look\n0,1,0\n0,2,1\n1,1,1", "line 3: '2' does not belong in a grid of"),
        ("Look\n\n```\nx = 1, y = 1\n?!\n```", r"line 5: '\?' does not belong"),
        ("#DIV/0!,0,1,1\n1,1,1,0\n0,1,0,0", "line 1: '#DIV/0!' does not belong"),
        ("1,0,1,1\n1,1,1,0\n0,inf,0,0", "line 3: 'inf' does not belong"),
        ("1,0\n2,1\n#REF!,2\n1,2\n2,2", "line 3: expected two whole numbers"),
        ("0100\n001\n1110", "line 2: this row has 3 cells"),
        ("Here: .O.\n..O\nOOO", "line 1: words and cells share this line"),
        ("010\n001\n111 is a glider", "line 3: words and cells share this line"),
        ("010\n001\nand then\n111", "line 4: words part this row"),
        ("0110\n0110\n\n1001\n1001\n1001", "line 4: is the blank line above this an empty row"),
        ("[0, 1, 0, 0, 0, 1, 1, 1, 1]", "line 1: a flat list"),
        ("[[0, 1, 0], [0, 0, 1], [1, 1", "line 1: this list is cut off"),
        ("0 1\n1 1\n1 0", "line 1: are these coordinates or a grid"),
        ("10 10\n" + listed("{x} {y}"), "line 1: is this a size or a cell"),
        ("x,y,alive\n0,0,1\n0,1,1\n1,0,1", "line 2: a list of cells has two columns"),
        ("1 0\n2 1\n0 2.5\n1 2\n2 2", "line 3: expected two whole numbers"),
        ("(1, 0), (2, 1), (0, 2) or else (2, 2)", "line 1: '2, 2' stands apart"),
        ("it is 2o 2b$3o$bo! I think", "this RLE is broken into pieces"),
        ("Rule: WireWorld\n" + grid(), "rule 'WireWorld'"),
        ("wow!", "line 1: this is not a pattern"),
        ("Meet me at 10 (or 11).\nIt costs $5!", "line 2: this is not a pattern"),
        ("```python\nprint(1, 2)\n```", "there is text here, but no pattern"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(GlowlifeError, match=f"^a: {cause}"):
        read(text)


@pytest.mark.parametrize("symbols", ["10", "x-", "O.", "#.", "█░", "#-", "*_", "🟩⬛", ("true", "false")])
def test_every_grid_opens_in_its_place_or_is_refused(symbols):
    random, opened, tried = np.random.default_rng(1), 0, 0
    for _ in range(40):
        alive = random.random(random.integers((2, 3), 8)) < random.choice([0.2, 0.5, 0.8])
        if alive.sum() < 2:
            continue
        rows = [[symbols[not cell] for cell in row] for row in alive.tolist()]
        gaps = ["", " ", ",", ", ", ";", "\t"][len(symbols[0]) > 1 :]
        bodies = ["\n".join(gap.join(row) for row in rows) for gap in gaps]
        height, width = alive.shape
        forms = ["{}", f"{width} {height}\n{{}}", "Look at this\n{}\nNice, eh?", "```\n{}\n```"]
        for text in [json.dumps(rows, ensure_ascii=False), *(form.format(body) for form in forms for body in bodies)]:
            tried += 1
            with contextlib.suppress(GlowlifeError):
                assert read(text).cells == Cells.from_array(alive), text
                opened += 1
    assert opened > 0.99 * tried


def test_spaces_that_could_be_gaps_or_dead_cells_are_asked_about():
    with pytest.raises(GlowlifeError, match="are the spaces dead cells"):
        read_pattern(b"* * *\n", "it")
