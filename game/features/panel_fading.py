"""Panels fade while the world runs and the pointer rests, and come back at a touch. They give way to cards."""

import pygame

from game.play.feature import Feature
from game.play.game import Game

_REST = 4.0  # seconds
_TOUCHES = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL, pygame.KEYDOWN)


class PanelFading(Feature):
    def __init__(self) -> None:
        self._touched = 2 * _REST  # a newcomer gets longer to see that there are panels

    def handle(self, game: Game, event: pygame.Event) -> bool:
        if event.type in _TOUCHES:
            self._touched = max(self._touched, game.now)
        return False

    def update(self, game: Game) -> None:
        in_use = game.cards or not game.pace.playing or (game.ui.inputs.inside and game.ui.over_panel)
        if in_use:
            self._touched = max(self._touched, game.now)
        if any(card.hides_panels for card in game.cards):
            seconds = -0.1
        else:
            seconds = -0.8 if game.now - self._touched > _REST else 0.12
        before = game.panel_opacity
        game.panel_opacity = min(max(game.panel_opacity + game.elapsed / seconds, 0), 1)
        if game.panel_opacity != before:
            game.wake()
