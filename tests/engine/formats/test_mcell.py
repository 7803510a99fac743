import pytest

from engine.errors import GlowlifeError
from engine.formats import load_pattern, read_pattern
from engine.rules import parse_rule
from tests.oracle import as_dict
from tests.programs import needs, run_program

FILE = "#MCell 4.20\r\n#GAME Generations\r\n#RULE 345/2/30\r\n{}#D A spark\r\n#D\r\n#L .A2B$aC.\r\n#L .A3$A\r\n"


def test_states_rule_and_comments_are_read():
    pattern = read_pattern(FILE.format("").encode(), "x")
    assert as_dict(pattern.cells) == {(1, 0): 1, (2, 0): 2, (3, 0): 2, (0, 1): 27, (3, 1): 1, (0, 4): 1}
    assert (str(pattern.rule), pattern.comments) == ("345/2/30", ("A spark", ""))


@needs("bgolly")
@pytest.mark.parametrize("board", ["#BOARD 10x10\n#WRAP 1\n", "#BOARD 11x9\n#WRAP 0\n", "#BOARD 8x7\n"])
def test_a_board_holds_the_cells_where_golly_puts_them(board, tmp_path):
    (tmp_path / "in.mcl").write_text(FILE.format(board))
    command = ["bgolly", "-a", "Generations", "-m", "0", "-o", "out.mc", "in.mcl"]
    run_program(*command, cwd=tmp_path)
    ours, gollys = load_pattern(tmp_path / "in.mcl"), load_pattern(tmp_path / "out.mc")
    assert (ours.cells, ours.rule) == (gollys.cells, gollys.rule)


def test_another_game_plays_only_under_a_chosen_rule():
    data = b"#MCell 4.20\n#GAME Vote for Life\n#RULE 46789\n#L 3A"
    with pytest.raises(GlowlifeError, match="line 2: MCell's 'Vote for Life'"):
        read_pattern(data, "x")
    assert read_pattern(data, "x", parse_rule("Seeds")).cells.population == 3
