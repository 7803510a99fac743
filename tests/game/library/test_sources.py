import numpy as np
import pytest

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.rules import parse_rule
from game.library import sources
from game.library.sources import open_pattern
from tests.oracle import picture


@pytest.mark.parametrize(
    ("spec", "width", "height", "density"),
    [("soup", 256, 256, 0.5), ("soup:130x77:0.3", 130, 77, 0.3), ("Soup:2000X3:25%", 2000, 3, 0.25)],
)
def test_a_soup_made_in_bands_is_the_soup_made_whole(monkeypatch, spec, width, height, density):
    monkeypatch.setattr(sources, "_BAND", 1000)
    whole = np.random.default_rng(7).random((height, width)) < density
    assert open_pattern(spec, seed=7).cells == Cells.from_array(whole)


def test_a_soup_fills_a_torus():
    assert open_pattern("soup::1", parse_rule("Life:T5,4")).cells == picture("##### " * 4, -2, -2)


def test_a_file_comes_before_the_library_and_never_stands_for_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert open_pattern("Glider").cells.population == 5
    (tmp_path / "Glider").write_text("###")
    assert open_pattern("Glider").cells.population == 3
    with pytest.raises(GlowlifeError, match=r"cannot read glider\.rle"):
        open_pattern("glider.rle")


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("glidr", "did you mean 'Glider'"),
        ("https://example.org/glider.rle", "is a link"),
        ("soup:0x5", "1 to"),
        ("soup:99999x99999", "at most"),
        ("soup:8x8:2", "density"),
        ("soup:big", "like soup:64x48"),
    ],
)
def test_refusals(spec, cause):
    with pytest.raises(GlowlifeError, match=cause):
        open_pattern(spec)


@pytest.mark.parametrize(
    "spec",
    [
        "bo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "xq4_456",
        ".O./..O/OOO",
        "010 001 111",
        "[[0,1,0],[0,0,1],[1,1,1]]",
    ],
)
def test_the_pattern_itself_may_stand_for_its_name(spec):
    assert open_pattern(spec).cells == picture(".#. ..# ###")
