"""When the world in play is saved, and what the user hears if that fails."""

from game.play.feature import Feature
from game.play.game import Game
from game.play.history.timeline import Timeline

EVERY, AFTER_AN_EDIT = 30.0, 2.0  # seconds
_SHARE = 0.1  # of the time, at most, goes on writing: a vast world is saved less often


class Autosave(Feature):
    def __init__(self) -> None:
        self._due = EVERY
        self._timeline: Timeline | None = None
        self._told = ""

    def update(self, game: Game) -> None:
        saver = game.saver
        rest = saver.write_seconds / _SHARE
        if game.history.timeline is not self._timeline:
            self._timeline = game.history.timeline
            self._due = min(self._due, game.now + max(AFTER_AN_EDIT, rest))
            saver.find_slot()
        if game.now >= self._due and not saver.busy:
            self._due = game.now + max(EVERY, rest)
            saver.save_if_changed()
        if saver.trouble != self._told and not game.cards:  # the question on quitting says it too
            self._told = saver.trouble
            if saver.trouble:
                game.toast(f"Autosave failed, and will try again: {saver.trouble}", error=True)
            else:
                game.toast("Autosave works again")

    def close(self, game: Game) -> None:
        game.saver.close()
