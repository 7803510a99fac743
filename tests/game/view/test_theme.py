import subprocess
import sys

import pytest

from engine.errors import GlowlifeError
from engine.folders import ROOT
from game.view.text import render_text, shortened, text_width, word_wrapped
from game.view.theme import load_theme, theme_names, themes_folder


def save_theme(data, name="mine.toml"):
    themes_folder().mkdir(parents=True, exist_ok=True)
    (themes_folder() / name).write_bytes(data)


def contrast(first, second):
    """The ratio that the Web Content Accessibility Guidelines define."""

    def luminance(colour):
        linear = (c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True)) + 0.05

    return max(luminance(first) / luminance(second), luminance(second) / luminance(first))


@pytest.mark.parametrize("name", theme_names())
def test_every_theme_is_readable(name):
    theme = load_theme(name)
    assert min(contrast(colour, theme.panel) for colour in (theme.text, theme.muted, theme.accent)) >= 4.5
    assert min(contrast(colour, theme.background) for colour in theme.ages) >= 3


def test_the_colourblind_theme_tells_age_by_lightness_alone():
    lightness = [contrast(colour, (0, 0, 0)) for colour in load_theme("colourblind").ages]
    assert lightness == sorted(lightness)


def test_a_users_theme_fills_its_gaps_from_its_base():
    save_theme(b'\xef\xbb\xbfbase = "Paper"\r\nages = "#F00"\r\nglow = 0\r\n', "Mine.TOML")
    assert "mine" in theme_names()
    theme = load_theme("MINE")
    assert (theme.ages, theme.glow, theme.background) == (((255, 0, 0),), 0, load_theme("paper").background)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'\nages = ["#fff"\nglow = 1', "line 3"),
        (b'background = "blue"', "background takes colours"),
        (b"ages = []", "ages takes colours"),
        (b"glow = nan", "glow must be a number"),
        (b"glwo = 1", "'glwo' is not a theme setting"),
        (b'base = "mine"', "base must be one of"),
        (b"format = 2", "format = 1"),
        (b"\xff\xfe", "UTF-8"),
    ],
)
def test_a_bad_theme_names_its_file_and_its_fault(data, cause):
    save_theme(data)
    with pytest.raises(GlowlifeError, match=rf"mine\.toml: .*{cause}"):
        load_theme("mine")


def test_an_unknown_theme_lists_the_known():
    with pytest.raises(GlowlifeError, match=r"neon, .*classic"):
        load_theme("nylon")


def test_text_fits_the_room_it_is_given():
    line = "The quick brown glider flies over the lazy block"
    assert shortened(line, 1000, 16) == line
    assert shortened(line, 100, 16).endswith("…")
    assert " ".join(word_wrapped(line, 100, 16)) == line
    assert all(text_width(part, 16) <= 100 for part in [shortened(line, 100, 16), *word_wrapped(line, 100, 16)])
    assert render_text("a\0b\udcff", 16, (1, 2, 3)).width == text_width("a b ", 16)


def test_the_first_screen_needs_no_numba():
    code = "import sys, game.view.text, game.view.theme, game.view.camera; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True).returncode == 0
