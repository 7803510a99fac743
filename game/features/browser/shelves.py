"""Which items the browser shows, for a shelf and a search."""

import collections
import functools
import itertools
from collections.abc import Callable
from pathlib import Path

from engine.jobs import Job
from game import library
from game.features.browser.folders import last_folder, list_folder
from game.features.browser.items import Item, file_item, library_item, recent_item
from game.play.game import Game

ALL, RECENT, YOUR_FILES = "All patterns", "Recent", "Your files"
# What a newcomer sees first.
_SHOWPIECES = ("glider", "Gosper glider gun", "pulsar", "lightweight spaceship", "R-pentomino", "copperhead")


@functools.cache
def library_shelves() -> dict[str, list[library.Entry]]:
    """By heading. The whole library takes one of each kind in turn, so that its first screen shows the variety."""
    kinds = collections.defaultdict(list)
    for entry in library.entries():
        kinds[entry.heading].append(entry)
    in_turn = itertools.chain(map(library.find, _SHOWPIECES), *itertools.zip_longest(*kinds.values()))
    return {ALL: [entry for entry in dict.fromkeys(in_turn) if entry], **kinds}


class Shelves:
    def __init__(self) -> None:
        self.shelf = ALL
        self.query = ""
        self.folder = last_folder()
        self.items: list[Item] = []  # a new list whenever it changes
        self._stock: list[Item] = []  # of Recent or a folder, before the search
        self._loading: Job | None = None

    @property
    def empty_words(self) -> str:
        if self._loading and self._loading.running:
            return ""
        if self.query.strip():
            return f"Nothing matches “{self.query.strip()}”"
        if self.shelf == RECENT:
            return "Worlds that you open over, clear or leave are kept here"
        return "No pattern files in this folder"

    def show(self, game: Game, shelf: str, folder: Path | None = None) -> None:
        if self._loading:
            self._loading.cancel()
        self.shelf = shelf
        self.folder = folder or self.folder
        self._stock = []
        if shelf == RECENT:
            self._load(game, lambda: list(map(recent_item, game.saver.recent())))
        elif shelf == YOUR_FILES:
            where = self.folder
            self._load(game, lambda: list(map(file_item, list_folder(where))))
        self.search("")

    def search(self, query: str) -> None:
        """A search of the library looks on all of its shelves."""
        self.query = query
        words = query.casefold().split()
        if self.shelf in (RECENT, YOUR_FILES):
            self.items = [item for item in self._stock if all(word in item.title.casefold() for word in words)]
        elif words:
            self.shelf = ALL
            self.items = list(map(library_item, library.search(query) or library.suggestions(query)))
        else:
            self.items = list(map(library_item, library_shelves()[self.shelf]))

    def _load(self, game: Game, work: Callable[[], list[Item]]) -> None:
        def stock(items: list[Item]) -> None:
            self._stock = items
            self.search(self.query)

        self._loading = game.start_job("", lambda _: work(), stock)
