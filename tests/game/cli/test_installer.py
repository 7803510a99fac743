"""`screensaver --install` and `--uninstall`, in folders and a registry of the test's own."""

import os
import subprocess
import sys

import pytest

from engine import folders
from game.cli import run_command_line
from game.cli.installer import windows, windows_api
from game.cli.installer import xscreensaver_file as settings
from tests.desktop import until
from tests.programs import needs

with_xscreensaver = pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="there is no xscreensaver here")
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has .scr and .lnk files")
AWKWARD = 'it\'s 100% "my" $HOME `é` \\n' if os.name == "posix" else "it's 100% my é & 字"
USUAL = (
    b"# caf\xe9\ntimeout:\t0:10:00\nmode:\t\tone\nselected:\t1\n\nprograms:\t\t   \\\n"
    b'\t\t\t\tmaze --root\t   \\n\\\n- GL: "Mode: x" \tgears --root   \\\n\t\t--fps  \\n\\\n'
    b"\t\t\t\tqix --root\t   \\n\\\n\n\npointerHysteresis:  10\n"
)
FILES = [
    None,
    USUAL,
    b"timeout: 5",
    b"mode: random\r\nlock: True\r\n",
    b"programs: maze --root \\n qix\nselected: -1\nmode: blank\nmode: off",
    b"programs:\n# mode: one\n",
    b'programs: \\\n "Glowlife" glowlife-screensaver --root --theme ember \\n\\\n',
]


@pytest.fixture(autouse=True)
def registry(monkeypatch, home):
    values = {}
    monkeypatch.setattr(windows_api, "read_setting", values.get)
    monkeypatch.setattr(windows_api, "write_setting", values.__setitem__)
    monkeypatch.setattr(windows_api, "apply_now", lambda active, seconds: None)
    monkeypatch.setattr(folders, "menu_folder", lambda: home / "menu")
    return values


@pytest.fixture
def command(capsys):
    def run(option):
        assert run_command_line(["screensaver", option]) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def echo(monkeypatch, tmp_path):
    """Move Glowlife to an awkward folder, with a main.py that only notes its arguments. Returns the note's path."""
    root, note = tmp_path / AWKWARD, tmp_path / "note"
    root.mkdir()
    source = f"import sys, pathlib\nscreensaver = sys.exit\npathlib.Path({str(note)!a}).write_text(str(sys.argv[1:]))"
    (root / "main.py").write_text(source)
    monkeypatch.setattr(folders, "ROOT", root)
    monkeypatch.setenv("GLOWLIFE_HOME", str(root))
    return note


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def saved():
    return os.fsdecode(folders.xscreensaver_file().read_bytes())


def chosen():
    return settings.programs(saved())[int(settings.value_of(saved(), "selected"))]


@with_xscreensaver
@pytest.mark.parametrize("original", FILES)
def test_twice_in_and_twice_out_leaves_every_byte_as_it_was(command, home, original):
    if original:
        folders.xscreensaver_file().write_bytes(original)
    before = everything_in(home)
    said = command("--install")
    installed = everything_in(home)
    assert "launchers/glowlife-screensaver --root" in chosen() and settings.value_of(saved(), "mode") == "one"
    assert all(str(path) in said for path in installed if path.suffix != ".json")
    assert "Nothing changed" in command("--install") and everything_in(home) == installed
    assert "Removed" in command("--uninstall") and everything_in(home) == before
    assert "Nothing changed" in command("--uninstall") and everything_in(home) == before


@with_xscreensaver
def test_installing_adds_one_line_and_changes_the_choice(command):
    folders.xscreensaver_file().write_bytes(USUAL)
    command("--install")
    line = f'\t\t\t\t"Glowlife" {folders.launchers_folder()}/glowlife-screensaver --root \\n\\\n'
    assert saved() == os.fsdecode(USUAL).replace("\t\t\t\tmaze", line + "\t\t\t\tmaze").replace(":\t1\n", ":\t0\n")


@with_xscreensaver
def test_what_the_user_changes_afterwards_stays(command):
    path = folders.xscreensaver_file()
    path.write_bytes(USUAL)
    command("--install")
    path.write_bytes(path.read_bytes().replace(b"screensaver --root", b"screensaver --root --fps 20"))
    assert "Nothing changed" in command("--install")
    path.write_bytes(path.read_bytes().replace(b"selected:\t0", b"selected:\t3").replace(b"0:10:00", b"0:05:00"))
    command("--uninstall")
    assert "qix" in chosen()
    assert path.read_bytes() == USUAL.replace(b"selected:\t1", b"selected:\t2").replace(b"0:10:00", b"0:05:00")


