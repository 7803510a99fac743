"""Where each event goes: to a feature, a card, an action, the camera or the tool."""

from collections import deque

import pygame

from game.play.game import Game
from game.widgets.inputs import chord_of

_PAN_KEYS = {
    (pygame.KSCAN_LEFT, pygame.KSCAN_A): (-1, 0),
    (pygame.KSCAN_RIGHT, pygame.KSCAN_D): (1, 0),
    (pygame.KSCAN_UP, pygame.KSCAN_W): (0, -1),
    (pygame.KSCAN_DOWN, pygame.KSCAN_S): (0, 1),
}
_PAN_BUTTONS = (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
_ZOOM_A_NOTCH = 1.25


class InputRouter:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._bound = {key: action for action in game.actions.values() for key in action.keys}
        self._waiting: deque[pygame.Event] = deque()
        self._panning = False
        self._key_was_action = False  # so the letter that it types is not text

    def update(self) -> None:
        game, inputs = self._game, self._game.ui.inputs
        inputs.next_frame()
        self._waiting.extend(game.window.events())
        cards = list(game.cards)
        # Panels see the pointer once a frame, so whatever follows a click, or a change of card, waits for the next.
        while self._waiting and not (inputs.pressed or inputs.released or game.cards != cards):
            with game.reporting():
                self._take(self._waiting.popleft())
            game.wake(0.6)
        if game.dragging:
            with game.reporting():
                game.tool.drag(game)
            game.wake()
        if not game.cards and not inputs.ctrl:
            for scancodes, direction in _PAN_KEYS.items():
                if inputs.held.intersection(scancodes):
                    game.viewpoint.push(*direction, game.elapsed)

    def _take(self, event: pygame.Event) -> None:
        game, inputs = self._game, self._game.ui.inputs
        last_x, last_y = inputs.pixel
        repeated = event.type == pygame.KEYDOWN and event.scancode in inputs.held
        if any(feature.handle(game, event) for feature in game.features):
            return
        inputs.take(event)
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                game.quit()
            case pygame.KEYDOWN:
                self._key(event, repeated)
            case pygame.TEXTINPUT if game.cards and not self._key_was_action:
                inputs.typing.append(event)
            case pygame.KEYUP:
                self._key_was_action = False
            case pygame.MOUSEBUTTONDOWN if game.pointing:
                self._press(event.button)
            case pygame.MOUSEBUTTONUP:
                self._release(event.button)
            case pygame.MOUSEMOTION if self._panning:
                game.viewpoint.drag(event.pos[0] - last_x, event.pos[1] - last_y)
            case pygame.MOUSEMOTION if game.dragging:
                game.tool.drag(game)
            case pygame.MOUSEWHEEL if game.pointing and inputs.shift:
                game.tool.resize(event.precise_y or -event.precise_x)  # macOS turns Shift+wheel sideways
            case pygame.MOUSEWHEEL if game.pointing:
                game.viewpoint.zoom(_ZOOM_A_NOTCH ** min(max(event.precise_y, -20), 20), inputs.pixel)

    def _key(self, event: pygame.Event, repeated: bool) -> None:
        game = self._game
        chord = chord_of(event)
        action = self._bound.get(chord)
        self._key_was_action = action is not None and (action.over_cards or not game.cards)
        if action and self._key_was_action:
            if action.repeats or not repeated:
                game.do(action.name)
        elif game.cards and not (repeated and chord == "Enter"):  # a held Enter must not answer the next card too
            game.ui.inputs.typing.append(event)

    def _press(self, button: int) -> None:
        game = self._game
        if button in _PAN_BUTTONS:
            self._panning = True
        elif button == pygame.BUTTON_LEFT and not game.dragging:
            game.dragging = True
            game.tool.press(game)

    def _release(self, button: int) -> None:
        game = self._game
        if button in _PAN_BUTTONS and self._panning:
            self._panning = False
            game.viewpoint.let_go()
        elif button == pygame.BUTTON_LEFT and game.dragging:
            game.dragging = False
            game.tool.release(game)
