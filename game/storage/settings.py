"""The settings file. Each copy of the game writes only what it changed, so two at once keep each other's choices."""

import contextlib
from typing import Any

from filelock import FileLock

from engine.atomic import atomic_write
from engine.errors import GlowlifeError
from engine.folders import settings_file
from game.storage.records import NewerFormat, decode, encode, set_aside

FORMAT = 1


class Settings:
    def __init__(self) -> None:
        self.path = settings_file()
        self.messages: list[str] = []  # for the user, about reading it
        self._values: dict[str, Any] = {}
        with contextlib.suppress(OSError, NewerFormat):
            self._values = self._read()

    def get(self, name: str, default: Any) -> Any:
        """The stored value, if it is of the default's type."""
        value = self._values.get(name)
        return value if type(value) is type(default) else default

    def save(self, changes: dict[str, Any]) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=2):
                values = self._read() | changes
                with atomic_write(self.path) as file:
                    file.write(encode(values, FORMAT))
        except NewerFormat:
            raise GlowlifeError(f"{self.path} belongs to a later Glowlife, and is left as it is") from None
        except OSError as error:
            raise GlowlifeError(f"cannot write {self.path}: {error.strerror or error}") from None

    def _read(self) -> dict[str, Any]:
        try:
            return decode(self.path.read_bytes(), FORMAT)
        except FileNotFoundError:
            return {}
        except ValueError:
            self.messages.append(set_aside(self.path, "The settings file"))
            return {}
