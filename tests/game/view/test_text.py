"""Other scripts. In Debian, fonts-noto-core and fonts-noto-cjk have the letters."""

import os
import sys
import unicodedata
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image, ImageDraw, ImageFont, features

from engine import folders
from engine.folders import font_folders
from game.view import system_fonts
from game.view.text import font, fresh_text, shortened, text_width
from game.view.text_runs import runs_of

WHITE = (255, 255, 255)
WORDS = ["滑翔机", "グライダー", "글라이더", "الطائرة", "גלשנים", "เครื่องร่อน", "किताब"]
FOLDERS = [*font_folders(), Path("Z:/usr/share/fonts")]  # the last is where Wine shows its host's
FILES = {path.name for folder in FOLDERS for path in folder.rglob("NotoSans*")}
needs_fonts = pytest.mark.skipif(
    not (os.environ.get("CI") or {"NotoSansThai-Regular.ttf", "NotoSansCJK-Regular.ttc"} <= FILES),
    reason="needs the Noto fonts",
)


@pytest.fixture(autouse=True)
def unsearched(monkeypatch):
    """As at the start of the program."""

    def forget():
        for cached in runs_of, system_fonts.font_for, system_fonts._candidates, system_fonts._files:
            cached.cache_clear()

    monkeypatch.setattr(folders, "font_folders", lambda: FOLDERS)
    forget()
    yield
    forget()


def ink(text, size=40):
    line = fresh_text(text, size, WHITE)
    return pygame.surfarray.array_alpha(line.subsurface(line.get_bounding_rect())).T


@needs_fonts
@pytest.mark.parametrize("word", WORDS)
def test_each_letter_has_a_shape_of_its_own(word):
    letters = {letter for letter in word if letter.isalpha()}
    shapes = {ink(letter).tobytes() for letter in letters}
    box = font(40).render(word[0], True, WHITE)
    assert len(shapes) == len(letters)
    assert pygame.surfarray.array_alpha(box.subsurface(box.get_bounding_rect())).T.tobytes() not in shapes


@needs_fonts
@pytest.mark.skipif(not features.check("raqm"), reason="Pillow shapes text only where FriBiDi is installed")
@pytest.mark.parametrize("word", WORDS)
def test_a_word_is_joined_and_ordered_as_pillow_does_it(word):
    page = Image.new("L", (900, 300))
    ImageDraw.Draw(page).text((50, 50), word, 255, ImageFont.truetype(system_fonts.font_for(word[0]), 100))
    ours = Image.fromarray(ink(word, 100))
    theirs = page.crop(page.getbbox())
    assert ours.size == pytest.approx(theirs.size, abs=4)
    assert np.corrcoef(np.ravel(ours), np.ravel(theirs.resize(ours.size)))[0, 1] > 0.8


@needs_fonts
@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("gun 銃.rle", "gun 銃.rle"),
        ("אב גד.rle", "דג בא.rle"),
        ("a אב 3.14 גד b", "a דג 3.14 בא b"),
        ("12 אב, b", "12 בא, b"),
        ("אב (12).rle", ")12( בא.rle"),  # shaping mirrors these brackets
    ],
)
def test_the_order_from_left_to_right(text, seen):
    assert "".join(run.text[::-1] if run.right_to_left else run.text for run in runs_of(text)) == seen


@needs_fonts
@pytest.mark.parametrize("word", [*WORDS, "\u0e48", "a\u0e48 \u064e"])
def test_a_mixed_line_is_as_wide_as_it_measures_and_keeps_its_latin_in_place(word):
    line, latin = fresh_text(f"Gun {word}", 30, WHITE, "bold"), fresh_text("Gun", 30, WHITE, "bold")
    assert line.width == text_width(f"Gun {word}", 30, "bold")
    start = line.subsurface(latin.get_rect(centery=line.height // 2))
    assert (pygame.surfarray.array_alpha(start) == pygame.surfarray.array_alpha(latin)).all()
    assert text_width(shortened(f"Gun {word}" * 30, 200, 30), 30) <= 200


@needs_fonts
def test_a_name_as_macos_stores_it_looks_the_same():
    assert np.array_equal(ink(unicodedata.normalize("NFD", "글라이더 グ")), ink("글라이더 グ"))


def test_what_the_own_font_has_looks_for_no_other(monkeypatch):
    monkeypatch.delattr(folders, "font_folders")
    text = "Über… 2×10⁴ Глайдер Ω"
    assert pygame.image.tobytes(fresh_text(text, 20, WHITE), "RGBA") == pygame.image.tobytes(
        font(20).render(text, True, WHITE), "RGBA"
    )


def test_with_only_a_damaged_font_there_are_boxes(monkeypatch, tmp_path):
    (tmp_path / "NotoSansThai-Regular.ttf").write_bytes(b"not a font")
    monkeypatch.setattr(folders, "font_folders", lambda: [tmp_path, tmp_path / "missing"])
    assert np.array_equal(ink("ก"), ink("ข"))


@needs_fonts
@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's folders")
def test_the_systems_fonts_are_found_with_no_help(monkeypatch):
    monkeypatch.setattr(folders, "font_folders", font_folders)
    assert "Thai" in system_fonts.font_for("ก")
