"""The card that asks which generation to go to."""

from pygame import FRect

from engine.errors import GlowlifeError
from engine.numbers import parse_count, readable
from game.features.common.cards import card_frame
from game.play.feature import EDITING, Action, Card, Feature
from game.play.game import Game
from game.play.viewpoint import CameraMode
from game.widgets.controls import button, toggle
from game.widgets.text_field import TextField

_OFFERS = {"A thousand on": "+1000", "A million": "1e6", "A trillion": "1e12", "A googol": "1e100"}


class GoTo(Feature):
    def actions(self, game: Game) -> list[Action]:
        return [Action("go-to", "Go to generation", ("J",), lambda g: g.show(GoToCard()), EDITING, 60, "Edit")]


class GoToCard(Card):
    def __init__(self) -> None:
        self._field = TextField(placeholder="5000, 1e12, 2**40, or +100 from now")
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
            game.seek(generation)
            if self._fitting:
                game.viewpoint.fit_while_seeking()
            else:
                game.viewpoint.set_mode(CameraMode.FREE)

    def _read(self, game: Game) -> tuple[int | None, str]:
        """The generation typed, if it is one, and a line about it."""
        text = self._field.text.strip()
        now = game.world.generation
        start = game.history.timeline.start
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
