from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.formats import limits, load_pattern, read_pattern, save_pattern, to_picture, to_rle, writer_for
from engine.pattern import Pattern
from engine.rules import parse_rule
from tests.oracle import as_dict, naive_run, picture
from tests.programs import needs, run_program

line = st.text(st.characters(categories=["L", "N", "P", "S"]) | st.just(" "), max_size=12).map(str.strip)
comment = line | st.sampled_from(["Name: x", "Rule: Seeds", "x = 1, y = 1", "#N x", "[M2]", "  indented", "o!", "###"])
far = st.sampled_from([0, -70, 2**40, -(10**50)])


@st.composite
def patterns(draw, rules=("B3/S23", "B36/S23", "B0/S", "B2-a/S12", "345/2/4", "/2/256"), gaps=(1, 2**50)):
    rule, gap = parse_rule(draw(st.sampled_from(rules))), draw(st.sampled_from(gaps))
    runs = draw(st.lists(st.tuples(st.integers(-99, 99), st.integers(-3, 3), st.integers(1, 140), st.integers(0, 254))))
    cells = {(x * gap + i, y * gap): state % (rule.states - 1) + 1 for x, y, n, state in runs for i in range(n)}
    placed = Cells.of((*place, state) for place, state in cells.items()).moved(draw(far), draw(far))
    return Pattern(placed, rule, abs(draw(far)), draw(line), draw(line), tuple(draw(st.lists(comment, max_size=3))))


def round_trip(pattern, name):
    return read_pattern(writer_for(name)(pattern), name)


@given(patterns(), st.sampled_from(["a.rle", "a.mc"]))
def test_rle_and_macrocell_keep_everything(pattern, name):
    assert round_trip(pattern, name) == pattern


@given(patterns(rules=["B3/S23", "B2/S34H"]))
def test_life_106_keeps_all_but_the_generation(pattern):
    assert round_trip(pattern, "a.lif") == replace(pattern, generation=0)


@given(patterns(rules=["B3/S23", "B2/S34H"], gaps=[1]))
def test_plaintext_and_pictures_keep_the_shape(pattern):
    assert round_trip(pattern, "a.cells") == replace(pattern, cells=pattern.cells.at(0, 0), generation=0)
    if pattern.cells:
        assert read_pattern(to_picture(pattern.cells).encode(), "a").cells == pattern.cells.at(0, 0)


@pytest.mark.parametrize("name", ["a.rle", "a.cells", "A.LIF", "a.mc", "a.rle.gz", "a.mc.gz"])
@pytest.mark.parametrize("corner", [(0, 0), (-4, 1)])
def test_the_place_on_a_torus_survives_every_format(tmp_path, name, corner):
    pattern = Pattern(picture(".#. ..# ###", *corner), parse_rule("Life:T8,8"))
    save_pattern(pattern, tmp_path / name)
    assert load_pattern(tmp_path / name) == pattern
    assert (tmp_path / name).read_bytes().startswith(b"\x1f\x8b") == name.endswith(".gz")


def test_rle_is_the_usual_text():
    glider = Pattern(picture(".#. ..# ### ... ... ..#", 1, -2), name="Glider\nship", comments=("two\nlines",))
    wanted = "#CXRLE Pos=1,-2\n#N Glider ship\n#C two\n#C lines\nx = 3, y = 6, rule = B3/S23\nbo$2bo$3o3$2bo!\n"
    assert to_rle(glider) == wanted
    assert max(map(len, to_rle(Pattern(picture("#." * 500))).splitlines())) == 70


