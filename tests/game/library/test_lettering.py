import pytest

from engine.errors import GlowlifeError
from engine.rules import parse_rule
from game.library.sources import open_pattern


def cells_of(text, rule=None):
    return open_pattern(f"text:{text}", rule).cells


def test_an_h_is_two_posts_and_a_bar():
    letter = cells_of("H").to_array()
    assert letter[:, 0].all() and letter[:, -1].all()
    assert [row for row in range(len(letter)) if letter[row].all()] in ([5, 6], [6, 7], [6])
    assert not letter[0, letter.shape[1] // 2]


def test_the_words_are_taken_as_typed():
    assert open_pattern("text:12:30 a/b.rle").name == "12:30 a/b.rle"
    assert cells_of("h") != cells_of("H")
    assert cells_of("e\u0301") == cells_of("é") != cells_of("e")


def test_lines_stack_whatever_their_ends():
    assert cells_of("H\r\nH") == cells_of("H\nH")
    assert cells_of("H\nH").population == 2 * cells_of("H").population
    assert cells_of("H\nH").bounds.width == cells_of("H").bounds.width


def test_text_is_centred_on_a_torus():
    assert cells_of("Hello", parse_rule("Life:T50,16")).shape == cells_of("Hello").shape


@pytest.mark.parametrize(
    ("text", "cause"), [("", "something to write"), ("  ", "something"), ("a日", "no '日'"), ("x" * 1001, "1,000")]
)
def test_what_cannot_be_written_is_refused(text, cause):
    with pytest.raises(GlowlifeError, match=cause):
        cells_of(text)
