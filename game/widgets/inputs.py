"""What the pointer and the keyboard are doing in this frame."""

import sys

import pygame

CTRL = pygame.KMOD_GUI if sys.platform == "darwin" else pygame.KMOD_CTRL
_KEY_NAMES = {"return": "Enter", "escape": "Esc", "[+]": "+", "[-]": "-", "page up": "PageUp", "page down": "PageDown"}


def chord_of(event: pygame.Event) -> str:
    """A key press as the table of actions writes it: `Q`, `?`, `Space`, `Ctrl+Shift+Z`."""
    name = pygame.key.name(event.key)
    name = _KEY_NAMES.get(name, name.capitalize())
    if not name.isascii() or not name:  # a Cyrillic or Greek layout: go by the key's place
        letter = getattr(event, "scancode", 0) - pygame.KSCAN_A
        name = chr(ord("A") + letter) if 0 <= letter < 26 else name
    typed = getattr(event, "unicode", "")
    if event.mod & CTRL and not event.mod & pygame.KMOD_RALT:  # Windows reports AltGr as Ctrl+Alt
        return f"Ctrl+Shift+{name}" if event.mod & pygame.KMOD_SHIFT else f"Ctrl+{name}"
    if typed and typed in "+-=?[].,":  # these sit on different keys in each layout
        return typed
    return f"Alt+{name}" if event.mod & pygame.KMOD_LALT else name


class Inputs:
    """Events are folded in as they come, and `next_frame` forgets those that last one frame."""

    def __init__(self) -> None:
        self.pixel = (-1.0, -1.0)  # the pointer
        self.inside = False  # whether it is in the window
        self.down = False  # the left button
        self.mods = 0
        self.held: set[int] = set()  # scancodes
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
        return bool(self.mods & CTRL)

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
                self.held.add(event.scancode)
            case pygame.KEYUP:
                self.mods = event.mod
                self.held.discard(event.scancode)
