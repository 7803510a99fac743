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
from engine.folders import usual_places
from engine.formats import archives, is_image_name, is_pattern_name, is_zip_name, patterns_in_zip
from game.play.game import Game
from game.storage.settings import Settings
from game.widgets.controls import button

_LISTED_IMAGE_BYTES = 2**18  # a larger one is most likely a photograph
_PLACE_ICONS = {"Home": "house", "Downloads": "download", "Documents": "files"}


class Listed(NamedTuple):
    path: Path
    is_folder: bool
    size: int


def list_folder(folder: Path, to_open: bool = True) -> list[Listed]:
    """Folders and then pattern files, with numbers in order of size. Hidden ones are left out.

    Zips and small images are listed only `to_open`, and a zip of several patterns is a folder.
    """
    if to_open and is_zip_name(folder) and not is_folder(folder):
        return sorted(_list_zip(folder), key=_order)
    found = []
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                with contextlib.suppress(OSError):  # it has gone, or it is a link to nowhere
                    if _is_wanted(entry, to_open):
                        path = folder / entry.name
                        found.append(Listed(path, entry.is_dir() or _is_collection(path), entry.stat().st_size))
    except OSError as error:
        raise GlowlifeError(f"cannot open {folder}: {error.strerror}") from None
    return sorted(found, key=_order)


def is_browsed(path: Path) -> bool:
    """Whether to show what is in it: a folder, or a zip of several patterns."""
    return is_folder(path) or _is_collection(path)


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
            on_disk = next(filter(is_folder, [folder, *folder.parents]), folder)  # it may be in a zip
            Settings().save({"folder": str(on_disk)})

    game.start_job("", save)


def draw_path_bar(game: Game, rect: FRect, folder: Path, go: Callable[[Path], object]) -> None:
    """Up, the usual places, and as many of the last steps of the path as fit, each a button."""
    ui = game.ui
    slot = FRect(rect.x, rect.y, rect.height, rect.height)
    if button(ui, slot, icon="arrow-up", enabled=folder.parent != folder, tip="Up one folder", flat=True):
        go(folder.parent)
    places = _places()
    for index, (icon, (name, path)) in enumerate(places.items()):
        place = slot.move_to(right=rect.right - slot.width * (len(places) - 1 - index))
        if button(ui, place, icon=icon, tip=name, flat=True):
            go(path)
    room = rect.width - slot.width * (1 + len(places)) - 8
    way_down = [*reversed(folder.parents), folder]
    steps = [(step, min(ui.text_width(step.name or step.anchor, 15, "semibold") + 14, room)) for step in way_down]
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


def _is_wanted(entry: os.DirEntry[str], to_open: bool) -> bool:
    if entry.name.startswith("."):
        return False
    if not entry.is_file():
        return entry.is_dir()
    if to_open and is_image_name(entry.name):
        return entry.stat().st_size <= _LISTED_IMAGE_BYTES
    return is_pattern_name(entry.name, zips=to_open)


def _is_collection(path: Path) -> bool:
    """A damaged zip passes for a file, so that opening it says what is wrong."""
    with contextlib.suppress(GlowlifeError):
        return is_zip_name(path) and len(patterns_in_zip(path)) > 1
    return False


def _list_zip(path: Path) -> list[Listed]:
    """The patterns from all of its own folders together."""
    names = patterns_in_zip(path)
    with archives.opened(path) as archive:
        sizes = {member.filename: member.file_size for member in archive.infolist()}
    largest = max(sizes.values(), default=0)
    return [Listed(path / name, False, sizes.get(name, largest)) for name in names]


def _order(listed: Listed) -> tuple[bool, str]:
    return not listed.is_folder, re.sub(r"\d+", lambda digits: digits[0].zfill(20), listed.path.name.casefold())
