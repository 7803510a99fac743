"""A scrolling grid of pictures with titles. Only the rows in sight cost anything."""

from collections.abc import Iterator

from pygame import FRect

from game.view.theme import mix
from game.widgets.canvas import Canvas
from game.widgets.controls import Scroll

RADIUS = 9  # of a picture's corners
_GAP, _BAR, _WORDS, _RING = 12, 16, 42, 3


class TileGrid:
    def __init__(self, least_width: float, shape: float = 0.72) -> None:
        """`shape` is a picture's height as a share of its width."""
        self.columns = 1
        self.rows_in_sight = 1
        self.scroll = Scroll()
        self._least_width, self._shape = least_width, shape
        self._wanted: int | None = None

    @property
    def scrolling(self) -> bool:
        return self.scroll.offset != self.scroll.target

    def reveal(self, index: int) -> None:
        self._wanted = index

    def tiles(self, ui: Canvas, rect: FRect, count: int) -> Iterator[tuple[int, FRect]]:
        """Each tile in sight, with the place for its picture. Its words go below that."""
        room = rect.width - _BAR - _RING + _GAP
        self.columns = max(int(room // (self._least_width + _GAP)), 1)
        width = room / self.columns - _GAP
        height = round(width * self._shape)
        pitch = height + _WORDS + _GAP / 2
        self.rows_in_sight = max(int(rect.height // pitch), 1)
        if self._wanted is not None:
            top = self._wanted // self.columns * pitch
            self.scroll.reveal(top, top + pitch, rect.height)
            self._wanted = None
        with self.scroll.area(ui, rect, -(-count // self.columns) * pitch) as top:
            first, last = int((rect.y - top) // pitch), int((rect.bottom - top) // pitch)
            for index in range(first * self.columns, min((last + 1) * self.columns, count)):
                row, column = divmod(index, self.columns)
                yield index, FRect(rect.x + _RING + column * (width + _GAP), top + _RING + row * pitch, width, height)


def whole_tile(picture: FRect) -> FRect:
    return FRect(picture.x, picture.y, picture.width, picture.height + _WORDS)


def label_tile(ui: Canvas, picture: FRect, title: str, caption: str, chosen: bool) -> None:
    """The ring round a picture, and the two lines under it."""
    theme = ui.theme
    if chosen:
        for grown in (2, 4):
            ui.box(picture.inflate(grown, grown), None, RADIUS + grown / 2, theme.accent)
    else:
        lit = ui.hovered(whole_tile(picture))
        ui.box(picture, None, RADIUS, theme.muted if lit else mix(theme.panel, theme.border, 0.55))
    colour = theme.accent if chosen else theme.text
    width = picture.width - 4
    ui.text(title, (picture.x + 2, picture.bottom + 14), 14, colour, "semibold", width=width)
    ui.text(caption, (picture.x + 2, picture.bottom + 31), 12, theme.muted, width=width)
