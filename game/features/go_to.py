"""The card that asks which generation to go to."""

from pygame import FRect

from engine.errors import GlowlifeError
from engine.numbers import parse_count, readable
from game.features.common.cards import card_frame
from game.features.guide.ride import Ride
from game.play.game import Card, Game
from game.widgets.controls import button, toggle
from game.widgets.text_field import TextField

_OFFERS = {"A thousand on": "+1000", "A million": "1e6", "A trillion": "1e12", "A googol": "1e100"}


class GoToCard(Card):
    def __init__(self) -> None:
        self._field = TextField(placeholder="5000, 1e12, 2^40, or +100 from now")
        self._fitting = True

    def draw(self, game: Game) -> None:
        ui = game.ui
        inside = card_frame(game, self, "Go to generation", 500, 268)
        generation, words = self._read(game)
        wrong = generation is None and bool(self._field.text.strip())
        self._field.draw(ui, FRect(inside.topleft, (inside.width, 38)), wrong)
        generation, words = self._read(game)  # with what was typed in this frame
        colour = ui.theme.death if wrong else ui.theme.muted
        ui.text(words, (inside.x + 2, inside.y + 56), 14, colour, width=inside.width)
        width = (inside.width + 8) / len(_OFFERS)
        for place, (label, text) in enumerate(_OFFERS.items()):
            if button(ui, FRect(inside.x + place * width, inside.y + 82, width - 8, 34), label):
                self._field.set(text)
        foot = FRect(inside.x, inside.bottom - 36, 260, 36)
        self._fitting = toggle(ui, foot, "Keep the pattern in view", self._fitting)
        go = FRect(inside.right - 120, foot.y, 120, 36)
        clicked = button(ui, go, "Go", fill=ui.theme.accent, enabled=generation is not None)
        if generation is not None and (clicked or self._field.entered):
            game.dismiss(self)
            game.pace.playing = False
            game.history.seek(generation)
            if self._fitting:
                game.part(Ride).escape(game)  # its object may not last the journey
                game.viewpoint.fit_until(lambda: game.history.seeking is None)
            else:
                game.viewpoint.stop()

    def _read(self, game: Game) -> tuple[int | None, str]:
        """The generation typed, if it is one, and a line about it."""
        text, now, start = self._field.text.strip(), game.world.generation, game.history.timeline.start
        if text in ("", "+", "-"):
            return None, f"Now at generation {readable(now, 24)}"
        sign = {"+": 1, "-": -1}.get(text[0])
        try:
            generation = now + sign * parse_count(text[1:]) if sign else parse_count(text)
        except GlowlifeError as error:
            return None, str(error)
        if generation < start:
            return None, f"This world starts at generation {readable(start, 24)}"
        return generation, f"Generation {readable(generation, 24)}"
