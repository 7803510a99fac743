"""The files that installing makes, and its record of what the user had chosen before."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path

from engine import folders
from engine.atomic import atomic_write, make_folder
from engine.errors import GlowlifeError

MARK = "Made by glowlife screensaver --install"  # tells our entry in a menu from one that the user made
Choices = dict[str, str | None]  # the system's settings by name, with None for one that is not set


def contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def write(path: Path, data: bytes, purpose: str) -> Iterator[str]:
    if contents(path) != data:
        replace(path, data)
        yield f"Wrote {purpose}: {path}"


def replace(path: Path, data: bytes) -> None:
    make_folder(path.parent)
    with atomic_write(path) as file:
        file.write(data)


def remove(path: Path) -> Iterator[str]:
    if path.exists():
        path.unlink()
        yield f"Removed {path}"


def is_the_users(path: Path, mark: bytes) -> bool:
    """Whether there is a file that installing did not make."""
    data = contents(path)
    return data is not None and mark not in data


def remember(choices: Choices) -> None:
    replace(_record(), json.dumps(choices, indent=2).encode())


def remembered() -> Choices:
    try:
        choices = json.loads(contents(_record()) or b"{}")
    except ValueError:
        choices = None
    if not (isinstance(choices, dict) and all(isinstance(value, str | None) for value in choices.values())):
        raise GlowlifeError(f"{_record()} is damaged: delete it, try again, and then choose your screensaver by hand")
    return choices


def tidy_up() -> None:
    _record().unlink(missing_ok=True)
    with contextlib.suppress(OSError):  # it is not there, or the user has put something in it
        folders.launchers_folder().rmdir()


def _record() -> Path:
    return folders.launchers_folder() / "chosen-before.json"
