"""Standard output and error, made safe to write to whatever they are."""

import io
import os
import sys
from typing import TextIO


def prepare_streams() -> None:
    """A stream that is closed, or absent as under pythonw, swallows its text. Letters that one lacks are escaped."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None or getattr(sys, name).closed:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def discard(stream: TextIO) -> None:
    """Drop what a failed stream still holds, and all that follows, or Python's last flush would fail again."""
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())
