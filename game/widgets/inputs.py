"""What the pointer and the keyboard are doing in this frame."""

import pygame

from game.widgets.keys import chord_of, has_ctrl, key_name


class Inputs:
    """Events are folded in as they come, and `next_frame` forgets those that last one frame."""

    def __init__(self) -> None:
        self.pixel = (-1.0, -1.0)  # the pointer
        self.inside = False  # whether it is in the window
        self.down = False  # the left button
        self.mods = 0
        self.held: dict[int, str] = {}  # by scancode, with their names
        self.next_frame()

    def next_frame(self) -> None:
        self.pressed = self.released = False
        self.wheel = 0.0
        self.typing: list[pygame.Event] = []  # key presses and text, in order, for the top card

    @property
    def keys(self) -> list[str]:
        """The chords pressed while a card is open."""
        return [chord_of(event) for event in self.typing if event.type == pygame.KEYDOWN]

    @property
    def shift(self) -> bool:
        return bool(self.mods & pygame.KMOD_SHIFT)

    @property
    def ctrl(self) -> bool:
        return has_ctrl(self.mods)

    def is_held(self, name: str) -> bool:
        return name in self.held.values()

    def take(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self.pixel, self.inside = event.pos, True
                if getattr(event, "button", None) == pygame.BUTTON_LEFT:
                    self.down = event.type == pygame.MOUSEBUTTONDOWN
                    self.pressed |= self.down
                    self.released |= not self.down
            case pygame.MOUSEWHEEL:
                self.wheel += event.precise_y
            case pygame.WINDOWLEAVE:
                self.inside = False
            case pygame.KEYDOWN:
                self.mods = event.mod
                self.held[event.scancode] = key_name(event)
            case pygame.KEYUP:
                self.mods = event.mod
                self.held.pop(event.scancode, None)