def test_what_could_not_be_read_back_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 2)
    cases = {
        "a.rle": (Pattern(picture("###")), "too many cells for RLE: save it as macrocell"),
        "a.cells": (Pattern(Cells.of([(0, 0), (10**6, 10**6)])), "too many to draw"),
        "a.lif": (Pattern(Cells.of([(0, 0, 2)]), parse_rule("/2/3")), "only two states"),
        "a.doc": (Pattern(picture("#")), "end the name with"),
    }
    for name, (pattern, cause) in cases.items():
        with pytest.raises(GlowlifeError, match=cause):
            save_pattern(pattern, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_pattern_that_packs_too_well_still_opens(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 2**16)
    pattern = Pattern(picture("#." * 20_000))
    save_pattern(pattern, tmp_path / "a.rle.gz")
    assert load_pattern(tmp_path / "a.rle.gz") == pattern


@needs("bgolly")
@pytest.mark.parametrize("name", ["in.rle", "in.rle.gz", "in.mc"])
@pytest.mark.parametrize("spelling", ["B36/S23", "B3/S23:T200,99", "B2-a/S12", "345/2/200"])
def test_golly_reads_the_same_cells_rule_and_generation(tmp_path, spelling, name):
    rule = parse_rule(spelling)
    cells = Cells.from_array(np.random.default_rng(1).integers(0, rule.states, (40, 150), np.uint8), -90, 3)
    save_pattern(Pattern(cells, rule, 1234, "Name", "Author", ("Comment",)), tmp_path / name)
    algorithm = "HashLife" if rule.states == 2 else "Generations"
    run_program("bgolly", "-a", algorithm, "-m", "1234", "-o", "out.mc", name, cwd=tmp_path)
    back = load_pattern(tmp_path / "out.mc")
    assert (back.cells, back.rule, back.generation) == (cells, rule, 1234)


def test_a_save_cancelled_after_encoding_keeps_the_older_file(tmp_path):
    def cancel_once_begun():
        if len(list(tmp_path.iterdir())) > 1:
            raise KeyboardInterrupt

    (tmp_path / "a.rle").write_text("older")
    with pytest.raises(KeyboardInterrupt):
        save_pattern(Pattern(picture("###")), tmp_path / "a.rle", cancel_once_begun)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.rle": "older"}


@needs("bgolly")
@pytest.mark.parametrize("spelling", ["B36/S23", "B2-a/S12", "B2/S34H", "B3/S23:T20,17"])
def test_golly_reads_the_rule_and_the_place_of_life_106(tmp_path, spelling):
    pattern = Pattern(picture(".#. ..# ###", -7, 2), parse_rule(spelling), name="Name")
    save_pattern(pattern, tmp_path / "a.lif")
    run_program("bgolly", "-a", "HashLife", "-m", "0", "-o", "out.mc", "a.lif", cwd=tmp_path)
    assert load_pattern(tmp_path / "out.mc") == replace(pattern, name="")


def test_life_106_with_its_rule_in_a_comment_as_the_first_release_wrote_it():
    assert read_pattern(b"#Life 1.06\n#D Rule: B36/S23\n1 2\n", "a").rule == parse_rule("B36/S23")


@needs("bgolly")
@pytest.mark.parametrize(
    "spelling", ["B03/S23", "B013/S2H", "B01/S1V", "B02-a3/S1e2", "B03/S23:T12,9", "B03/S23:P12,9"]
)
def test_an_odd_generation_under_b0_has_the_same_future_in_life_106(tmp_path, spelling):
    rule, start = parse_rule(spelling), as_dict(picture(".## ##. .#."))
    pattern = Pattern(Cells.of(naive_run(start, 5, rule)), rule, 5)
    save_pattern(pattern, tmp_path / "a.lif")
    assert load_pattern(tmp_path / "a.lif") == pattern
    for steps in 4, 5:
        run_program("bgolly", "-m", str(steps), "-o", "out.rle", "a.lif", cwd=tmp_path)
        future = Cells.of(naive_run(start, 5 + steps, rule))
        assert load_pattern(tmp_path / "out.rle", parse_rule("Life")).cells.at(0, 0) == future.at(0, 0)


def test_plaintext_refuses_an_odd_generation_under_b0():
    pattern = Pattern(picture("##"), parse_rule("B03/S23"), 5)
    with pytest.raises(GlowlifeError, match=r"plaintext has no generation.*save it as RLE"):
        round_trip(pattern, "a.cells")
    assert round_trip(replace(pattern, generation=4), "a.cells") == replace(pattern, generation=0)


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.lif", "a.cells"])
def test_words_survive_wherever_they_stand_and_whatever_their_bytes(name):
    pattern = read_pattern(b"#N G\xf6del\n#C 1\xbd [[ ZOOM 4\n#C GPS 9 ]]\nx = 1, y = 1\no! See\n\n[[Gun]] \xff", "a")
    assert (pattern.comments, pattern.script) == (("1\udcbd", "See", "[[Gun]] \udcff"), "[[ ZOOM 4\nGPS 9 ]]")
    assert round_trip(pattern, name) == pattern
    assert b"G\xf6del" in writer_for(name)(pattern)
    assert "G\ufffddel".encode() in to_rle(pattern).encode()


def test_a_very_long_text_after_the_cells_is_cut_so_that_it_can_be_saved():
    pattern = read_pattern(b"x = 1, y = 1\no!" + b"a\n" * 2**20, "a")
    assert "left out the text past" in pattern.notice
    assert round_trip(pattern, "a.rle") == pattern
