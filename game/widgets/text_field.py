"""One line of editable text."""

import bisect

import pygame
from pygame import FRect

from game.view.theme import mix
from game.widgets import clipboard
from game.widgets.canvas import Canvas
from game.widgets.keys import chord_of

_LONGEST = 1000


class TextField:
    """Keep one between frames, on a card. The first field drawn has the keyboard until another is clicked."""

    def __init__(self, text: str = "", placeholder: str = "") -> None:
        self.placeholder = placeholder
        self.entered = False  # whether Enter was pressed in this frame
        self.set(text)

    def set(self, text: str) -> None:
        """Replace the text and select it, so that typing starts afresh."""
        self.text = text
        self._anchor = 0
        self._caret = len(text)

    def draw(self, ui: Canvas, rect: FRect, wrong: bool = False) -> bool:
        """Returns whether the text changed. `wrong` outlines it in red."""
        before = self.text
        inner = rect.inflate(-20, -4)
        if ui.focus is None:
            ui.focus = self
        if ui.held(rect):
            self._point(ui, inner)
        self.entered = ui.focus is self and "Enter" in ui.inputs.keys
        for event in ui.inputs.typing if ui.focus is self else ():
            self._take(event)
        self._draw_box(ui, rect, wrong)
        self._draw_line(ui, inner)
        if not self.text:
            ui.text(self.placeholder, inner.midleft, 15, ui.theme.muted, width=inner.width)
        return self.text != before

    def _left(self, ui: Canvas, room: FRect) -> float:
        """Where the text begins, so that the caret is in sight."""
        return room.x - max(ui.text_width(self.text[: self._caret]) - room.width + 2, 0)

    def _point(self, ui: Canvas, room: FRect) -> None:
        """Take the keyboard, and bring the caret to the pointer."""
        ui.focus = self
        reach = ui.pointer[0] - self._left(ui, room)

        def middle_of(letter: int) -> float:
            return (ui.text_width(self.text[:letter]) + ui.text_width(self.text[: letter + 1])) / 2

        self._caret = bisect.bisect(range(len(self.text)), reach, key=middle_of)
        self._anchor = self._caret if ui.inputs.pressed else self._anchor

    def _draw_box(self, ui: Canvas, rect: FRect, wrong: bool) -> None:
        theme = ui.theme
        border = theme.death if wrong else theme.accent if ui.focus is self else theme.border
        ui.box(rect, mix(theme.panel, theme.background, 0.7), 8, border)

    def _draw_line(self, ui: Canvas, room: FRect) -> None:
        if ui.focus is not self:
            ui.text(self.text, room.midleft, width=room.width)
            return
        theme = ui.theme
        left = self._left(ui, room)
        start, end = sorted(ui.text_width(self.text[:n]) for n in (self._anchor, self._caret))
        colour = theme.text if start == end else mix(theme.panel, theme.accent, 0.35)
        with ui.clipped(room):
            ui.box(FRect(left + start, room.centery - 10, max(end - start, 1.5), 20).clip(room), colour, 0)
            ui.text(self.text, (left, room.centery))

    def _take(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._insert(event.text)
            return
        chord = chord_of(event)
        start, end = sorted((self._anchor, self._caret))
        moves = {"Left": self._caret - 1, "Right": self._caret + 1, "Home": 0, "End": len(self.text)}
        reaches = {"Backspace": max(start - 1, 0), "Delete": end + 1, "Ctrl+Backspace": 0}
        if chord in moves:
            self._caret = min(max(moves[chord], 0), len(self.text))
            self._anchor = self._anchor if event.mod & pygame.KMOD_SHIFT else self._caret
        elif chord in reaches:
            self._anchor = reaches[chord] if start == end else self._anchor
            self._insert("")
        elif chord == "Ctrl+A":
            self.set(self.text)
        elif chord in ("Ctrl+C", "Ctrl+X") and start < end:
            clipboard.put_text(self.text[start:end])
            if chord == "Ctrl+X":
                self._insert("")
        elif chord == "Ctrl+V":
            self._insert(" ".join(clipboard.get_text()[:_LONGEST].split()))

    def _insert(self, text: str) -> None:
        start, end = sorted((self._anchor, self._caret))
        text = "".join(filter(str.isprintable, text))
        text = text[: max(_LONGEST - len(self.text) + end - start, 0)]
        self.text = self.text[:start] + text + self.text[end:]
        self._anchor = self._caret = start + len(text)
