"""Putting cells into the world, for the tools and the actions that do."""

from engine.cells import EMPTY, Cells
from engine.edits import Mode
from engine.rules import Rule
from game.play.game import Game

MAX_REWORKED = 2**20  # live cells to mirror, turn or step in hand, which is about a tenth of a second's work
OFF_THE_GRID = "That is outside the edge of this world"


def on_grid(game: Game, cells: Cells) -> Cells:
    area = cells.bounds and game.world.rule.topology.clip(cells.bounds)
    return cells.clipped(area) if area else EMPTY


def across_seam(game: Game, cells: Cells) -> Cells:
    """A pattern that hangs over a torus's seam comes in at the other side, so it stays whole."""
    grid, box = game.world.rule.topology, cells.bounds
    if not (grid.wraps and box and grid.clip(box) not in (None, box)):
        return cells
    across = (-grid.width, 0, grid.width) if box.width <= grid.width else (0,)
    down = (-grid.height, 0, grid.height) if box.height <= grid.height else (0,)
    return Cells.union(on_grid(game, cells.moved(dx, dy)) for dx in across for dy in down)


def put(game: Game, cells: Cells, mode: Mode = "add", rule: Rule | None = None) -> None:
    """Those that lie on the grid, as one step of undo."""
    if inside := on_grid(game, cells):
        game.edit(inside, mode, rule=rule)
    elif cells:
        game.toast(OFF_THE_GRID)
