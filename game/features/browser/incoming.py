"""What is pasted or dropped. A dropped file opens, a folder or a zip of several is browsed, and the rest is a stamp."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pygame

from engine.errors import GlowlifeError
from engine.formats import is_pattern_name, read_pattern
from engine.pattern import Pattern
from game.features.browser.card import Browsing
from game.features.browser.folders import is_browsed
from game.features.browser.opening import load_named, open_world, take_stamp, tell_notice
from game.features.browser.shelves import YOUR_FILES
from game.play.feature import EDITING, Action, Feature
from game.play.game import Game
from game.widgets import clipboard

Found = Pattern | Path  # a path is a folder or a zip to browse
_LONGEST_PATH = 8192  # bytes
_take_pasted = partial(take_stamp, pasted=True)


class Incoming(Feature):
    def __init__(self, browsing: Browsing) -> None:
        self._browsing = browsing
        self._files: list[Path] = []
        self._lines: list[str] = []

    def actions(self, game: Game) -> list[Action]:
        return [Action("paste", "Paste as a stamp", ("Ctrl+V",), self._paste, EDITING, 30, "Edit")]

    def handle(self, game: Game, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self._files.append(Path(event.file))
        elif event.type == pygame.DROPTEXT:  # X11 sends one for each line
            self._lines.append(event.text)
        return False

    def update(self, game: Game) -> None:
        files, lines = self._files, self._lines
        self._files, self._lines = [], []
        if files or lines:
            game.dismiss(*game.cards)
        if lines:
            text = "\n".join(lines).encode(errors="replace")
            self._load(game, "the dropped text", partial(_read_text, text, "the dropped text"), _take_pasted)
        elif files:
            self._load(game, files[0].name, partial(_read_path, files[0]), open_world)
            if len(files) > 1:
                game.toast(f"One world at a time: opening {files[0].name}, the first of {len(files):,} files")

    def _paste(self, game: Game) -> None:
        read = clipboard.reader()

        def load() -> Found:
            data = read()
            if not data or data.isspace():
                raise GlowlifeError("The clipboard has no text. Copy a pattern's RLE first")
            return _read_text(data, "the clipboard")

        self._load(game, "the clipboard", load, _take_pasted)

    def _load(self, game: Game, source: str, load: Callable[[], Found], use: Callable[[Game, Pattern], None]) -> None:
        """Read beside the loop. If that fails, a toast says why and the world is untouched."""

        def done(found: Found) -> None:
            if isinstance(found, Path):
                game.dismiss(*game.cards)
                self._browsing.browse(game, YOUR_FILES, found)
            else:
                use(game, found)
                tell_notice(game, source, found)

        game.start_job(f"Opening {source}", lambda _: load(), done)


def _read_path(path: Path) -> Found:
    return path if is_browsed(path) else load_named(path)


def _read_text(data: bytes, source: str) -> Found:
    line = data.decode(errors="surrogateescape").strip().strip("\"'") if len(data) < _LONGEST_PATH else ""
    if "\n" not in line and line.startswith(("http://", "https://")):
        raise GlowlifeError("That is a link. Copy the pattern's RLE itself, or download its file")
    path = None if "\n" in line else _path_in(line)
    return _read_path(path) if path else read_pattern(data, source)


def _path_in(line: str) -> Path | None:
    """As a file manager or a terminal copies one."""
    if line.startswith("file://"):
        from urllib.request import url2pathname  # it brings in ssl, which would slow every start

        return Path(url2pathname(urlsplit(line).path))
    path = Path(os.path.expanduser(line)) if "\0" not in line else Path()  # noqa: PTH111 (Path raises on ~nobody)
    is_meant = os.path.lexists(path) or is_pattern_name(path, zips=True, images=True)
    return path if path.is_absolute() and is_meant else None
