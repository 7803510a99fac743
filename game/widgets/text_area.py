"""Several lines of editable text."""

import pygame
from pygame import FRect

from game.widgets.canvas import Canvas
from game.widgets.controls import Scroll
from game.widgets.keys import chord_of
from game.widgets.text_field import TextField

_ROW = 21


class TextArea(TextField):
    """A field that edits one of its lines at a time. Enter starts another."""

    def __init__(self, lines: tuple[str, ...] = (), placeholder: str = "") -> None:
        super().__init__(placeholder=placeholder)
        self.set_lines(lines)

    @property
    def lines(self) -> tuple[str, ...]:
        lines = (*self._above, self.text, *self._below)
        return lines if any(lines) else ()

    def set_lines(self, lines: tuple[str, ...]) -> None:
        self._scroll = Scroll()
        self._edit(list(lines) or [""], 0, 0)

    def draw(self, ui: Canvas, rect: FRect, wrong: bool = False) -> bool:
        before = self.lines
        area = FRect(rect.x + 10, rect.y + 5, rect.width - 14, rect.height - 10)
        self._draw_box(ui, rect, wrong)
        if ui.focus is self and ui.inputs.typing:
            for event in ui.inputs.typing:
                self._take(event)
            self._scroll.reveal(_ROW * len(self._above), _ROW * (len(self._above) + 1), area.height)
        lines = [*self._above, self.text, *self._below]
        with self._scroll.area(ui, area, _ROW * len(lines)) as top:
            words = FRect(area.topleft, (area.width - 14, area.height))  # clear of the scroll bar
            held = ui.held(words)
            if held and ui.inputs.pressed:
                row = min(max(int((ui.pointer[1] - top) // _ROW), 0), len(lines) - 1)
                self._edit(lines, row, self._caret if row == len(self._above) else 0)
            first = int((area.y - top) // _ROW)
            for row, line in enumerate(lines[first : first + int(area.height // _ROW) + 2], first):
                place = FRect(words.x, top + _ROW * row, words.width, _ROW)
                if row == len(self._above) and held:
                    self._point(ui, place)
                if row == len(self._above) and ui.focus is self:
                    self._draw_line(ui, place)
                else:
                    ui.text(line, place.midleft, width=place.width)
            if not self.lines:
                ui.text(self.placeholder, (words.x, top + _ROW / 2), 15, ui.theme.muted)
        return self.lines != before

    def _take(self, event: pygame.Event) -> None:
        chord = chord_of(event) if event.type == pygame.KEYDOWN else ""
        lines = [*self._above, self.text, *self._below]
        row = len(self._above)
        caret = self._caret
        unselected = self._anchor == caret
        if chord == "Enter":
            lines[row : row + 1] = self.text[:caret], self.text[caret:]
            self._edit(lines, row + 1, 0)
        elif chord == "Up" and self._above:
            self._edit(lines, row - 1, caret)
        elif chord == "Down" and self._below:
            self._edit(lines, row + 1, caret)
        elif chord == "Backspace" and unselected and caret == 0 and self._above:
            self._join(lines, row - 1)
        elif chord == "Delete" and unselected and caret == len(self.text) and self._below:
            self._join(lines, row)
        else:
            super()._take(event)

    def _join(self, lines: list[str], row: int) -> None:
        seam = len(lines[row])
        lines[row] += lines.pop(row + 1)
        self._edit(lines, row, seam)

    def _edit(self, lines: list[str], row: int, caret: int) -> None:
        self._above = lines[:row]
        self.text = lines[row]
        self._below = lines[row + 1 :]
        self._anchor = self._caret = min(caret, len(self.text))
