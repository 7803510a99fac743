"""Write a file whole or not at all."""

import contextlib
import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from engine.errors import GlowlifeError

_ABANDONED_AFTER = 24 * 3600  # seconds
_PAUSES_FOR_READERS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1) if sys.platform == "win32" else ()  # seconds
_WINDOWS_FORBIDS = '<>:"|?*'
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)", re.IGNORECASE)


@contextlib.contextmanager
def atomic_write(path: str | Path) -> Iterator[BinaryIO]:
    """Yield a binary file that takes the place of `path` once the block ends well.

    Until then an older file of that name stays as it is. A failure of the disk becomes a GlowlifeError.
    """
    try:
        _check_name(Path(path))
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device must not be renamed over
            with Path(path).open("wb") as file:
                yield file
        else:
            with _replacing(Path(os.path.realpath(path))) as file:  # write through a link, and leave it a link
                yield file
    except OSError as error:
        raise GlowlifeError(f"cannot write {path}: {error.strerror or error}") from None


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GlowlifeError(f"cannot make the folder {folder}: {error.strerror}") from None


def _check_name(path: Path) -> None:
    if "\0" in str(path):
        raise OSError("a name cannot hold a NUL")
    if sys.platform == "win32":
        if set(path.name) & set(_WINDOWS_FORBIDS):
            raise OSError(f"on Windows a name cannot hold any of {' '.join(_WINDOWS_FORBIDS)}")
        if device := _WINDOWS_DEVICE.match(path.name):  # nul.rle would seem to be saved, and be nowhere
            raise OSError(f"Windows keeps the name {device[1]} for a device")


@contextlib.contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("the file is read-only")
    _sweep(target.parent)
    draft = target.with_name(f".glowlife-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # there may be no older file, and some disks have no modes
            shutil.copymode(target, draft)
        _rename(draft, target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while anyone has either file open: a list of saved worlds, or a virus scanner."""
    for pause in _PAUSES_FOR_READERS:
        with contextlib.suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def _sweep(folder: Path) -> None:
    """Remove the drafts that a kill left behind."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(f".glowlife-{'[0-9a-f]' * 12}.part"):
            if draft.stat().st_mtime < time.time() - _ABANDONED_AFTER:
                draft.unlink()
