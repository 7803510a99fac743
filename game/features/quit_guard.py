"""The ways out: Esc, and quitting.

Quitting waits for the files that are being saved, and asks before it drops work that cannot be.
"""

import math

from pygame import FRect

from engine.jobs import Job
from game.features.common.cards import card_frame
from game.play.feature import FILES, Action, Card, Feature
from game.play.game import Game
from game.view.text import sentence
from game.widgets.controls import button

# One gesture can ask twice: the window's cross and Cmd+Q are each followed by SDL's QUIT.
SAME_GESTURE = 0.5  # seconds


class QuitGuard(Feature):
    """To quit a second time, while it waits or asks, is to quit now."""

    def __init__(self) -> None:
        self._awaited: list[Job] = []
        self._question: Card | None = None
        self._asked_at = -math.inf

    def actions(self, game: Game) -> list[Action]:
        return [
            Action("quit", "Quit", ("Ctrl+Q",), Game.quit, FILES, 70, "File", over_cards=True),
            Action("escape", "Close, or drop", ("Esc",), _escape, FILES, 90, over_cards=True),
        ]

    def update(self, game: Game) -> None:
        wanted, game.wants_to_quit = game.wants_to_quit, False
        if wanted and (self._awaited or self._question in game.cards):
            game.running = game.now - self._asked_at < SAME_GESTURE and not game.unattended
        elif wanted:
            self._begin(game)
        elif self._awaited and not any(job in game.jobs for job in self._awaited):
            awaited, self._awaited = self._awaited, []
            if game.unattended or not any(job.failed for job in awaited):  # or stay, so that the reason can be read
                self._save_and_go(game)

    def _begin(self, game: Game) -> None:
        self._asked_at = game.now
        for feature in game.features:
            feature.before_quit(game)
        self._awaited = [job for job in game.jobs if job.saves and not job.cancelled]
        if self._awaited:
            game.toast("Glowlife will close once the file is saved.", "Quit now", game.end)
        else:
            self._save_and_go(game)

    def _save_and_go(self, game: Game) -> None:
        game.saver.flush()
        if game.saver.has_unsaved_work and not game.unattended:
            self._question = _Unsaved(game.saver.trouble)
            self._asked_at = game.now
            game.show(self._question)
        else:
            game.end()


def _escape(game: Game) -> None:
    """It ends the one thing that is nearest to hand."""
    if game.cards:
        game.dismiss(game.cards[-1])
    elif game.history.seeking is not None:
        game.history.stop_seeking()
    elif any(feature.escape(game) for feature in game.features) or game.tool.cancel(game):
        return
    elif game.window.fullscreen:
        game.window.set_fullscreen(False)


class _Unsaved(Card):
    def __init__(self, cause: str) -> None:
        self._words = f"{sentence(cause)}. Make room and quit again, or save the world somewhere else."

    def draw(self, game: Game) -> None:
        ui = game.ui
        inside = card_frame(game, self, "Your work is not saved", 480, 130 + 21 * len(ui.lines(self._words, 440)))
        ui.paragraph(self._words, inside.topleft, inside.width)
        place = FRect(inside.right - 130, inside.bottom - 36, 130, 36)
        if button(ui, place.move(-140, 0), "Quit anyway"):
            game.end()
        if button(ui, place, "Save as…", fill=ui.theme.accent) or "Enter" in ui.inputs.keys:
            game.dismiss(self)
            game.do("save")
