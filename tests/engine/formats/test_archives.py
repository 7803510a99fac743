import gzip
import zipfile

import pytest

from engine.errors import GlowlifeError
from engine.formats import SeveralPatterns, is_pattern_name, limits, load_pattern, patterns_in_zip, read_pattern
from game.library.sources import open_pattern
from tests.oracle import picture

GLIDER = "x = 3, y = 3\nbo$2bo$3o!"
CLUTTER = {"README.txt": "Have fun.", "__MACOSX/._a.rle": "\0", ".hidden.rle": "o!", "shot.png": "", "guns/": ""}


def zipped(folder, members):
    path = folder / "some.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def test_the_only_pattern_opens(tmp_path):
    path = zipped(tmp_path, {"ships/a.rle": GLIDER} | CLUTTER)
    assert load_pattern(path).cells == read_pattern(path.read_bytes(), "-").cells == picture(".#. ..# ###")


def test_several_are_listed_and_each_opens_by_a_path_through_the_zip(tmp_path):
    path = zipped(tmp_path, {"z.RLE": "o!", "in\\b.cells": "OO", "./a.rle.gz": gzip.compress(b"3o!")} | CLUTTER)
    names = patterns_in_zip(path)
    assert names == ["a.rle.gz", "in/b.cells", "z.RLE"]
    assert [open_pattern(f"{path}/{name}").cells.population for name in names] == [3, 2, 1]
    with pytest.raises(SeveralPatterns, match=r"holds 3 patterns .* name one like .*some\.zip/a\.rle\.gz"):
        load_pattern(path)


def test_refusals(tmp_path):
    with pytest.raises(GlowlifeError, match="no pattern in this zip"):
        load_pattern(zipped(tmp_path, {"a.exe": ""}))
    path = zipped(tmp_path, {"a.rle": "x = 1, y = 1\n?!"})
    with pytest.raises(GlowlifeError, match=r"some\.zip/a\.rle: line 2"):
        load_pattern(path)
    with pytest.raises(GlowlifeError, match=r"some\.zip[/\\]b\.rle: the zip holds no such file"):
        load_pattern(path / "b.rle")
    path.write_bytes(path.read_bytes()[:-30])
    for opening in load_pattern, patterns_in_zip:
        with pytest.raises(GlowlifeError, match=r"some\.zip: the zip is damaged"):
            opening(path)


def test_a_member_is_unpacked_only_up_to_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 2**22)
    with pytest.raises(GlowlifeError, match="expands to more than 1 MB"):
        load_pattern(zipped(tmp_path, {"a.rle": "o" * 2**21}))


def test_zips_and_images_count_as_patterns_only_when_asked_for():
    names = ["a.rle", "a.ZIP", "a.png", "a.exe"]
    assert [is_pattern_name(name) for name in names] == [True, False, False, False]
    assert [is_pattern_name(name, zips=True) for name in names] == [True, True, False, False]
    assert [is_pattern_name(name, images=True) for name in names] == [True, False, True, False]


def test_a_text_file_counts_only_if_it_reads_as_a_pattern(tmp_path):
    path = zipped(tmp_path, {"a.rle": GLIDER, "b.txt": "OO\nOO", "c.csv": "1,0,1\n0,1,1", "notes.txt": "Have fun."})
    assert patterns_in_zip(path) == ["a.rle", "b.txt", "c.csv"]
    assert patterns_in_zip(zipped(tmp_path, {"notes.txt": "Have fun.", "a.png": ""})) == ["a.png"]
