"""Walking the user's folders, for opening and for saving."""

import contextlib
import functools
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from engine.errors import GlowlifeError
from engine.formats import is_pattern_name
from engine.user_folders import usual_places
from game.play.game import Game
from game.storage.settings import Settings
from game.ui.widgets import button

_PLACE_ICONS = {"Home": "house", "Downloads": "download", "Documents": "files"}


class Listed(NamedTuple):
    path: Path
    is_folder: bool
    size: int


def list_folder(folder: Path) -> list[Listed]:
    """Folders and then pattern files, with numbers in order of size. Hidden ones are left out."""
    found = []
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                with contextlib.suppress(OSError):  # it has gone, or it is a link to nowhere
                    wanted = entry.is_dir() or (entry.is_file() and is_pattern_name(entry.name))
                    if wanted and not entry.name.startswith("."):
                        found.append(Listed(folder / entry.name, entry.is_dir(), entry.stat().st_size))
    except OSError as error:
        raise GlowlifeError(f"cannot open {folder}: {error.strerror}") from None
    return sorted(found, key=_order)


def typed_path(text: str, folder: Path) -> Path:
    return Path(os.path.normpath(folder / os.path.expanduser(text.strip())))  # noqa: PTH111 (Path raises on ~nobody)


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path raises on a name that is too long)


def last_folder() -> Path:
    """Where the user last opened or saved a file, or else where they started the game."""
    with contextlib.suppress(OSError):
        return next(filter(is_folder, [Path(Settings().get("folder", "\0")), Path.cwd()]))
    return usual_places()["Home"]


def remember_folder(game: Game, folder: Path) -> None:
    def save(_: object) -> None:
        with contextlib.suppress(GlowlifeError):  # only a convenience
            Settings().save({"folder": str(folder)})

    game.start_job("", save)


def draw_path_bar(game: Game, rect: FRect, folder: Path, go: Callable[[Path], object]) -> None:
    """Up, the usual places, and as many of the last steps of the path as fit, each a button."""
    ui, slot = game.ui, FRect(rect.x, rect.y, rect.height, rect.height)
    if button(ui, slot, icon="arrow-up", enabled=folder.parent != folder, tip="Up one folder", flat=True):
        go(folder.parent)
    places = _places()
    for index, (icon, (name, path)) in enumerate(places.items()):
        place = slot.move_to(right=rect.right - slot.width * (len(places) - 1 - index))
        if button(ui, place, icon=icon, tip=name, flat=True):
            go(path)
    room = rect.width - slot.width * (1 + len(places)) - 8
    steps = [
        (step, min(ui.text_width(step.name or step.anchor, 15, "semibold") + 14, room)) for step in _down_to(folder)
    ]
    while len(steps) > 1 and sum(width + 12 for _, width in steps) > room:
        del steps[0]
    x = slot.right + 4
    for step, width in steps:
        with ui.faded(1 if step == folder else 0.65):
            if button(ui, FRect(x, rect.y, width, rect.height), step.name or step.anchor, flat=True):
                go(step)
        if step != folder:
            ui.icon("chevron-right", (x + width + 6, rect.centery), 13, ui.theme.muted)
        x += width + 12


@functools.cache
def _places() -> dict[str, tuple[str, Path]]:
    return {_PLACE_ICONS[name]: (name, path) for name, path in usual_places().items() if is_folder(path)}


def _down_to(folder: Path) -> list[Path]:
    return [*reversed(folder.parents), folder]


def _order(listed: Listed) -> tuple[bool, str]:
    return not listed.is_folder, re.sub(r"\d+", lambda digits: digits[0].zfill(20), listed.path.name.casefold())
