"""The turns and flips of a rule's lattice. A pattern that is turned by one runs as it did, turned.

A hexagonal rule leaves out the north-east and south-west neighbours: each row lies half a cell left of the one above.
"""

from collections.abc import Callable
from typing import Any

from engine.cells import Cells
from engine.rules import Rule

# Where each takes the cell (x, y), or arrays of them. A turn is clockwise: 90 degrees, or 60 among hexagons.
Symmetries = dict[str, Callable[[Any, Any], tuple[Any, Any]]]
_SQUARE: Symmetries = {
    "turn": lambda x, y: (-y, x),
    "flip-x": lambda x, y: (-x, y),
    "flip-y": lambda x, y: (x, -y),
}
_HEXAGONAL: Symmetries = {
    "turn": lambda x, y: (x - y, x),
    "flip-x": lambda x, y: (y - x, y),
    "flip-y": lambda x, y: (x - y, -y),
}


def is_hexagonal(rule: Rule) -> bool:
    return rule.neighbourhood == "H"


def about_origin(cells: Cells, how: str, rule: Rule) -> Cells:
    """After a "turn", a "flip-x" or a "flip-y" about cell (0, 0)."""
    box = cells.bounds
    if box is None:
        return cells
    move = (_HEXAGONAL if is_hexagonal(rule) else _SQUARE)[how]
    if how != "turn" and not is_hexagonal(rule):  # whole strips of cells flip far faster than their points
        flipped = cells.flipped_x() if how == "flip-x" else cells.flipped_y()
        corners = move(box.x, box.y), move(box.right - 1, box.bottom - 1)
        return flipped.at(*map(min, *corners))
    xs, ys, states = cells.points()
    return Cells.from_points(*move(xs, ys), states).moved(*move(cells.x, cells.y))


def orientations(cells: Cells, rule: Rule) -> list[Cells]:
    """Every turn, each followed by its mirror image, about cell (0, 0): eight, or twelve among hexagons."""
    turns = [cells]
    for _ in range(5 if is_hexagonal(rule) else 3):
        turns.append(about_origin(turns[-1], "turn", rule))
    return [each for turn in turns for each in (turn, about_origin(turn, "flip-x", rule))]


def headings(displacement: tuple[int, int], rule: Rule) -> list[tuple[int, int]]:
    """What a ship's displacement becomes in each of its `orientations`."""
    return [(cell.x, cell.y) for cell in orientations(Cells.of([displacement]), rule)]
