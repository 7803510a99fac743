"""The help sheet: what Life is, the mouse, and every key in the table of actions."""

from itertools import groupby

from pygame import FRect

from game.features.common.cards import card_frame
from game.play.feature import FILES, Action, Card, Feature
from game.play.game import Game
from game.widgets.controls import Scroll, button, keycap
from game.widgets.keys import shown

POINTER = {
    "Left drag": "Use the tool",
    "Shift+drag": "Paint a straight line",
    "Right drag": "Move the view",
    "Space+drag": "Move the view",
    "Sideways scroll": "Move the view",
    "Arrows, WASD": "Move the view",
    "Scroll": "Zoom",
    "Shift+scroll": "Brush size",
}
_LIFE = (
    "In Life, a cell with two or three live neighbours survives, and an empty one with exactly three is born. "
    "All the rest follows from that."
)
_ROW, _TIGHTEST_ROW, _COLUMN = 25, 20, 245


def _rows(game: Game) -> list[tuple[str, tuple[str, ...]]]:
    """Labels with their keys. A heading has none."""
    rows: list[tuple[str, tuple[str, ...]]] = [
        ("Mouse or trackpad", ()),
        *((label, (way,)) for way, label in POINTER.items()),
    ]
    for heading, group in groupby(game.actions.values(), lambda action: action.heading):
        rows += [(heading, ()), *((action.label, action.keys) for action in group if action.keys)]
    return rows


class Help(Feature):
    def actions(self, game: Game) -> list[Action]:
        return [Action("help", "Help", ("H", "F1", "?"), lambda g: g.show(HelpSheet()), FILES, 80, "Help")]


class HelpSheet(Card):
    def __init__(self) -> None:
        self._scroll = Scroll()

    def draw(self, game: Game) -> None:
        ui = game.ui
        rows = _rows(game)
        columns = min(int((ui.area.width - 60) // _COLUMN), 4)
        length = -(-len(rows) // columns)
        while any(not keys for _, keys in rows[length - 1 :: length]):  # a heading would end a column
            length += 1
        inside = card_frame(game, self, "How to play", 1100, length * _ROW + 134)
        ui.paragraph(_LIFE, inside.topleft, min(inside.width - 200, 560), 15, game.theme.muted)
        tour = FRect(inside.right - 176, inside.y + 2, 176, 36)
        if button(ui, tour, "One-minute tour", icon="footprints", fill=game.theme.accent):
            game.dismiss(self)
            game.do("tour")
        table = FRect(inside.x, inside.y + 56, inside.width + 14, inside.height - 56)
        pitch = (table.width + 6) / columns
        row = max(table.height // length, _TIGHTEST_ROW)
        with self._scroll.area(ui, table, length * row) as top:
            for index, (label, keys) in enumerate(rows):
                x, y = table.x + pitch * (index // length), top + row * (index % length + 0.5)
                if not keys:
                    ui.text(label.upper(), (x, y + 2), 12, game.theme.accent, "bold")
                    continue
                words = ui.text(label, (x, y), 14)
                right = x + pitch - 20
                widths = [max(ui.text_width(shown(key), 12, "semibold") + 12, 20) + 4 for key in keys]
                for key in reversed(keys if sum(widths) < right - words.right else keys[:1]):
                    right = keycap(ui, shown(key), (right, y)).left - 4
        if set(ui.inputs.keys) & set(game.actions["help"].keys):
            game.dismiss(self)
