"""Naming a key press, so that one key does one thing on every keyboard.

Text input is off outside fields, or an input method would swallow shortcuts. SDL then says only what a key types with
no modifier, so the tables here say where layouts keep the symbols that are shortcuts. They follow xkeyboard-config.
"""

import string
import sys

import pygame

from game.view.sdl import symbol_at

_NAMES = {"return": "Enter", "escape": "Esc", "[+]": "+", "[-]": "-", "page up": "PageUp", "page down": "PageDown"}
_US_LETTERS = dict(enumerate(string.ascii_uppercase, pygame.KSCAN_A))
_US_SYMBOLS = {
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_EQUALS: "=",
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
}
_TYPED_BY = {"Shift+=": "+", "Shift+0": "=", "Shift+;": "."} | {f"Shift+{key}": "?" for key in "/ß'+*,"}
# Layouts that differ from that, each known by what one of its keys types. SDL calls the top row digits in all of them.
_TYPED_IN_LAYOUT = {
    (pygame.KSCAN_SLASH, "!"): {"6": "-", "$": "]"},  # French
    (pygame.KSCAN_SEMICOLON, "ů"): {"1": "+"},  # Czech
    (pygame.KSCAN_MINUS, "'"): {"Shift+1": "+"},  # Swiss
    (pygame.KSCAN_MINUS, "ü"): {"Shift+3": "+", "Shift+7": "="},  # Hungarian
    (pygame.KSCAN_MINUS, "*"): {"Shift+4": "+"},  # Turkish
    (pygame.KSCAN_EQUALS, "^"): {"Shift+;": "+", "Shift+-": "="},  # Japanese
    (pygame.KSCAN_Q, "й"): {"Shift+.": ",", "Shift+7": "?"},  # Russian and Ukrainian
}
_WITH_ALT_GR = dict.fromkeys("85F[", "[") | dict.fromkeys("9)$+G]", "]")
_ALT_GR = pygame.KMOD_RALT | pygame.KMOD_MODE


def is_mac() -> bool:
    return sys.platform == "darwin"


def has_ctrl(mods: int) -> bool:
    """On a Mac, Cmd counts too. Windows reports AltGr as Ctrl+Alt."""
    ctrl = (pygame.KMOD_CTRL | pygame.KMOD_GUI) if is_mac() else pygame.KMOD_CTRL
    return bool(mods & ctrl) and not mods & _ALT_GR


def shown(chord: str) -> str:
    """As this computer's keyboard has it."""
    return chord.replace("Ctrl", "Cmd") if is_mac() else chord


def chord_of(event: pygame.Event) -> str:
    """A key press as actions write it: `Q`, `?`, `Space`, `Ctrl+Shift+Z`."""
    name = key_name(event)
    shift = event.mod & pygame.KMOD_SHIFT
    if has_ctrl(event.mod):
        return f"Ctrl+Shift+{name}" if shift else f"Ctrl+{name}"
    if event.mod & _ALT_GR and name in _WITH_ALT_GR:
        return _WITH_ALT_GR[name]
    if event.mod & (pygame.KMOD_LALT | _ALT_GR):
        return f"Alt+{name}"
    if not 0 < event.key <= sys.maxunicode:
        return name
    own = next((table for (place, symbol), table in _TYPED_IN_LAYOUT.items() if symbol_at(place) == symbol), {})
    return (_TYPED_BY | own).get(f"Shift+{chr(event.key)}" if shift else chr(event.key), name)


def key_name(event: pygame.Event) -> str:
    """By what the key types. One that types nothing in ASCII goes by its place on a US keyboard."""
    name = pygame.key.name(event.key)
    if not name or not name.isascii():
        return (_US_LETTERS | _US_SYMBOLS).get(event.scancode, name)
    if event.scancode in _US_LETTERS and not symbol_at(pygame.KSCAN_A).isascii():  # Greek has `;` where Q belongs
        return _US_LETTERS[event.scancode]
    return _NAMES.get(name, name.capitalize())
