"""Panning with the left button, for trackpads."""

from game.play.feature import Tool
from game.play.game import Game


class Hand(Tool):
    name, icon = "hand", "hand"
    _last = 0.0, 0.0

    def press(self, game: Game) -> None:
        self._last = game.ui.inputs.pixel

    def drag(self, game: Game) -> None:
        (last_x, last_y), (x, y) = self._last, game.ui.inputs.pixel
        if (x, y) != self._last:
            game.viewpoint.drag(x - last_x, y - last_y)
            self._last = x, y

    def release(self, game: Game) -> None:
        game.viewpoint.let_go()
