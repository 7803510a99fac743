"""The game in the applications menu of Linux and the BSDs, as freedesktop.org's Desktop Entry Specification has it."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from engine import folders
from game.cli.installer.files import MARK, is_the_users, remove, write


def install() -> Iterator[str]:
    if is_the_users(_entry(), MARK.encode()):
        return
    command = f"{_argument(sys.executable)} {_argument(str(folders.ROOT / 'main.py'))}"
    values = {"Exec": command, "Icon": _escaped(str(folders.ASSETS / "icon.svg"))}
    template = (folders.ASSETS / "glowlife.desktop").read_text("utf-8")
    text = re.sub(r"^(Exec|Icon)=glowlife", lambda key: f"{key[1]}={values[key[1]]}", template, flags=re.MULTILINE)
    yield from write(_entry(), os.fsencode(f"# {MARK}\n{text}"), "the applications menu's entry")


def uninstall() -> Iterator[str]:
    if not is_the_users(_entry(), MARK.encode()):
        yield from remove(_entry())


def advice(installed: bool) -> Iterator[str]:
    if is_the_users(_entry(), MARK.encode()):
        yield f"Left {_entry()} as it is, because it is your own." + " To have it replaced, delete it." * installed


def _entry() -> Path:
    return folders.menu_folder() / "glowlife.desktop"


def _argument(word: str) -> str:
    """A reader undoes the escapes of any value first, and then the quoting of a command."""
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%")
    return _escaped(f'"{quoted}"')


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n")
