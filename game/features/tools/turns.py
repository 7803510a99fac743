"""Turns and flips that are symmetries of a rule's lattice, so that a turned pattern runs as it did, turned.

A hexagonal rule leaves out the north-east and south-west neighbours: each row lies half a cell left of the one above.
"""

from engine.cells import Cells
from engine.rect import Rect
from engine.rules import Rule

BUTTONS = {"turn": "rotate-cw", "flip-x": "flip-horizontal-2", "flip-y": "flip-vertical-2"}


def is_hexagonal(rule: Rule) -> bool:
    return rule.neighbourhood == "H"


def about_origin(cells: Cells, how: str, rule: Rule) -> Cells:
    """After one of BUTTONS about cell (0, 0). A turn is clockwise: 90 degrees, or 60 among hexagons."""
    box = cells.bounds
    if box is None:
        return cells
    if is_hexagonal(rule):
        move = {
            "turn": lambda x, y: (x - y, x),
            "flip-x": lambda x, y: (y - x, y),
            "flip-y": lambda x, y: (x - y, -y),
        }[how]
        xs, ys, states = cells.points()
        return Cells.from_points(*move(xs, ys), states).moved(*move(cells.x, cells.y))
    if how == "flip-x":
        return cells.flipped_x().at(1 - box.right, box.y)
    if how == "flip-y":
        return cells.flipped_y().at(box.x, 1 - box.bottom)
    return cells.turned().at(1 - box.bottom, box.x)


def orientations(cells: Cells, rule: Rule) -> list[Cells]:
    """Every turn and its mirror image about cell (0, 0): eight, or twelve among hexagons."""
    turns = [cells]
    for _ in range(5 if is_hexagonal(rule) else 3):
        turns.append(about_origin(turns[-1], "turn", rule))
    return [each for turn in turns for each in (turn, about_origin(turn, "flip-x", rule))]


def reoriented(cells: Cells, area: Rect, how: str, rule: Rule) -> tuple[Cells, Rect]:
    """An area and the cells in it, after one of BUTTONS about its middle. A full circle brings the cells back."""
    changed = about_origin(cells.moved(-area.x, -area.y), how, rule)
    if is_hexagonal(rule):  # a rectangle does not turn into one, so the area closes in on the cells
        box = cells.bounds or area
        changed = changed.centred(box.x + box.width // 2, box.y + box.height // 2)
        return changed, changed.bounds or area
    if how == "flip-x":
        return changed.moved(area.right - 1, area.y), area
    if how == "flip-y":
        return changed.moved(area.x, area.bottom - 1), area
    shift = abs(area.width - area.height) // 2 * (1 if area.width > area.height else -1)
    turned = Rect(area.x + shift, area.y - shift, area.height, area.width)
    return changed.moved(turned.right - 1, turned.y), turned
