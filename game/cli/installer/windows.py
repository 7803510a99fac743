"""Make Glowlife the screensaver of Windows and put it in the Start menu, and give the earlier choice back."""

import io
import sys
import sysconfig
import zipfile
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from engine import folders
from game.cli.installer import windows_api
from game.cli.installer.files import MARK, Choices, contents, is_the_users, remember, remembered, remove, write

_SAVER, _ACTIVE, _WAIT = "SCRNSAVE.EXE", "ScreenSaveActive", "ScreenSaveTimeOut"
_USUAL_WAIT = "600"  # seconds
_SHORTCUT_MARK = MARK.encode("utf-16-le")


def install() -> Iterator[str]:
    program = _saver_program()
    if is_the_users(_shortcut(), _SHORTCUT_MARK):
        yield f"Left {_shortcut()} as it is, because it is your own. To have it replaced, delete it."
    else:
        yield from write(_icon(), _icon_file(), "the icon")
        # A shortcut holds the time, so no two are alike. The saver has the same paths, and shows if they have changed.
        if contents(_saver()) != program or not _shortcut().exists():
            home = folders.usual_places()["Home"]  # or the Save card would open among Python's own files
            shortcut = windows_api.shortcut(_python(), f'"{folders.ROOT / "main.py"}"', home, _icon(), MARK)
            yield from write(_shortcut(), shortcut, "the Start menu's shortcut")
    yield from write(_saver(), program, "the screensaver")

    now = _settings()
    wanted: Choices = {_SAVER: str(_saver()), _ACTIVE: "1"}
    if now[_WAIT] in (None, "", "0"):  # it would never start
        wanted[_WAIT] = _USUAL_WAIT
    if not _is_chosen():
        remember({name: now[name] for name in wanted})
    yield from _change(wanted)


def uninstall() -> Iterator[str]:
    if _is_chosen():  # or else the user has chosen another since, which stays
        earlier = {_SAVER: None} | remembered()
        if _settings()[_WAIT] != _USUAL_WAIT:  # likewise
            earlier.pop(_WAIT, None)
        yield from _change(earlier)
    if not is_the_users(_shortcut(), _SHORTCUT_MARK):
        yield from remove(_shortcut())
    yield from remove(_icon())
    yield from remove(_saver())


def _saver() -> Path:
    return folders.launchers_folder() / "Glowlife.scr"


def _icon() -> Path:
    return folders.launchers_folder() / "Glowlife.ico"


def _shortcut() -> Path:
    return folders.menu_folder() / "Glowlife.lnk"


def _python() -> Path:
    """The one that opens no console."""
    return Path(sys.executable).with_name("pythonw.exe")


def _settings() -> Choices:
    return {name: windows_api.read_setting(name) for name in (_SAVER, _ACTIVE, _WAIT)}


def _is_chosen() -> bool:
    """Windows' own dialog stores the path in its short form, so the names alone may differ."""
    chosen = Path(windows_api.read_setting(_SAVER) or "")
    return chosen == _saver() or (chosen.is_file() and _saver().is_file() and chosen.samefile(_saver()))


def _change(wanted: Choices) -> Iterator[str]:
    changes = {name: value for name, value in _settings().items() if wanted.get(name, value) != value}
    for name, old in changes.items():
        windows_api.write_setting(name, wanted[name])
        new = wanted[name] or "nothing"
        yield f"Changed {name} in HKEY_CURRENT_USER\\{windows_api.KEY} from {old or 'nothing'} to {new}"
    now = {name: int(value) for name, value in _settings().items() if value and value.isdecimal()}
    if changes:
        windows_api.apply_now(now.get(_ACTIVE), now.get(_WAIT))


def _saver_program() -> bytes:
    """A .scr is an .exe. This one is made as pip makes a command: distlib's launcher, a `#!` line and a zip."""
    name = {"win32": "w32.exe", "win-arm64": "w64-arm.exe"}.get(sysconfig.get_platform(), "w64.exe")
    script = f"import sys\nsys.path.insert(0, {str(folders.ROOT)!a})\nimport main\nsys.exit(main.screensaver())\n"
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr(zipfile.ZipInfo("__main__.py"), script)  # undated, so a second install makes the same bytes
    return (resources.files("distlib") / name).read_bytes() + f'#!"{_python()}"\n'.encode() + archive.getvalue()


def _icon_file() -> bytes:
    import pygame
    from PIL import Image

    picture = pygame.image.load(folders.ASSETS / "icon.svg")
    icon = io.BytesIO()
    Image.frombytes("RGBA", picture.size, pygame.image.tobytes(picture, "RGBA")).save(icon, "ICO")
    return icon.getvalue()
