"""The folder of saved worlds. The newest is the one to resume, and all of them together are Recent.

A running game holds a lock on the file that it autosaves to, and nobody else writes or removes that file.
"""

import contextlib
import secrets
import time
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from engine.atomic import atomic_write, make_folder
from engine.errors import GlowlifeError, MemoryLimitError
from engine.folders import worlds_folder
from game.storage.past import Past
from game.storage.records import NewerFormat, set_aside
from game.storage.world_file import DAMAGE, State, read_past, read_state, write_world

# Worlds that were only watched make way first, so that browsing the library never pushes out a drawing.
MOST_EDITED, MOST_WATCHED, MOST_BYTES = 500, 20, 2**31


@dataclass(frozen=True)
class Saved:
    path: Path
    when: float
    size: int
    state: State

    @property
    def is_blank(self) -> bool:
        """A drawing that has died out is not: it can be rewound."""
        return not (self.state.population or self.state.edited)

    def load(self) -> Past:
        try:
            return read_past(self.path)
        except MemoryLimitError:
            raise
        except (FileNotFoundError, PermissionError) as error:
            raise GlowlifeError(f"cannot read {self.path}: {error.strerror}") from None
        except (GlowlifeError, OSError, *DAMAGE):  # a wrong offset in a zip is an OSError
            raise GlowlifeError(set_aside(self.path, "A saved world")) from None


def saved_worlds(messages: list[str] | None = None) -> list[Saved]:
    """Newest first. With a list for the messages, damaged files are set aside; without, they are only skipped."""
    found = []
    with contextlib.suppress(OSError):
        for path in worlds_folder().glob("*.zip"):
            try:
                status = path.stat()
                found.append(Saved(path, status.st_mtime, status.st_size, read_state(path)))
            except (FileNotFoundError, PermissionError, NewerFormat):
                pass
            except (OSError, *DAMAGE):
                if messages is not None:
                    messages.append(set_aside(path, "A saved world"))
    return sorted(found, key=lambda saved: (saved.when, saved.path), reverse=True)


class Slot:
    """The file of one world, while it is being played: a new one, or the one that it came from."""

    def __init__(self, saved: Saved | None = None) -> None:
        self._use(saved.path if saved else _new_path())
        self._written = saved.when if saved else None

    def claim(self) -> bool:
        """False if another copy of the game has the file, or has written to it since we last saw it."""
        if self._lock.is_locked:
            return True
        try:
            self._lock.acquire()
        except Timeout:
            return False
        except OSError:  # a disk without locks
            pass
        with contextlib.suppress(OSError):
            if self.path.stat().st_mtime != self._written:
                self.release()
                return False
        return True

    def save(self, state: State, past: Past) -> None:
        """To a new file, if this one is no longer ours."""
        make_folder(self.path.parent)
        if not self.claim():
            self._use(_new_path())
            self.claim()
        with atomic_write(self.path) as file:
            write_world(file, state, past)
        with contextlib.suppress(OSError):
            self._written = self.path.stat().st_mtime

    def release(self) -> None:
        if self._lock.is_locked:
            with contextlib.suppress(OSError):
                self.path.with_suffix(".lock").unlink()
            self._lock.release()

    def _use(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)


def prune() -> None:
    """Remove the oldest worlds beyond the limits."""
    worlds = saved_worlds()[1:]
    edited = [saved for saved in worlds if saved.state.edited]
    watched = [saved for saved in worlds if not (saved.state.edited or saved.is_blank)]
    room = MOST_BYTES
    kept = set()
    for saved in edited[:MOST_EDITED] + watched[:MOST_WATCHED]:
        if saved.size <= room:
            room -= saved.size
            kept.add(saved.path)
    with contextlib.suppress(OSError):
        for slot in (Slot(saved) for saved in worlds if saved.path not in kept):
            if slot.claim():
                slot.path.unlink(missing_ok=True)
                slot.release()


def _new_path() -> Path:
    return worlds_folder() / f"{time.time_ns()}-{secrets.token_hex(3)}.zip"
