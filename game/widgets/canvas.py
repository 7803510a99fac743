"""Immediate-mode drawing and hit testing: a panel is a function that draws itself and reacts, every frame.

Positions are in units, which are pixels in a 1280 x 720 window. The canvas is never under 800 x 600 units.
"""

import contextlib
import math
from collections.abc import Iterator
from typing import NamedTuple

import pygame
from pygame import FRect

from game.view.text import Weight, render_text, shortened, text_width, word_wrapped
from game.view.theme import Colour, Theme
from game.widgets.inputs import Inputs
from game.widgets.keys import shown
from game.widgets.shapes import icon_image, rounded_box

MARGIN = 16  # between panels and the window's edge
_BELOW_MENUS = 70
Point = tuple[float, float]


class Tip(NamedTuple):
    words: str
    keys: str
    about: FRect


class Canvas:
    def __init__(self, surface: pygame.Surface, theme: Theme) -> None:
        self.inputs = Inputs()
        self.now = 0.0
        self.focus: object = None  # the text field that takes typing
        self._panels: list[FRect] = []  # so far in this frame, from the bottom up
        self.shown: list[FRect] = []  # in the last whole frame
        self._grabbed: FRect | None = None
        self.begin(surface, theme)

    def begin(self, surface: pygame.Surface, theme: Theme, density: float = 1.0) -> None:
        width, height = surface.size
        self.surface, self.theme = surface, theme
        self.scale = min(max(density, min(width / 1600, height / 900)), width / 800, height / 600)
        self.area = FRect(0, 0, width / self.scale, height / self.scale)
        self.opacity = 1.0
        self.tip: Tip | None = None
        self.animating = False  # set it to be drawn again though nothing else changes
        self._clip = self.area
        self.side_top: float = _BELOW_MENUS  # where the next panel down the right side goes
        self._top = self._panel_under_pointer()
        self._panels = []
        if self.inputs.pressed or not (self.inputs.down or self.inputs.released):
            self._grabbed = None

    def end(self) -> None:
        self.shown = self._panels

    # The pointer

    @property
    def pointer(self) -> Point:
        return self.inputs.pixel[0] / self.scale, self.inputs.pixel[1] / self.scale

    @property
    def over_panel(self) -> bool:
        return self._panel_under_pointer() > 0

    def cover(self, rect: FRect) -> None:
        """Keep the pointer from whatever was drawn here before, the world included."""
        self._panels.append(rect)

    def at_side(self, width: float, height: float) -> FRect:
        """Take a place down the right side, below those already taken in this frame."""
        rect = FRect(self.area.right - MARGIN - width, self.side_top, width, height)
        self.side_top = rect.bottom + 8
        return rect

    def is_free(self, rect: FRect) -> bool:
        """Whether no panel has been drawn here so far in this frame."""
        return rect.collidelist(self._panels) < 0

    def hovered(self, rect: FRect) -> bool:
        free = self.inputs.pressed or not self.inputs.down or self._grabbed == rect
        return free and self.inputs.inside and rect.clip(self._clip).collidepoint(self.pointer) and self._reached_top()

    def held(self, rect: FRect) -> bool:
        """Whether a drag that began here goes on, or ends in this frame."""
        if self.inputs.pressed and self.hovered(rect):
            self._grabbed = rect.copy()
        return self._grabbed == rect

    def clicked(self, rect: FRect) -> bool:
        return self.held(rect) and self.inputs.released and self.hovered(rect)

    def _reached_top(self) -> bool:
        """Whether drawing has got to the panel under the pointer, which is sooner if one beneath has just gone."""
        if len(self._panels) >= self._top:
            return True
        top = self.shown[self._top - 1]
        return self._panels.count(top) == self.shown.count(top)

    def tooltip(self, rect: FRect, words: str, keys: str = "") -> None:
        if self.hovered(rect) and not self.inputs.down:
            self.tip = Tip(words, shown(keys), rect)

    def _panel_under_pointer(self) -> int:
        return max((n for n, rect in enumerate(self.shown, 1) if rect.collidepoint(self.pointer)), default=0)

    # Drawing

    def pixels(self, rect: FRect) -> pygame.Rect:
        return pygame.Rect(self._pixel(rect.topleft), self._pixel(rect.size))

    def blit(self, image: pygame.Surface, at: Point, anchor: str = "topleft") -> FRect:
        """Draw an image of real pixels. `anchor` names the point of it that goes `at`, as pygame's Rect does."""
        place = image.get_rect(**{anchor: self._pixel(at)})
        if self.opacity >= 1:
            self.surface.blit(image, place)
        elif self.opacity > 0:
            image.set_alpha(round(255 * self.opacity))
            self.surface.blit(image, place)
            image.set_alpha(255)
        return FRect([length / self.scale for length in place])

    def box(
        self, rect: FRect, fill: Colour | None, radius: float = 8, border: Colour | None = None, alpha: int = 255
    ) -> None:
        size = self.pixels(rect).size
        if min(size) > 0:
            line = max(1, round(self.scale))
            self.blit(rounded_box(size, round(radius * self.scale), fill, alpha, border, line), rect.topleft)

    def panel(self, rect: FRect, alpha: int = 232) -> None:
        self.cover(rect)
        self.box(rect, self.theme.panel, 12, self.theme.border, alpha)

    def icon(self, name: str, centre: Point, size: float, colour: Colour, filled: bool = False) -> None:
        self.blit(icon_image(name, self._whole(size), colour, filled), centre, "center")

    def text(
        self,
        words: str,
        at: Point,
        size: float = 15,
        colour: Colour | None = None,
        weight: Weight = "regular",
        anchor: str = "midleft",
        width: float = 4000,
    ) -> FRect:
        """One line, cut short with an ellipsis at `width`. Returns where it went."""
        words = shortened(words, width * self.scale, self._whole(size), weight)
        if not (words.isascii() or self.text_width(words, size, weight)):
            words = ""  # SDL refuses to draw a line that has only marks of no width
        return self.blit(render_text(words, self._whole(size), colour or self.theme.text, weight), at, anchor)

    def text_width(self, words: str, size: float = 15, weight: Weight = "regular") -> float:
        return text_width(words, self._whole(size), weight) / self.scale

    def lines(self, words: str, width: float, size: float = 15) -> list[str]:
        return word_wrapped(words, width * self.scale, self._whole(size))

    def paragraph(self, words: str, at: Point, width: float, size: float = 15, colour: Colour | None = None) -> None:
        """Wrapped text from its top left corner."""
        x, y = at
        for line in self.lines(words, width, size):
            self.text(line, (x, y), size, colour, anchor="topleft")
            y += size * 1.4

    @contextlib.contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        """Keep drawing, and the pointer, inside a rectangle."""
        outer = self._clip
        self._clip = rect.clip(self._clip)
        self.surface.set_clip(self.pixels(self._clip))
        try:
            yield
        finally:
            self._clip = outer
            self.surface.set_clip(None if outer is self.area else self.pixels(outer))

    @contextlib.contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        outer = self.opacity
        self.opacity = self.opacity * min(max(opacity, 0), 1)
        try:
            yield
        finally:
            self.opacity = outer

    def _pixel(self, point: Point) -> tuple[int, int]:
        return math.floor(point[0] * self.scale + 0.5), math.floor(point[1] * self.scale + 0.5)

    def _whole(self, size: float) -> int:
        return max(1, round(size * self.scale))
