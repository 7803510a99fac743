"""The selection: a rectangle to move, turn, flip, delete, fill, copy, save, identify or film."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import pygame

from engine.cells import EMPTY, Cells
from engine.errors import GlowlifeError
from engine.formats import to_rle
from engine.numbers import counted, readable
from engine.pattern import Pattern
from engine.rect import Rect
from game.features.tools import turns
from game.features.tools.options_bar import OptionsBar
from game.features.tools.strokes import Position
from game.play.feature import EDITING, Action, Tool
from game.play.game import Game
from game.play.placing import on_grid
from game.widgets import clipboard

T = TypeVar("T")
MAX_HELD = 2**24  # live cells to move, turn or copy as text
_LIGHT = 2**18  # live cells, which take a frame or so
_EDITS = {"soup": "dices", "clear": "trash-2", "cut": "scissors", "copy": "copy"}
_EXPORTS = {"save-selection": "save", "identify-selection": "scan-search", "film-selection": "film"}


class Select(Tool):
    name, icon = "select", "square-dashed"
    selects = True

    def __init__(self) -> None:
        self._anchor: Position = 0, 0
        self._moving = False
        self._ghost = EMPTY  # of what is being moved, when that is quick to get

    def actions(self) -> list[Action]:
        cut = partial(_copy, cut=True)
        return [
            Action("select-all", "Select all", ("Ctrl+A",), _select_all, EDITING, 20, "Edit"),
            Action("cut", "Cut", ("Ctrl+X",), cut, EDITING, 21, "Edit", enabled=lambda g: bool(g.selection)),
            Action("copy", "Copy", ("Ctrl+C",), _copy, EDITING, 22, "Edit"),
        ]

    def press(self, game: Game) -> None:
        self._anchor, area = game.cell, game.selected_area
        if area and area.contains(*game.cell):
            self._moving = True
            game.pace.pause()
            self._ghost = game.world.extract(area) if _is_light(game, area) else EMPTY
        else:
            game.selected_area = None

    def drag(self, game: Game) -> None:
        if not self._moving and (game.selected_area or game.cell != self._anchor):
            game.selected_area = Rect.around(Rect(*corner, 1, 1) for corner in (self._anchor, game.cell))

    def release(self, game: Game) -> None:
        offset = self._offset(game)
        self._moving = False
        if offset != (0, 0):
            self._rework(game, lambda cells, area: (cells.moved(*offset), area.moved(*offset)))

    def cancel(self, game: Game) -> bool:
        had = game.selected_area is not None
        game.dragging = False
        game.selected_area = game.selected_area if self._moving else None
        self._moving = False
        return had

    def reorient(self, game: Game, how: str) -> None:
        rule = game.world.rule
        if not game.dragging:
            self._rework(game, lambda cells, area: turns.reoriented(cells, area, how, rule))

    def draw_world(self, game: Game) -> None:
        area = game.selected_area
        if area is None:
            return
        surface, camera, theme = game.ui.surface, game.camera, game.theme
        offset = self._offset(game)
        if offset != (0, 0):
            game.painter.paint_ghost(surface, self._ghost, camera, theme.background, 0.75)
            game.painter.paint_ghost(surface, self._ghost.moved(*offset), camera, theme.accent, 0.9)
        area = area.moved(*offset)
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
        area = game.selected_area
        if area is None:
            bar = OptionsBar(game, 210 + OptionsBar.BUTTON)
            bar.words("Drag a rectangle, or select all", 210)
            bar.actions({"select-all": "maximize"})
            return
        size = f"{readable(area.width, 6)} by {readable(area.height, 6)}"
        groups = turns.BUTTONS, _EDITS, _EXPORTS
        room = max(game.ui.text_width(size, 14) + 20, 100)
        bar = OptionsBar(game, room + sum(OptionsBar.GAP + OptionsBar.BUTTON * len(group) for group in groups))
        bar.words(size, room)
        for group in groups:
            bar.gap()
            bar.actions(group)

    def _offset(self, game: Game) -> Position:
        return (game.cell[0] - self._anchor[0], game.cell[1] - self._anchor[1]) if self._moving else (0, 0)

    def _rework(self, game: Game, change: Callable[[Cells, Rect], tuple[Cells, Rect]]) -> None:
        """Put changed cells, in their changed area, in place of the selected ones."""
        area = game.selected_area
        moment = game.history.timeline, game.world.generation
        if area is None:
            return

        def replace(changed: tuple[Cells, Rect]) -> None:
            cells = changed[0]
            if moment != (game.history.timeline, game.world.generation):
                raise GlowlifeError("The world changed in the meantime, so the selection was left as it is")
            if on_grid(game, cells).population < cells.population:
                raise GlowlifeError("That would put cells outside the edge of this world")
            if cells:
                game.move(area, cells)
            game.selected_area = changed[1]

        if not _is_light(game, area):
            game.pace.pause()
        _with_cells(game, area, "Moving the selection", lambda cells: change(cells, area), replace)


def _select_all(game: Game) -> None:
    if game.world.bounds is None:
        raise GlowlifeError("There are no live cells to select")
    game.do(Select.name)
    game.selected_area = game.world.bounds


def _copy(game: Game, cut: bool = False) -> None:
    """As RLE on the system's clipboard. A cut takes the cells out only once they are there."""
    world, timeline = game.world, game.history.timeline
    area = game.selection or world.bounds or Rect(0, 0, 1, 1)
    rule = world.rule
    generation = world.generation

    def write(cells: Cells) -> tuple[str, int]:
        if not cells:
            raise GlowlifeError("There are no live cells to copy")
        return to_rle(Pattern(cells, rule, generation)), cells.population

    def hand_over(written: tuple[str, int]) -> None:
        text, population = written
        try:
            clipboard.put_text(text)
        except clipboard.ClipboardRefusal as refusal:
            _offer_a_file(game, str(refusal))
            return
        cutting = cut and (timeline, generation) == (game.history.timeline, game.world.generation)
        if cutting:
            game.edit(clears=area)
        game.toast(f"{'Cut' if cutting else 'Copied'} {counted(population, 'cell')} as RLE")

    if cut and not _is_light(game, area):
        game.pace.pause()
    _with_cells(game, area, "Copying", write, hand_over)


def _offer_a_file(game: Game, cause: str) -> None:
    game.toast(cause, "Save as a file", lambda: game.do("save-selection" if game.selection else "save"), error=True)


def _is_light(game: Game, area: Rect) -> bool:
    return min(game.world.population, area.width * area.height // 8) <= _LIGHT


def _with_cells(game: Game, area: Rect, label: str, work: Callable[[Cells], T], done: Callable[[T], None]) -> None:
    """Work on the cells in an area: at once if they must be few, and otherwise beside the loop."""
    if _is_light(game, area):
        done(work(game.world.extract(area)))
        return
    frozen = game.world.snapshot().frozen

    def heavy(_: object) -> Callable[[], None]:
        cells = frozen.thaw().to_cells(area)
        if cells.population > MAX_HELD:
            return partial(_offer_a_file, game, f"At most {MAX_HELD:,} live cells can be moved or copied")
        return partial(done, work(cells))

    game.start_job(label, heavy, lambda finish: finish())
