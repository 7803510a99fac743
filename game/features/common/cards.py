"""The frame that every card shares, and the card that asks before something is done."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from game.play.feature import Card
from game.play.game import Game
from game.widgets.canvas import MARGIN
from game.widgets.controls import button, square

PADDING = 20
TITLE_HEIGHT = 58


def card_frame(game: Game, card: Card, title: str, width: float, height: float) -> FRect:
    """Draw a centred card, no larger than the window allows, and return the room inside it.

    Its cross closes it, and so does a click outside.
    """
    ui = game.ui
    room = ui.area.inflate(-2 * MARGIN, -2 * MARGIN)
    rect = FRect(0, 0, min(width, room.width), min(height, room.height)).move_to(center=room.center)
    outside = ui.inputs.pressed and ui.hovered(ui.area) and not rect.collidepoint(ui.pointer)
    ui.panel(rect, 255)
    ui.text(title, (rect.x + PADDING, rect.y + 30), 21, weight="bold", width=rect.width - 80)
    if button(ui, square((rect.right - 30, rect.y + 30), 32), icon="x", flat=True, tip="Close", keys="Esc") or outside:
        game.dismiss(card)
    top = rect.y + TITLE_HEIGHT
    return FRect(rect.x + PADDING, top, rect.width - 2 * PADDING, rect.bottom - PADDING - top)


@dataclass(eq=False)
class Confirm(Card):
    title: str
    words: str
    verb: str  # on the button that goes ahead
    run: Callable[[], object]

    def draw(self, game: Game) -> None:
        ui = game.ui
        inside = card_frame(game, self, self.title, 440, 130 + 21 * len(ui.lines(self.words, 400)))
        ui.paragraph(self.words, inside.topleft, inside.width)
        ahead = FRect(inside.right - 120, inside.bottom - 36, 120, 36)
        if button(ui, ahead.move(-130, 0), "Cancel"):
            game.dismiss(self)
        if button(ui, ahead, self.verb, fill=ui.theme.accent) or "Enter" in ui.inputs.keys:
            game.dismiss(self)
            self.run()
