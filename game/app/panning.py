"""Moving the view by hand, with a mouse, a trackpad or the keys, whichever tool is in hand."""

import math

import pygame

from game.play.game import Game

_DIRECTIONS = {("Left", "A"): (-1, 0), ("Right", "D"): (1, 0), ("Up", "W"): (0, -1), ("Down", "S"): (0, 1)}
_BUTTONS = (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
_ZOOM_A_NOTCH = 1.25
_UNITS_A_NOTCH = 48
_MOST_NOTCHES = 20  # in one event
_GESTURE_GAP = 0.25  # seconds without a scroll, after which the next begins a new gesture


class Panning:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._button: int | None = None  # that is dragging the view
        self._played_before_space: bool | None = None  # None unless Space is down, and may yet be a tap
        self._scrolled_at = -math.inf
        self._sideways = self._upright = 0.0  # the first notches of the present gesture

    def update(self) -> None:
        game, inputs = self._game, self._game.ui.inputs
        if not game.cards and not inputs.ctrl:
            for keys, direction in _DIRECTIONS.items():
                if any(map(inputs.is_held, keys)):
                    game.viewpoint.push(*direction, game.elapsed)

    def press_space(self) -> None:
        """A tap plays or pauses, and with a drag it pans. Pausing is safe at once; playing waits for the release."""
        self._played_before_space = self._game.pace.playing
        self._game.pace.pause()

    def release_space(self) -> None:
        if self._played_before_space is False:
            self._game.pace.play()
        self._played_before_space = None

    def press(self, button: int) -> bool:
        """Returns whether it takes hold of the view."""
        if button in _BUTTONS or (button == pygame.BUTTON_LEFT and self._uses_space()):
            self._button = button
        return self._button == button

    def drag(self, dx: float, dy: float) -> bool:
        if self._button:
            self._game.viewpoint.drag(dx, dy)
        return self._button is not None

    def release(self, button: int) -> None:
        if button == self._button:
            self._button = None
            self._game.viewpoint.let_go()

    def scroll(self, across: float, up: float) -> None:
        """Fingers never move quite straight: a gesture that sets off sideways pans throughout, and any other zooms."""
        game = self._game
        across, up = (min(max(notches, -_MOST_NOTCHES), _MOST_NOTCHES) for notches in (across, up))
        if game.now - self._scrolled_at > _GESTURE_GAP:
            self._sideways = self._upright = 0.0
        self._scrolled_at = game.now
        if self._sideways + self._upright < 1:
            self._sideways += abs(across)
            self._upright += abs(up)
        pinching = game.ui.inputs.ctrl  # Windows sends a pinch as Ctrl+wheel
        if not pinching and (self._uses_space() or self._sideways > self._upright):
            pixels = _UNITS_A_NOTCH * game.ui.scale
            game.viewpoint.drag(-across * pixels, up * pixels)
        else:
            game.viewpoint.zoom(_ZOOM_A_NOTCH**up, game.ui.inputs.pixel)

    def _uses_space(self) -> bool:
        """Whether Space is held. It is then no tap, so the world goes on as it did."""
        if self._played_before_space is not None:
            self._game.pace.play(self._played_before_space)
            self._played_before_space = None
        return self._game.ui.inputs.is_held("Space")
