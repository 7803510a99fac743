"""The saved worlds. The newest is the one to resume, and all of them together are Recent.

Each is a zip of `world.rle` or `world.mc` with `state.json`, so one rename saves both and a checksum shows damage.
A running game holds a lock on the file that it autosaves to, and nobody else writes or removes that file.
"""

import contextlib
import io
import secrets
import shutil
import time
import zipfile
import zlib
from dataclasses import asdict, dataclass, fields
from fractions import Fraction
from pathlib import Path

import platformdirs
from filelock import FileLock

from engine.atomic import atomic_write
from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.formats import read_stream, writer_for
from engine.formats.limits import MAX_FILE_BYTES
from engine.pattern import Pattern
from game.storage.records import NewerFormat, decode, encode, set_aside

# Worlds that were only watched make way first, so that browsing the library never pushes out a drawing.
MOST_EDITED, MOST_WATCHED, MOST_BYTES = 500, 20, 2**31
_STATE = "state.json"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, TypeError, LookupError, ArithmeticError, RuntimeError)


@dataclass(frozen=True)
class State:
    """All but the cells."""

    name: str
    rule: str
    population: int
    edited: bool
    camera: tuple[str, str, float]  # x and y as exact fractions, and the zoom
    speed: str  # generations a second, which may be "inf"
    playing: bool
    tracking: str = ""  # how the camera was moving by itself


@dataclass(frozen=True)
class Saved:
    path: Path
    when: float
    size: int
    state: State

    def load(self) -> Pattern:
        try:
            with zipfile.ZipFile(self.path) as archive:
                (name,) = set(archive.namelist()) - {_STATE}
                with archive.open(name) as file:
                    return read_stream(file, str(self.path))
        except (GlowlifeError, *_DAMAGE):
            raise GlowlifeError(set_aside(self.path, "A saved world")) from None
        except OSError as error:
            raise GlowlifeError(f"cannot read {self.path}: {error.strerror}") from None


def folder() -> Path:
    return platformdirs.user_data_path("glowlife") / "worlds"


def saved_worlds(messages: list[str] | None = None) -> list[Saved]:
    """Newest first. With a list for the messages, damaged files are set aside; without, they are only skipped."""
    found = []
    with contextlib.suppress(OSError):
        for path in folder().glob("*.zip"):
            try:
                found.append(_describe(path))
            except (FileNotFoundError, PermissionError, NewerFormat):
                pass
            except (OSError, *_DAMAGE):  # a wrong offset in a zip is an OSError
                if messages is not None:
                    messages.append(set_aside(path, "A saved world"))
    return sorted(found, key=lambda saved: (saved.when, saved.path), reverse=True)


class Slot:
    """The file of one world, while it is being played."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or folder() / f"{time.time_ns()}-{secrets.token_hex(3)}.zip"
        self._lock = FileLock(self.path.with_suffix(".lock"), blocking=False, thread_local=False)

    def claim(self) -> bool:
        """False if another copy of the game has it."""
        with contextlib.suppress(OSError):  # which a lock that is taken also raises
            if not self._lock.is_locked:
                self._lock.acquire()
        return self._lock.is_locked

    def save(self, pattern: Pattern, state: State) -> None:
        name, data = _encoded(pattern)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise GlowlifeError(f"cannot make the folder {self.path.parent}: {error.strerror}") from None
        self.claim()
        with atomic_write(self.path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as both:
            both.writestr(_STATE, encode(asdict(state)))
            with both.open(name, "w") as member:  # in pieces, between which the window gets its turn
                shutil.copyfileobj(io.BytesIO(data), member, 2**20)

    def release(self) -> None:
        if self._lock.is_locked:
            with contextlib.suppress(OSError):
                self.path.with_suffix(".lock").unlink()
            self._lock.release()


def prune() -> None:
    """Remove the oldest worlds beyond the limits."""
    worlds = saved_worlds()[1:]
    watched = [saved for saved in worlds if saved.state.population and not saved.state.edited]
    edited = [saved for saved in worlds if saved.state.population and saved.state.edited]
    room, kept = MOST_BYTES, set()
    for saved in edited[:MOST_EDITED] + watched[:MOST_WATCHED]:
        if saved.size <= room:
            room -= saved.size
            kept.add(saved.path)
    with contextlib.suppress(OSError):
        for slot in (Slot(saved.path) for saved in worlds if saved.path not in kept):
            if slot.claim():
                slot.path.unlink(missing_ok=True)
                slot.release()


def _describe(path: Path) -> Saved:
    with zipfile.ZipFile(path) as archive:
        if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in archive.infolist()):
            raise ValueError("it is packed in an unknown way")  # and each other unpacker has errors of its own
        stored = decode(archive.read(_STATE))
    state = State(**{field.name: stored[field.name] for field in fields(State) if field.name in stored})
    x, y, zoom = state.camera
    Fraction(x), Fraction(y)
    if not (float(zoom) > 0 and float(state.speed) > 0 and state.population >= 0):
        raise ValueError("a figure is out of range")
    status = path.stat()
    return Saved(path, status.st_mtime, status.st_size, state)


def _encoded(pattern: Pattern) -> tuple[str, bytes]:
    if isinstance(pattern.cells, Cells):
        with contextlib.suppress(GlowlifeError):  # too many cells for RLE
            if len(data := writer_for("world.rle")(pattern)) <= MAX_FILE_BYTES:
                return "world.rle", data
    return "world.mc", writer_for("world.mc")(pattern)
