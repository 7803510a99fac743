"""Make Glowlife the one saver that xscreensaver shows, and give the earlier choice back."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from engine import folders
from game.cli.installer import xscreensaver_file as settings
from game.cli.installer.files import MARK, contents, remember, remembered, remove, replace, write

_PROGRAM = "glowlife-screensaver"  # xscreensaver finds the settings page by this name
_CHOICE = ("selected", "mode")


def install() -> Iterator[str]:
    python = shlex.join([sys.executable, str(folders.ROOT / "main.py")])
    script = f'#!/bin/sh\n# {MARK}\nexec {python} screensaver "$@"\n'
    yield from write(_launcher(), os.fsencode(script), "the screensaver's launcher")
    _launcher().chmod(0o755)

    path = folders.xscreensaver_file()
    before = os.fsdecode(contents(path) or b"")
    text = _with_glowlife(before)
    if text == before:
        return
    if not _is_chosen(before):
        others = _without_glowlife(before)
        choices = {name: settings.value_of(others, name) for name in _CHOICE}
        had_programs = settings.value_of(before, "programs") is not None
        remember(choices | ({} if had_programs else {"programs": None}) | ({} if path.exists() else {"file": None}))
    replace(path, os.fsencode(text))
    yield f"Listed Glowlife in {path}, and chose it as the only screensaver"


def uninstall() -> Iterator[str]:
    path = folders.xscreensaver_file()
    before = os.fsdecode(contents(path) or b"")
    if _place(before) is not None:
        earlier = remembered()
        text = _without_glowlife(before)
        if _is_chosen(before):  # or else the user has chosen another since, which stays
            for name in _CHOICE:
                text = settings.with_value(text, name, earlier.get(name))
        if "programs" in earlier and not settings.programs(text):
            text = settings.with_value(text, "programs", None)
        if "file" in earlier and not text:
            yield from remove(path)
        else:
            replace(path, os.fsencode(text))
            yield f"Took Glowlife out of {path}" + ", and put back the earlier choice" * _is_chosen(before)
    yield from remove(_launcher())


def advice(installed: bool) -> Iterator[str]:
    page = folders.XSCREENSAVER_PAGES / f"{_PROGRAM}.xml"
    if installed and not shutil.which("xscreensaver"):
        yield "xscreensaver is not installed. The show will start by itself only once that is installed and running."
    elif installed and not page.exists():
        command = shlex.join(["sudo", "cp", str(folders.ASSETS / page.name), str(page)])
        yield f"Only root can add Glowlife's page of options to xscreensaver-settings. If you want it: {command}"
    elif not installed and page.exists():
        yield f"Only root can remove Glowlife's page of options: sudo rm {page}"


def _launcher() -> Path:
    return folders.launchers_folder() / _PROGRAM


def _command() -> str:
    """xscreensaver looks for the program that the first word names, and knows no quotes there."""
    quoted = shlex.quote(str(_launcher()))
    return quoted if quoted == str(_launcher()) else f"sh {quoted}"


def _place(text: str) -> int | None:
    """Of our entry among the programs. One that the user wrote by hand is not ours."""
    ours = f"/{_launcher().parent.name}/{_PROGRAM}"
    return next((index for index, entry in enumerate(settings.programs(text)) if ours in entry), None)


def _selected(text: str) -> int:
    value = (settings.value_of(text, "selected") or "").strip()
    return int(value) if value.isdecimal() else -1


def _is_chosen(text: str) -> bool:
    return _selected(text) == _place(text) and (settings.value_of(text, "mode") or "").strip().lower() == "one"


def _with_glowlife(text: str) -> str:
    """An entry that is there already keeps the options that the user gave it."""
    place = _place(text)
    if place is None or settings.escaped(_command()) not in settings.programs(text)[place]:
        text = settings.with_first_program(_without_glowlife(text), f'"Glowlife" {_command()} --root')
        place = 0
    return settings.with_value(settings.with_value(text, "selected", str(place)), "mode", "one")


def _without_glowlife(text: str) -> str:
    """Any other saver that is selected stays so, though its number may change."""
    place = _place(text)
    if place is None:
        return text
    if _selected(text) > place:
        text = settings.with_value(text, "selected", str(_selected(text) - 1))
    return settings.without_program(text, place)
