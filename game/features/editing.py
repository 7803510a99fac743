"""Undo and redo, and the edits that need no tool: a soup, a clear and a new world."""

import math

from engine.cells import EMPTY, Cells
from engine.errors import GlowlifeError
from engine.pattern import Pattern
from engine.rect import Rect
from game.library.sources import soup
from game.play.feature import EDITING, FILES, Action, Feature
from game.play.framing import View
from game.play.game import Game
from game.play.pace import DEFAULT_SPEED
from game.play.placing import OFF_THE_GRID
from game.view.camera import Camera

MAX_FILL = 2**24  # cells
_QUICK_FILL = 2**20
_LARGEST_SOUP = math.isqrt(MAX_FILL)
_DENSITY = 0.35


class Editing(Feature):
    def actions(self, game: Game) -> list[Action]:
        redo_keys = "Ctrl+Y", "Ctrl+Shift+Z"
        return [
            Action("undo", "Undo", ("Ctrl+Z",), Game.undo, EDITING, 10, "Edit", enabled=_can_undo, repeats=True),
            Action("redo", "Redo", redo_keys, Game.redo, EDITING, 11, "Edit", enabled=_can_redo, repeats=True),
            Action("soup", "Random soup", ("Q",), _soup, EDITING, 50, "Edit"),
            Action("clear", "Clear", ("Delete",), _clear, EDITING, 51, "Edit"),
            Action("new", "New", ("Ctrl+N",), _new, FILES, 30, "File"),
        ]


def _can_undo(game: Game) -> bool:
    return game.history.can_undo


def _can_redo(game: Game) -> bool:
    return game.history.can_redo


def _clear(game: Game) -> None:
    """The selection, or else everything."""
    if game.selection:
        game.edit(clears=game.selection)
    elif bounds := game.world.bounds:
        game.edit(clears=bounds)
        game.painter.reset()


def _new(game: Game) -> None:
    speed = min(game.pace.speed, DEFAULT_SPEED)  # at a breeder's pace a drawing would be over in a frame
    camera = Camera(game.camera.size, zoom=16 * game.ui.scale)
    game.open(Pattern(EMPTY, game.world.rule), View(camera, speed, playing=False))


def _soup(game: Game) -> None:
    area = game.world.rule.topology.clip(game.selection or _room_for_soup(game))
    if area is None:
        raise GlowlifeError(OFF_THE_GRID)
    if area.width * area.height > MAX_FILL:
        raise GlowlifeError(f"A random fill covers at most {MAX_FILL:,} cells: zoom in, or select less")

    def make(_: object = None) -> Cells:
        return soup(area.width, area.height, _DENSITY).moved(area.x, area.y)

    if area.width * area.height > _QUICK_FILL:
        game.start_job("Filling", make, lambda cells: game.edit(cells, clears=area))
    else:
        game.edit(make(), clears=area)


def _room_for_soup(game: Game) -> Rect:
    """All of a torus or box that is in view, or else the middle of the view, with room to spread."""
    view, grid = game.camera.visible, game.world.rule.topology
    if grid.width and grid.height and grid.clip(view) == grid.clip(view.grown(1)):
        return view
    across, down = view.width // 5, view.height // 5
    if view.width < 64 * _LARGEST_SOUP:  # further out than that, it would be a speck
        across = max(across, (view.width - _LARGEST_SOUP + 1) // 2)
        down = max(down, (view.height - _LARGEST_SOUP + 1) // 2)
    return Rect.between(view.x + across, view.y + down, view.right - across, view.bottom - down)
