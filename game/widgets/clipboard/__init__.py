"""The system's clipboard. All text goes to it and comes from it through here."""

import contextlib
import io
import re
from collections.abc import Callable

import pygame

from engine.errors import GlowlifeError
from game.widgets.clipboard import x11

_TEXT = "UTF8_STRING"
_PATTERN_KINDS = (_TEXT, "text/uri-list", "image/png")  # text first: a spreadsheet offers a picture of itself too
_DRIVERS_WITH_IMAGES = ("windows", "cocoa", "wayland")
_UNSENDABLE = re.compile("[\0\ud800-\udfff]")  # a surrogate stands for a byte that was not UTF-8


class ClipboardRefusal(GlowlifeError):
    """The clipboard cannot carry a text, and holds what it held before."""


def put_text(text: str) -> None:
    if "\0" in text or not text.isascii():
        text = _UNSENDABLE.sub("\N{REPLACEMENT CHARACTER}", text)
    if _is_x11() and (size := len(text.encode())) > (limit := x11.largest_property()):
        raise ClipboardRefusal(f"That is {size / 1e6:,.1f} MB of text, and the clipboard carries {limit / 1e6:,.1f} MB")
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:  # other systems set no limit of their own, and say when they fail
        raise ClipboardRefusal(f"The clipboard would not take it: {error}") from error


def get_text() -> str:
    """For a line of text: it keeps the loop waiting."""
    if _is_x11():  # SDL answers among its events when the text is our own
        return x11.read_clipboard([_TEXT], patience=1, meanwhile=pygame.event.pump).decode(errors="replace")
    return _text_from_sdl()


def reader() -> Callable[[], bytes]:
    """Ask in the loop, and call the answer beside it. That gives text, a copied file's path, or an image as PNG."""
    if _is_x11():
        return lambda: x11.read_clipboard(_PATTERN_KINDS, patience=5)
    text = _text_from_sdl()
    if not text and pygame.display.get_driver() in _DRIVERS_WITH_IMAGES:
        return _image_or_path
    return text.encode


def _is_x11() -> bool:
    return pygame.display.get_driver() == "x11"


def _text_from_sdl() -> str:
    with contextlib.suppress(pygame.error, UnicodeError):
        return pygame.scrap.get_text()
    return ""


def _image_or_path() -> bytes:
    from PIL import ImageGrab  # Pillow is slow to import

    data = io.BytesIO()
    with contextlib.suppress(OSError, NotImplementedError):  # under Wayland, Pillow needs wl-paste
        copied = ImageGrab.grabclipboard()
        if isinstance(copied, list):
            return "".join(copied[:1]).encode(errors="surrogatepass")
        if copied:
            copied.save(data, "PNG")
    return data.getvalue()
