from dataclasses import replace

import pytest

from engine.formats import load_pattern, to_rle
from engine.pattern import Pattern
from engine.rules import parse_rule
from game import library
from game.library.credit import credited
from tests.oracle import picture

GLIDER = load_pattern(library.lookup("glider").path)
MINE = Pattern(picture("###"), name="Glider", author="Ann", comments=("Rank: 3", "Source: my notebook"))


def words(pattern):
    return pattern.name, pattern.author, pattern.comments


def test_no_library_pattern_is_saved_with_its_rank_pace_or_displacement():
    for entry in library.entries():
        original = load_pattern(entry.path)
        saved = credited(replace(original, generation=100))
        dropped = [line.partition(":")[0] for line in original.comments if line not in saved.comments]
        ours = ["Displacement", "Pace", "Rank"] if entry.velocity else ["Pace", "Rank"]
        assert (saved.name, saved.author, sorted(dropped)) == (entry.name, entry.discoverer, ours)
        assert words(credited(original, changed=True)) == ("", "", (f"Based on {entry.name}.",))


def test_another_rule_is_a_change():
    assert words(credited(replace(GLIDER, rule=parse_rule("Seeds")))) == ("", "", ("Based on Glider.",))


def test_a_saved_copy_is_still_known_and_keeps_what_the_user_added():
    copy = credited(GLIDER)
    copy = replace(copy, comments=(*copy.comments, "For Tuesday"))
    assert words(credited(copy, changed=True)) == ("", "", ("Based on Glider.", "For Tuesday"))


def test_words_from_elsewhere_are_all_kept():
    assert credited(MINE) == MINE
    assert words(credited(MINE, changed=True)) == ("Glider", "", ("Changed from Glider by Ann.", *MINE.comments))


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Finish the card that is open, and read its file."""
    monkeypatch.chdir(tmp_path)

    def finish(player):
        player.click_on("Save")
        player.settle()
        (path,) = tmp_path.glob("*.rle")
        saved = load_pattern(path)
        path.unlink()
        return saved

    return finish


def opened(play, pattern):
    player = play()
    player.game.open(pattern)
    return player


def test_the_window_credits_a_pattern_until_it_is_edited(play, save):
    player = opened(play, GLIDER)
    player.press(".", "Ctrl+S")
    assert words(save(player)) == words(credited(GLIDER))
    player.draw((5, 5))
    player.press("Ctrl+S")
    text = to_rle(save(player))
    assert "Based on Glider" in text and not any(word in text for word in ("Guy", "Period", "Rank", "Pace", "#N"))
    player.press(",")  # to before the edit
    player.settle()
    player.press("Ctrl+S")
    assert save(player).author == GLIDER.author


def test_typed_words_are_saved_and_offered_again(play, save):
    player = play(picture("###"))
    player.press("Ctrl+S")
    for text in "Bar", "Ann", "one":
        player.press("Tab")
        player.type(text)
    player.press("Enter")
    player.type("two")
    player.press("Enter", "Enter", "Backspace", "Up", "End", "Delete", "Up", "Home")
    player.type("line ")
    assert words(save(player)) == ("Bar", "Ann", ("line one", "two"))
    player.press("Ctrl+S")
    assert words(save(player)) == ("Bar", "Ann", ("line one", "two"))


def test_one_click_keeps_the_user_as_the_author_of_their_edited_file(play, save):
    player = opened(play, MINE)
    player.draw((5, 5))
    player.press("Ctrl+S")
    player.click_on("Changed from Glider by Ann.")
    player.click_on("It is mine")
    assert words(save(player)) == words(MINE)


@pytest.mark.parametrize("odd", ["caf\udce9", "a\0b", "\u200b", "\ufe0f", "x" * 20_000], ids=range(5))
def test_any_text_can_be_shown_and_copied(play, odd):
    player = opened(play, Pattern(picture("###"), name=odd, author=odd, comments=(odd,)))
    player.game.toast(odd)
    player.press("Ctrl+S", *["Tab", "Ctrl+A", "Ctrl+C"] * 3)
    assert player.game.cards and not any(toast.error for toast in player.game.toasts)
