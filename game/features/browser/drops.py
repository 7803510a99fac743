"""What is dragged onto the window."""

from functools import partial
from pathlib import Path

import pygame

from game.features.browser.card import browse
from game.features.browser.shelves import FILES
from game.play.game import Feature, Game
from game.play.opening import BROWSE, load_or_browse, load_then, open_world, stamp_text


class Drops(Feature):
    """A file opens, a folder or a zip of several is browsed, and text becomes a stamp."""

    def __init__(self) -> None:
        self._files: list[Path] = []
        self._lines: list[str] = []

    def handle(self, game: Game, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self._files.append(Path(event.file))
        elif event.type == pygame.DROPTEXT:  # X11 sends one for each line
            self._lines.append(event.text)
        elif event.type == BROWSE:
            _dismiss_cards(game)
            browse(game, FILES, event.folder)
        return False

    def update(self, game: Game) -> None:
        files, lines, self._files, self._lines = self._files, self._lines, [], []
        if files or lines:
            _dismiss_cards(game)
        if lines:
            stamp_text(game, "\n".join(lines), "the dropped text")
        elif files:
            load_then(game, files[0].name, lambda: load_or_browse(files[0]), partial(open_world, game))
            if len(files) > 1:
                game.toast(f"One world at a time: opening {files[0].name}, the first of {len(files):,} files")


def _dismiss_cards(game: Game) -> None:
    for card in list(game.cards):
        game.dismiss(card)
