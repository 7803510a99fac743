import os
import threading

import pytest

from engine.atomic import atomic_write
from engine.errors import GlowlifeError
from tests.programs import ON_WINDOWS


def test_a_failed_write_keeps_the_older_file_and_leaves_nothing(tmp_path):
    (path := tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    with pytest.raises(GlowlifeError, match="No space left"), atomic_write(path):
        raise OSError(28, "No space left on device")
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]


def test_only_our_own_drafts_are_swept_away_and_only_when_old(tmp_path):
    old, fresh, other = (tmp_path / f".glowlife-{name}.part" for name in ("0" * 12, "1" * 12, "notes"))
    for path in (old, fresh, other):
        path.touch()
    for path in (old, other):
        os.utime(path, (0, 0))
    with atomic_write(tmp_path / "a"):
        pass
    assert set(tmp_path.iterdir()) == {fresh, other, tmp_path / "a"}


def test_a_file_that_is_being_read_is_replaced_all_the_same(tmp_path):
    (path := tmp_path / "a").write_text("old")
    with path.open() as reader, atomic_write(path) as file:
        file.write(b"new")
        threading.Timer(0.1, reader.close).start()
    assert path.read_text() == "new"


@pytest.mark.skipif(ON_WINDOWS, reason="Windows has no modes, and making a link takes a privilege")
def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    (path := tmp_path / "a").touch(0o600)
    (link := tmp_path / "link").symlink_to(path)
    with atomic_write(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (True, "new", 0o600)


@pytest.mark.parametrize("name", ["none/a", "none\0", "none" * 99])
def test_a_name_that_cannot_be_written_is_refused(tmp_path, name):
    with pytest.raises(GlowlifeError, match=r"cannot write .*none"), atomic_write(tmp_path / name):
        pass


@pytest.mark.skipif(not ON_WINDOWS, reason="other systems allow these names")
@pytest.mark.parametrize(("name", "cause"), [("nul.rle", "device"), ("Aux.rle.gz", "device"), ("12:30.rle", "any of")])
def test_a_name_that_windows_would_lose_is_refused(tmp_path, name, cause):
    with pytest.raises(GlowlifeError, match=cause), atomic_write(tmp_path / name):
        pass
    with atomic_write(tmp_path / "null.rle"):
        pass
    assert [path.name for path in tmp_path.iterdir()] == ["null.rle"]
