"""The words that appear beside a control when the pointer rests on it."""

from pygame import FRect

from game.widgets.canvas import Canvas
from game.widgets.controls import keycap

_DELAY = 0.35


class Tooltips:
    def __init__(self) -> None:
        self._since = self._last_seen = -1.0

    def draw(self, ui: Canvas) -> None:
        if ui.tip is None:
            return
        if ui.now - self._last_seen > _DELAY:  # moving from one control to the next needs no second wait
            self._since = ui.now
        self._last_seen = ui.now
        words, keys, about = ui.tip
        room = ui.area.inflate(-8, -8)
        extra = 24 + (max(ui.text_width(keys, 12, "semibold") + 12, 20) + 4 if keys else 0)
        rect = FRect(0, 0, min(ui.text_width(words, 14) + extra, room.width), 30)
        if about.right < 80:
            rect.midleft = about.right + 14, about.centery
        elif about.top < 80:
            rect.midtop = about.centerx, about.bottom + 14
        else:
            rect.midbottom = about.centerx, about.top - 14
        rect.clamp_ip(room)
        with ui.faded((ui.now - self._since - _DELAY) / 0.1):
            ui.box(rect, ui.theme.panel, 8, ui.theme.border)
            ui.text(words, (rect.x + 12, rect.centery), 14, width=rect.width - extra + 1)
            if keys:
                keycap(ui, keys, (rect.right - 6, rect.centery))
