"""The selection: a rectangle to move, turn, flip, delete, fill, copy, save, identify or film."""

import pygame

from engine.cells import EMPTY, Cells
from engine.errors import GlowlifeError
from engine.formats import to_rle
from engine.pattern import Pattern
from engine.rect import Rect
from game.play.game import Game, Tool
from game.play.tools import turns
from game.play.tools.placing import on_grid
from game.play.tools.strokes import Cell
from game.ui.dock import OptionsBar
from game.ui.numbers import readable

MAX_HELD = 2**24  # live cells to move or to copy as text
_EDITS = {"soup": "dices", "clear": "trash-2", "cut": "scissors", "copy": "copy"}
_EXPORTS = {"save-selection": "save", "identify-selection": "scan-search", "film-selection": "film"}


class Select(Tool):
    name, icon = "select", "square-dashed"

    def __init__(self) -> None:
        self.area: Rect | None = None
        self._anchor: Cell = 0, 0
        self._lifted: Cells | None = None  # while they are being moved

    def press(self, game: Game) -> None:
        self._anchor, area = game.cell, self.area
        if area and area.contains(*game.cell):
            game.dragging = False  # unless they can be lifted
            self._lifted = _cells_in(game, area)
            game.dragging, game.pace.playing = True, False
        else:
            self.area = None

    def drag(self, game: Game) -> None:
        if self._lifted is None and (self.area or game.cell != self._anchor):
            self.area = Rect.around(Rect(*corner, 1, 1) for corner in (self._anchor, game.cell))

    def release(self, game: Game) -> None:
        lifted, self._lifted, offset = self._lifted, None, self._offset(game)
        if lifted is not None and self.area and offset != (0, 0):
            self._replace(game, lifted.moved(*offset), self.area.moved(*offset))

    def cancel(self, game: Game) -> bool:
        had, game.dragging = self.area is not None, False
        if self._lifted is None:
            self.area = None
        self._lifted = None
        return had

    def reorient(self, game: Game, how: str) -> None:
        if self.area and not game.dragging:
            self._replace(game, *turns.reoriented(_cells_in(game, self.area), self.area, how))

    def draw_world(self, game: Game) -> None:
        if self.area is None:
            return
        surface, camera, theme = game.ui.surface, game.camera, game.theme
        offset = (0, 0) if self._lifted is None else self._offset(game)
        if self._lifted and offset != (0, 0):
            game.painter.paint_ghost(surface, self._lifted, camera, theme.background, 0.75)
            game.painter.paint_ghost(surface, self._lifted.moved(*offset), camera, theme.accent, 0.9)
        area = self.area.moved(*offset)
        limits = pygame.FRect(surface.get_rect()).inflate(64, 64)
        (left, top), (right, bottom) = (
            (min(max(x, limits.left), limits.right), min(max(y, limits.top), limits.bottom))
            for x, y in (camera.screen_of(area.x, area.y), camera.screen_of(area.right, area.bottom))
        )
        outline = pygame.Rect(left, top, right - left, bottom - top).inflate(4, 4)
        line = round(2 * game.ui.scale)
        pygame.draw.rect(surface, theme.accent, outline, line, 2 * line)
        for corner in (outline.topleft, outline.topright, outline.bottomleft, outline.bottomright):
            pygame.draw.aacircle(surface, theme.text, corner, 2 * line)

    def draw_options(self, game: Game) -> None:
        if self.area is None:
            bar = OptionsBar(game, 210 + OptionsBar.BUTTON)
            bar.words("Drag a rectangle, or select all", 210)
            bar.actions({"select-all": "maximize"})
            return
        exports = {name: icon for name, icon in _EXPORTS.items() if name in game.actions}
        size = f"{readable(self.area.width, 6)} by {readable(self.area.height, 6)}"
        groups, room = (turns.BUTTONS, _EDITS, exports), max(game.ui.text_width(size, 14) + 20, 100)
        bar = OptionsBar(game, room + sum(OptionsBar.GAP + OptionsBar.BUTTON * len(group) for group in groups))
        bar.words(size, room)
        for group in groups:
            bar.gap()
            bar.actions(group)

    def _offset(self, game: Game) -> Cell:
        return game.cell[0] - self._anchor[0], game.cell[1] - self._anchor[1]

    def _replace(self, game: Game, cells: Cells, area: Rect) -> None:
        if on_grid(game, cells).population < cells.population:
            raise GlowlifeError("That would put cells outside the edge of this world")
        if cells:
            game.edit(cells, clears=self.area)
        self.area = area


def selection(game: Game) -> Rect | None:
    """It counts only while it is shown."""
    return game.tool.area if isinstance(game.tool, Select) else None


def select_all(game: Game) -> None:
    if game.world.bounds is None:
        raise GlowlifeError("There are no live cells to select")
    game.use(game.part(Select))
    game.part(Select).area = game.world.bounds


def selected_pattern(game: Game) -> Pattern:
    """What is selected, or with no selection the whole world."""
    world, area = game.world, selection(game)
    cells = world.contents(area)
    if not cells:
        raise GlowlifeError("There are no live cells in the selection" if area else "There are no live cells")
    return Pattern(cells, world.rule, world.generation)


def copy(game: Game, cut: bool = False) -> None:
    """As RLE on the system's clipboard."""
    area = selection(game) or game.world.bounds
    cells = _cells_in(game, area) if area else EMPTY
    if not cells:
        raise GlowlifeError("There are no live cells to copy")
    pattern = Pattern(cells, game.world.rule, game.world.generation)

    def hand_over(text: str) -> None:
        try:
            pygame.scrap.put_text(text)
        except pygame.error as error:
            raise GlowlifeError(f"The clipboard would not take the cells: {error}") from error
        game.toast(f"{'Cut' if cut else 'Copied'} {cells.population:,} cell{'s' * (cells.population > 1)} as RLE")

    if cells.population > turns.MAX_REWORKED:
        game.start_job("Copying", lambda _: to_rle(pattern), hand_over)
    else:
        hand_over(to_rle(pattern))
    if cut:
        game.edit(clears=area)


def _cells_in(game: Game, area: Rect) -> Cells:
    cells = game.world.extract(area)
    if cells.population > MAX_HELD:
        raise GlowlifeError(f"At most {MAX_HELD:,} live cells can be moved or copied: select fewer, or save them")
    return cells
