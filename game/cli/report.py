"""How commands speak: results on standard output, everything else on standard error."""

import contextlib
import ctypes
import io
import json
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TextIO

from engine.errors import GlowlifeError

_ERROR_IN_FRONT = 0x10 | 0x10000 | 0x40000  # MB_ICONERROR, MB_SETFOREGROUND and MB_TOPMOST
_LINES_IN_A_BOX = 20


def printable(text: str) -> str:
    """Text from a file or a file's name, as one line that cannot steer the terminal."""
    return "".join(mark if mark.isprintable() else repr(mark)[1:-1] for mark in text)


def complain(message: str) -> None:
    try:
        print(f"glowlife: {printable(message)}", file=sys.stderr, flush=True)
    except OSError:  # with nobody to hear it, the work goes on and the exit status tells
        discard(sys.stderr)


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[float | None], None]]:
    """Yield what to tell how far a job has got, from 0 to 1. The bar shows on a terminal, if the job lasts."""
    from tqdm import tqdm

    with tqdm(total=1, delay=0.5, leave=False, disable=None, bar_format="{l_bar}{bar}| {elapsed}<{remaining}") as bar:

        def report(share: float | None) -> None:
            bar.update((share or 0) - bar.n)

        yield report


def report_each(sources: Iterable[str], as_json: bool, examine: Callable[[str], tuple[dict[str, Any], str]]) -> int:
    """Print `examine(source)`, which gives fields for JSON and text for people. One failure does not stop the rest."""
    status = 0
    for source in sources:
        try:
            fields, text = examine(source)
        except GlowlifeError as error:
            complain(str(error))
            status = 1
            fields, text = {"error": str(error)}, ""
        if as_json or text:
            print(json.dumps({"source": source, **fields}) if as_json else text, flush=True)
    return status


def with_failure_in_a_box(command: Callable[[], int]) -> int:
    """For pythonw on Windows, which has no standard error: if the command fails, a message box says why."""
    with contextlib.redirect_stderr(io.StringIO()) as said:
        try:
            status = command()
        except SystemExit as leaving:
            status = int(leaving.code or 0)
        except Exception:
            traceback.print_exc()
            status = 1
    if sys.platform == "win32" and status and said.getvalue():
        lines = [line.removeprefix("glowlife: ") for line in said.getvalue().splitlines()[-_LINES_IN_A_BOX:]]
        ctypes.windll.user32.MessageBoxW(None, "\n".join(lines), "Glowlife", _ERROR_IN_FRONT)
    return status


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
