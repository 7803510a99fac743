import os
import sys
from pathlib import Path

import pytest

from engine import folders
from engine.folders import ROOT

STORED = ("settings_file", "themes_folder", "worlds_folder", "state_folder", "pictures_folder", "cache_folder")


def test_one_variable_moves_everything_that_is_stored(monkeypatch, tmp_path):
    monkeypatch.setenv("GLOWLIFE_HOME", str(tmp_path))
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    found = [getattr(folders, name)().relative_to(tmp_path).as_posix() for name in STORED]
    assert found == ["settings.json", "themes", "worlds", ".", "pictures", "cache"]


@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's folders")
def test_without_it_they_are_where_the_first_release_put_them(monkeypatch, home):
    for variable in ("GLOWLIFE_HOME", "NUMBA_CACHE_DIR", "XDG_PICTURES_DIR"):
        monkeypatch.delenv(variable, raising=False)
    for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.delenv(f"XDG_{kind}_HOME", raising=False)
    assert [str(getattr(folders, name)().relative_to(home)) for name in STORED] == [
        ".config/glowlife/settings.json",
        ".config/glowlife/themes",
        ".local/share/glowlife/worlds",
        ".local/state/glowlife",
        "Pictures/Glowlife",
        ".cache/glowlife",
    ]


@pytest.mark.skipif(sys.platform != "win32", reason="these are Windows' folders")
def test_on_windows_they_are_in_the_local_app_data(monkeypatch):
    monkeypatch.delenv("GLOWLIFE_HOME")
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    ours = Path(os.environ["LOCALAPPDATA"], "glowlife", "glowlife")
    found = [path.relative_to(ours).as_posix() for path in (folders.settings_file(), folders.worlds_folder())]
    assert found == ["settings.json", "worlds"]


def test_no_other_module_looks_for_a_folder_of_the_users():
    sources = [path for folder in ("engine", "game") for path in (ROOT / folder).rglob("*.py")]
    lookers = [path.name for path in sources if any(map(path.read_text("utf-8").count, ("platformdirs", "Path.home")))]
    assert lookers == ["folders.py"]
