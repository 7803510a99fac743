"""Where the show plays, and what ends it there. It needs no compiled code, so it can be up at once."""

import ctypes
import math
import os
import sys
import time
import warnings
from collections.abc import Sequence
from ctypes import c_char_p, c_int, c_ulong, c_void_p
from typing import Literal, Protocol

import pygame

from engine.errors import GlowlifeError
from game.view.window import Window, start_video

Ending = Literal["quit", "woken", "enter"]
JIGGLE = 12  # pixels that the pointer may move without ending the show
_REST_SECONDS = 1.0  # a pointer that has lain still so long counts from its new place, so nudges never add up
_PRESSES = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL, pygame.FINGERDOWN)
_IGNORE_ERRORS = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda _display, _error: 0)
_ATTRIBUTES_BYTES = 256  # room for an XWindowAttributes


class Screen(Protocol):
    @property
    def surface(self) -> pygame.Surface: ...

    def flip(self) -> None: ...

    def close(self) -> None: ...


class Display:
    """Ordinary windows, which a key or a click closes."""

    def __init__(self, screens: Sequence[Screen]) -> None:
        self.screens = screens
        self.last_key: int | None = None

    def ending(self) -> Ending | None:
        """Why the show must end now, if it must. SIGTERM arrives as QUIT."""
        endings = [self._ending_by(event) for event in pygame.event.get()]
        return "quit" if "quit" in endings else next(filter(None, endings), None)

    def close(self) -> None:
        for screen in self.screens:
            screen.close()

    def _ending_by(self, event: pygame.Event) -> Ending | None:
        if event.type == pygame.QUIT:
            return "quit"
        if event.type == pygame.KEYDOWN:
            self.last_key = event.key
            return "enter" if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) else "woken"
        return "woken" if event.type in (*_PRESSES, pygame.WINDOWCLOSE) else None


class FullScreenDisplay(Display):
    """Full screen on every monitor, where moving the mouse ends it too, once `grace` seconds have passed."""

    def __init__(self, grace: float = 0) -> None:
        start_video()
        sizes = pygame.display.get_desktop_sizes()
        # The first monitor's window opens last, so that it has the keyboard.
        windows = [Window(sizes[number], True, number) for number in reversed(range(len(sizes)))]
        super().__init__(windows[::-1])
        pygame.mouse.set_visible(False)
        self._resting_place = self._pointer = pygame.mouse.get_pos(desktop=True)
        self._moved_at = time.perf_counter()
        self._alert_from = self._moved_at + grace

    def ending(self) -> Ending | None:
        if ending := super().ending():
            return ending
        pointer = pygame.mouse.get_pos(desktop=True)
        now = time.perf_counter()
        if now < self._alert_from:
            self._resting_place = pointer
        elif now - self._moved_at > _REST_SECONDS:
            self._resting_place = self._pointer
        if pointer != self._pointer:
            self._pointer = pointer
            self._moved_at = now
        return "woken" if math.dist(pointer, self._resting_place) > JIGGLE else None

    def close(self) -> None:
        super().close()
        pygame.mouse.set_visible(True)

    def _ending_by(self, event: pygame.Event) -> Ending | None:
        if event.type == pygame.WINDOWENTER and pygame.display.get_driver() == "wayland":
            self._alert_from = max(self._alert_from, time.perf_counter() + 0.1)  # only now are we told where it is
        return super()._ending_by(event)


class EmbeddedDisplay(Display):
    """Inside a window of xscreensaver's, or Windows' preview. Its owner watches the user, and says when to stop."""

    def __init__(self, window_id: int) -> None:
        super().__init__([_BorrowedWindow(window_id)])
        self._window_id = window_id

    def ending(self) -> Ending | None:
        if sys.platform == "win32" and not _window_exists(self._window_id):
            return "quit"
        return "quit" if super().ending() == "quit" else None


class _BorrowedWindow:
    """Only `display.set_mode` can adopt a window."""

    def __init__(self, window_id: int) -> None:
        os.environ["SDL_WINDOWID"] = str(window_id)
        start_video()
        if not _window_exists(window_id):
            raise GlowlifeError(f"there is no window {window_id:#x} on this display")
        try:
            with warnings.catch_warnings(action="ignore"):  # that the window keeps its own size, as it should
                self.surface = pygame.display.set_mode()
        except pygame.error as error:
            raise GlowlifeError(f"cannot draw in window {window_id:#x}: {error}") from error

    def flip(self) -> None:
        pygame.display.flip()

    def close(self) -> None:
        """The window is not ours to close."""


def _window_exists(window_id: int) -> bool:
    if sys.platform == "win32":
        return bool(ctypes.windll.user32.IsWindow(c_void_p(window_id)))
    return pygame.display.get_driver() != "x11" or _x11_window_exists(window_id)


def _x11_window_exists(window_id: int) -> bool:
    """SDL cannot ask this: given a wrong window, Xlib ends the whole program."""
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = xlib.XSetErrorHandler.restype = c_void_p
    display = c_void_p(xlib.XOpenDisplay(c_char_p()))
    if not display:
        return False
    usual = c_void_p(xlib.XSetErrorHandler(_IGNORE_ERRORS))
    found = xlib.XGetWindowAttributes(display, c_ulong(window_id), ctypes.create_string_buffer(_ATTRIBUTES_BYTES))
    xlib.XSetErrorHandler(usual)
    xlib.XCloseDisplay(display)
    return bool(found)
