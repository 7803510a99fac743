"""Where each event goes: to a feature, a card, an action, the camera or the tool."""

from collections import deque

import pygame

from game.app.panning import Panning
from game.play.game import Game
from game.view.sdl import keep_small_scrolls
from game.widgets.keys import chord_of, has_ctrl, is_mac


class InputRouter:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._bound = {key: action for action in game.actions.values() for key in action.keys}
        if is_mac():  # its key that says "delete"
            self._bound["Backspace"] = self._bound["Delete"]
        self._waiting: deque[pygame.Event] = deque()
        self._panning = Panning(game)
        self._key_was_action = False  # so the letter that it types is not text
        pygame.key.set_repeat(350, 40)
        keep_small_scrolls()

    def update(self) -> None:
        game, inputs = self._game, self._game.ui.inputs
        inputs.next_frame()
        game.window.take_text(game.ui.focus is not None)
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
        self._panning.update()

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
            case pygame.TEXTINPUT if game.cards and not (self._key_was_action or inputs.ctrl):  # X types Ctrl+ф
                inputs.typing.append(event)
            case pygame.KEYUP:
                self._key_was_action = False
                if event.key == pygame.K_SPACE:
                    self._panning.release_space()
            case pygame.MOUSEBUTTONDOWN if game.pointing:
                self._press(event.button)
            case pygame.MOUSEBUTTONUP:
                self._release(event.button)
            case pygame.MOUSEMOTION:
                panned = self._panning.drag(event.pos[0] - last_x, event.pos[1] - last_y)
                if game.dragging and not panned:
                    game.tool.drag(game)
            case pygame.MOUSEWHEEL if game.pointing and inputs.shift:
                game.tool.resize(event.precise_y or -event.precise_x)  # macOS turns Shift+wheel sideways
            case pygame.MOUSEWHEEL if game.pointing:
                self._panning.scroll(event.precise_x, event.precise_y)

    def _key(self, event: pygame.Event, repeated: bool) -> None:
        game = self._game
        chord = chord_of(event)
        action = self._bound.get(chord)
        self._key_was_action = action is not None and (action.over_cards or not game.cards)
        if action and self._key_was_action:
            if chord == "Space" and not repeated:
                self._panning.press_space()
            elif action.repeats or not repeated:
                game.do(action.name)
        elif game.cards and not (repeated and chord == "Enter"):  # a held Enter must not answer the next card too
            game.ui.inputs.typing.append(event)
            # It came hard on the heels of the key that opened the card, before text input could be turned on.
            if getattr(event, "without_text", False) and event.unicode.isalnum() and not has_ctrl(event.mod):
                game.ui.inputs.typing.append(pygame.Event(pygame.TEXTINPUT, text=event.unicode))

    def _press(self, button: int) -> None:
        game = self._game
        if not self._panning.press(button) and button == pygame.BUTTON_LEFT and not game.dragging:
            game.dragging = True
            game.tool.press(game)

    def _release(self, button: int) -> None:
        game = self._game
        self._panning.release(button)
        if button == pygame.BUTTON_LEFT and game.dragging:
            game.dragging = False
            game.tool.release(game)