@with_xscreensaver
def test_a_damaged_record_stops_it_before_anything_is_lost(command, home, capsys):
    command("--install")
    (folders.launchers_folder() / "chosen-before.json").write_text("[")
    before = everything_in(home)
    assert run_command_line(["screensaver", "--uninstall"]) == 1
    assert "is damaged" in capsys.readouterr().err and everything_in(home) == before


@with_xscreensaver
def test_the_listed_command_survives_an_awkward_path(command, echo):
    command("--install")
    line = chosen().removesuffix("\\n\\\n").replace("\\\\", "\\").removeprefix('"Glowlife"')
    subprocess.run(["sh", "-c", line], check=True)
    assert echo.read_text() == "['screensaver', '--root']"


@with_xscreensaver
@needs("gio")
def test_the_menus_entry_survives_an_awkward_path(command, echo):
    command("--install")
    subprocess.run(["gio", "launch", folders.menu_folder() / "glowlife.desktop", "/a b.rle"], check=True)
    assert until(lambda: echo.exists() and echo.read_text()) == "['/a b.rle']"


def test_a_menu_entry_of_the_users_own_is_left_alone(command, monkeypatch):
    if sys.platform == "darwin":
        monkeypatch.setattr(sys, "platform", "linux")
    entry = folders.menu_folder() / ("Glowlife.lnk" if sys.platform == "win32" else "glowlife.desktop")
    entry.parent.mkdir()
    entry.write_text("mine")
    assert "your own" in command("--install")
    command("--uninstall")
    assert entry.read_text() == "mine"


@pytest.mark.parametrize(
    "before",
    [{}, {"SCRNSAVE.EXE": r"C:\Windows\Bubbles.scr", "ScreenSaveActive": "0", "ScreenSaveTimeOut": "120"}],
)
def test_windows_gets_its_earlier_saver_back(registry, home, monkeypatch, before):
    if sys.platform != "win32":
        monkeypatch.setattr(windows_api, "shortcut", lambda *details: details[-1].encode("utf-16-le"))
    registry.update(before)
    assert any("SCRNSAVE.EXE" in line for line in list(windows.install()))
    saver, wait = str(folders.launchers_folder() / "Glowlife.scr"), before.get("ScreenSaveTimeOut", "600")
    assert registry == {"SCRNSAVE.EXE": saver, "ScreenSaveActive": "1", "ScreenSaveTimeOut": wait}
    assert not list(windows.install())
    assert list(windows.uninstall()) and not list(windows.uninstall())
    assert {name: value for name, value in registry.items() if value} == before
    assert [path.name for path in everything_in(home)] == ["chosen-before.json"]


@on_windows
def test_a_saver_chosen_since_stays_on_windows(command, registry, home):
    command("--install")
    registry["SCRNSAVE.EXE"] = "Ribbons.scr"
    command("--uninstall")
    assert (registry["SCRNSAVE.EXE"], registry["ScreenSaveActive"]) == ("Ribbons.scr", "1")
    assert not everything_in(home)


@on_windows
def test_the_scr_and_the_shortcut_survive_an_awkward_path(command, registry, echo):
    command("--install")
    subprocess.run([registry["SCRNSAVE.EXE"], "/p", "12"], check=True)
    assert echo.read_text() == "['/p', '12']"
    echo.unlink()
    os.startfile(folders.menu_folder() / "Glowlife.lnk")
    assert until(lambda: echo.exists() and echo.read_text()) == "[]"


@pytest.mark.parametrize(
    ("platform", "options", "cause"),
    [("darwin", "--install", "no .saver"), (sys.platform, "--install --theme ember", "no other option")],
)
def test_what_is_not_offered_gets_one_line(monkeypatch, capsys, home, platform, options, cause):
    monkeypatch.setattr(sys, "platform", platform)
    assert run_command_line(["screensaver", *options.split()]) == 1
    assert cause in capsys.readouterr().err and not everything_in(home)


@pytest.mark.parametrize(
    ("argv", "expected"),
    [
        (["Glowlife.SCR"], "settings"),
        (["Glowlife.scr", "/s"], "show"),
        (["Glowlife.scr", "--windowed"], "show"),
        (["glowlife-screensaver"], "show"),
    ],
)
def test_only_a_scr_with_no_argument_means_settings(monkeypatch, argv, expected):
    seen = []
    monkeypatch.setattr(sys, "argv", argv)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr("logging.Logger.addHandler", lambda *_: None)
    monkeypatch.setattr("game.cli.screensaver._show_settings", lambda: seen.append("settings"))
    monkeypatch.setattr("game.cli.screensaver._display", lambda *_: None)
    monkeypatch.setattr("game.cli.screensaver._load_and_show", lambda *_: seen.append("show"))
    monkeypatch.setattr("game.cli.screensaver._leave_at_once", lambda: 0)
    assert run_command_line(["screensaver", *argv[1:]]) == 0
    assert seen == [expected]
