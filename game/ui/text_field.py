"""One line of editable text."""

import contextlib

import pygame
from pygame import FRect

from game.ui.canvas import Canvas
from game.ui.inputs import chord_of
from game.view.theme import mix

_LONGEST = 1000


class TextField:
    """Keep one between frames, on a card. The first field drawn has the keyboard until another is clicked."""

    def __init__(self, text: str = "", placeholder: str = "") -> None:
        self.placeholder = placeholder
        self.entered = False  # whether Enter was pressed in this frame
        self.set(text)

    def set(self, text: str) -> None:
        """Replace the text and select it, so that typing starts afresh."""
        self.text, self._anchor, self._caret = text, 0, len(text)

    def draw(self, ui: Canvas, rect: FRect, wrong: bool = False) -> bool:
        """Returns whether the text changed. `wrong` outlines it in red."""
        before, theme, inner = self.text, ui.theme, rect.inflate(-20, -4)
        left = inner.x - max(ui.text_width(self.text[: self._caret]) - inner.width + 2, 0)
        if ui.focus is None:
            ui.focus = self
        if ui.held(rect):
            ui.focus, reach = self, ui.pointer[0] - left
            self._caret = min(range(len(self.text) + 1), key=lambda n: abs(ui.text_width(self.text[:n]) - reach))
            self._anchor = self._caret if ui.inputs.pressed else self._anchor
        focused = ui.focus is self
        self.entered = focused and "Enter" in ui.inputs.keys
        for event in ui.inputs.typing if focused else ():
            self._take(event)
        border = theme.death if wrong else theme.accent if focused else theme.border
        ui.box(rect, mix(theme.panel, theme.background, 0.7), 8, border)
        with ui.clipped(inner):
            if focused:
                start, end = sorted(ui.text_width(self.text[:n]) for n in (self._anchor, self._caret))
                colour = theme.text if start == end else mix(theme.panel, theme.accent, 0.35)
                ui.box(FRect(left + start, rect.centery - 10, max(end - start, 1.5), 20), colour, 0)
            ui.text(self.text or self.placeholder, (left, rect.centery), 15, None if self.text else theme.muted)
        return self.text != before

    def _take(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._insert(event.text)
            return
        chord, (start, end) = chord_of(event), sorted((self._anchor, self._caret))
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
            with contextlib.suppress(pygame.error, ValueError):  # a file name may hold undecodable bytes
                pygame.scrap.put_text(self.text[start:end])
                if chord == "Ctrl+X":
                    self._insert("")
        elif chord == "Ctrl+V":
            with contextlib.suppress(pygame.error, UnicodeError):
                self._insert(" ".join(pygame.scrap.get_text()[:_LONGEST].split()))

    def _insert(self, text: str) -> None:
        start, end = sorted((self._anchor, self._caret))
        text = "".join(filter(str.isprintable, text))
        text = text[: max(_LONGEST - len(self.text) + end - start, 0)]
        self.text = self.text[:start] + text + self.text[end:]
        self._anchor = self._caret = start + len(text)
