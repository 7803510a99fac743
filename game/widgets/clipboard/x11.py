"""What SDL 2 leaves out of X11's clipboard, on a connection of our own, so any thread may ask.

SDL sends a text in one request, and Xlib ends the program if that is longer than the server takes. It also cannot
receive a text that comes in pieces (INCR, in section 2.7.2 of the ICCCM), which is how programs send a large one.
"""

import ctypes
import functools
import select
import threading
import time
from collections.abc import Callable, Sequence
from ctypes import byref, c_int, c_long, c_ulong, c_void_p
from typing import NamedTuple

from engine.errors import GlowlifeError

_CHANGE_PROPERTY_BYTES = 28  # of the request, before its data
_PROPERTY_NOTIFY, _SELECTION_NOTIFY = 28, 31
_PROPERTY_CHANGE_MASK = c_long(1 << 22)
_CURRENT_TIME = _ANY_TYPE = c_ulong(0)
_Event = c_long * 24
_MOST_BYTES = 2**28
_LINGER = 60.0  # seconds


class _Property(NamedTuple):
    kind: int  # 0 if there is none
    data: bytes


def largest_property() -> int:
    """In bytes: 16,777,184 on the usual servers."""
    xlib = _xlib()
    display = _connect()
    words: int = xlib.XExtendedMaxRequestSize(display) or xlib.XMaxRequestSize(display)
    xlib.XCloseDisplay(display)
    return 4 * words - _CHANGE_PROPERTY_BYTES


def read_clipboard(kinds: Sequence[str], patience: float, meanwhile: Callable[[], None] = lambda: None) -> bytes:
    """The first of `kinds` that its owner gives, or nothing. `patience` is the seconds to wait for each answer."""
    receiver = _Receiver(patience, meanwhile)
    try:
        data = next(filter(None, map(receiver.fetch, kinds)), b"")
    except GlowlifeError:
        # The owner, which may be this program, would be ended by Xlib for a late answer to a window that has gone.
        later = threading.Timer(_LINGER, receiver.close)
        later.daemon = True
        later.start()
        raise
    receiver.close()
    return data


class _Receiver:
    """An unseen window, on which the clipboard's owner leaves its data as a property."""

    def __init__(self, patience: float, meanwhile: Callable[[], None]) -> None:
        self._patience, self._meanwhile = patience, meanwhile
        self._xlib, self._display = xlib, display = _xlib(), _connect()
        root = c_ulong(xlib.XDefaultRootWindow(display))
        black = c_ulong(0)
        self._window = c_ulong(xlib.XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, black, black))
        self._property = self._atom("GLOWLIFE_PASTE")
        xlib.XSelectInput(display, self._window, _PROPERTY_CHANGE_MASK)

    def close(self) -> None:
        self._xlib.XCloseDisplay(self._display)

    def fetch(self, kind: str) -> bytes:
        clipboard = self._atom("CLIPBOARD")
        target = self._atom(kind)
        self._xlib.XConvertSelection(self._display, clipboard, target, self._property, self._window, _CURRENT_TIME)
        self._wait_for(_SELECTION_NOTIFY)
        answer = self._take()
        return self._pieces() if answer.kind == self._atom("INCR").value else answer.data

    def _pieces(self) -> bytes:
        """Taking a piece asks for the next, and an empty one is the last."""
        whole = bytearray()
        while len(whole) <= _MOST_BYTES:
            self._wait_for(_PROPERTY_NOTIFY)  # our own taking is announced too, and then there is no property
            piece = self._take()
            if piece.kind and not piece.data:
                return bytes(whole)
            whole += piece.data
        raise GlowlifeError(f"The clipboard holds more than {_MOST_BYTES >> 20} MB")

    def _take(self) -> _Property:
        """Read the property and delete it."""
        kind = c_ulong()
        unit_bits = c_int()
        count = c_ulong()
        unread = c_ulong()
        address = c_void_p()
        start = c_long(0)
        most_words = c_long(2**29)
        delete = True
        answers = map(byref, (kind, unit_bits, count, unread, address))
        self._xlib.XGetWindowProperty(
            self._display, self._window, self._property, start, most_words, delete, _ANY_TYPE, *answers
        )
        data = ctypes.string_at(address, count.value) if unit_bits.value == 8 else b""
        self._xlib.XFree(address)
        return _Property(kind.value, data)

    def _wait_for(self, event_type: int) -> None:
        deadline = time.monotonic() + self._patience
        while not self._xlib.XCheckTypedEvent(self._display, event_type, _Event()):
            if time.monotonic() > deadline:
                raise GlowlifeError("The program that holds the clipboard does not answer. Copy it again")
            self._meanwhile()
            select.select([self._xlib.XConnectionNumber(self._display)], [], [], 0.005)

    def _atom(self, name: str) -> c_ulong:
        return c_ulong(self._xlib.XInternAtom(self._display, name.encode(), False))


def _connect() -> c_void_p:
    display = c_void_p(_xlib().XOpenDisplay(None))
    if not display:
        raise GlowlifeError("The X server takes no more connections, so the clipboard is out of reach")
    return display


@functools.cache
def _xlib() -> ctypes.CDLL:
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = c_void_p
    xlib.XDefaultRootWindow.restype = xlib.XCreateSimpleWindow.restype = xlib.XInternAtom.restype = c_ulong
    xlib.XMaxRequestSize.restype = xlib.XExtendedMaxRequestSize.restype = c_long
    return xlib
