"""The show as the game's menu starts it. This is the only way from the show into free play."""

from dataclasses import replace

import pygame

from game.features.autosave import Autosave
from game.play.game import Feature, Game
from game.screensaver.director import Act
from game.screensaver.options import Options
from game.screensaver.show import run_show
from game.screensaver.venue import Monitors

_GRACE_SECONDS = 1.5  # for the hand that clicked the menu to leave the mouse
_REPEAT_SECONDS = 1.2  # longer than a keyboard waits before it repeats
_HINT = "Enter takes the scene into free play. Any other key goes back."


class Screensaver(Feature):
    def __init__(self) -> None:
        self._key: int | None = None  # that ended the show
        self._key_seen = 0.0

    def handle(self, game: Game, event: pygame.Event) -> bool:
        """The key that ended the show may still be down, and repeating. Were it Delete, it would clear the world."""
        if event.type != pygame.KEYDOWN or event.key != self._key or game.now - self._key_seen > _REPEAT_SECONDS:
            return False
        self._key_seen = game.now
        return True

    def show(self, game: Game) -> None:
        """The game stands still, untouched, until the show ends."""
        game.part(Autosave).flush(game)
        kept_awake = not pygame.display.get_allow_screensaver()
        pygame.display.set_allow_screensaver(True)
        venue = Monitors(_GRACE_SECONDS)
        try:
            ending, directors = run_show(venue, Options(), _HINT)
        finally:
            venue.close()
            pygame.display.set_allow_screensaver(not kept_awake)
        game.window.sdl.focus()
        game.ui.inputs.held.clear()
        self._key, self._key_seen = venue.last_key, game.now
        if ending == "quit":
            game.quit()
        elif ending == "enter" and (act := directors[0].dominant):
            _take_over(game, act)


def _take_over(game: Game, act: Act) -> None:
    take, generations = act.take, act.take.scene.generations
    pattern = replace(take.scene.pattern, cells=take.world.contents(), generation=take.world.generation)
    speed = generations(take.seconds + 1) - generations(take.seconds)
    game.open(pattern, min(max(speed, 10), 240), take.camera(game.camera.size))
    game.pace.playing = True
