"""The one question for the X server that SDL cannot ask: given a wrong window, Xlib ends the whole program."""

import ctypes
from ctypes import c_char_p, c_int, c_ulong, c_void_p

_IGNORE_ERRORS = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda _display, _error: 0)
_ATTRIBUTES_BYTES = 256  # room for an XWindowAttributes


def window_exists(window_id: int) -> bool:
    """Only for when SDL's driver is x11."""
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
