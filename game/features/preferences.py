"""The choices that outlast a run. A new one is a row in `_choices`."""

from typing import Any

from game.play.feature import Feature
from game.play.game import Game
from game.storage.settings import Settings

_EVERY = 2.0  # seconds between looks for a change


def _choices(game: Game) -> dict[str, Any]:
    choices = {"theme": game.theme.name, "grid": game.painter.grid}
    if not game.window.fullscreen:
        choices["width"], choices["height"] = game.window.sdl.size
    return choices


class Preferences(Feature):
    """Only what changes in play is stored, so an option such as --theme lasts for one run."""

    def __init__(self) -> None:
        self._settings = Settings()
        self._stored: dict[str, Any] = {}
        self._due = _EVERY

    def start(self, game: Game) -> None:
        game.painter.grid = self._settings.get("grid", game.painter.grid)
        self._stored = _choices(game)

    def update(self, game: Game) -> None:
        if game.now >= self._due and (changes := self._changes(game)):
            self._due = game.now + _EVERY
            game.start_job("", lambda _: self._settings.save(changes))

    def close(self, game: Game) -> None:
        if changes := self._changes(game):
            with game.reporting():
                self._settings.save(changes)

    def _changes(self, game: Game) -> dict[str, Any]:
        changes = {name: value for name, value in _choices(game).items() if value != self._stored.get(name)}
        self._stored |= changes
        return changes
