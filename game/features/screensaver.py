"""The show as the game's menu starts it. This is the only way from the show into free play."""

from dataclasses import replace

import pygame

from game.play.feature import VIEW, Action, Feature
from game.play.framing import View
from game.play.game import Game
from game.screensaver.director import ShownScene
from game.screensaver.display import FullScreenDisplay
from game.screensaver.options import ShowOptions
from game.screensaver.show import run_show

_GRACE_SECONDS = 1.5  # for the hand that clicked the menu to leave the mouse
_REPEAT_SECONDS = 1.2  # longer than a keyboard waits before it repeats
_HINT = "Enter takes the scene into free play. Any other key goes back."


class Screensaver(Feature):
    def __init__(self) -> None:
        self._key: int | None = None  # that ended the show
        self._key_seen = 0.0

    def actions(self, game: Game) -> list[Action]:
        return [Action("screensaver", "Screensaver", (), self._show, VIEW, 60, "View")]

    def handle(self, game: Game, event: pygame.Event) -> bool:
        """The key that ended the show may still be down, and repeating. Were it Delete, it would clear the world."""
        if event.type != pygame.KEYDOWN or event.key != self._key or game.now - self._key_seen > _REPEAT_SECONDS:
            return False
        self._key_seen = game.now
        return True

    def _show(self, game: Game) -> None:
        """The game stands still, untouched, until the show ends."""
        game.saver.flush()
        pygame.display.set_allow_screensaver(True)
        display = FullScreenDisplay(_GRACE_SECONDS)
        try:
            ending, directors = run_show(display, ShowOptions(), _HINT)
        finally:
            display.close()
        game.window.sdl.focus()
        game.ui.inputs.held.clear()
        self._key, self._key_seen = display.last_key, game.now
        if ending == "quit":
            game.quit()
        elif ending == "enter" and (shown := directors[0].dominant):
            _take_over(game, shown)


def _take_over(game: Game, shown: ShownScene) -> None:
    player, generations = shown.player, shown.player.scene.generations
    pattern = replace(player.scene.pattern, cells=player.world.contents(), generation=player.world.generation)
    speed = generations(player.seconds + 1) - generations(player.seconds)
    game.open(pattern, View(player.camera(game.camera.size), min(max(speed, 10), 240), playing=True))
