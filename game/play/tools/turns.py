"""Turning and flipping what is in hand."""

from engine.cells import Cells
from engine.rect import Rect

BUTTONS = {"turn": "rotate-cw", "flip-x": "flip-horizontal-2", "flip-y": "flip-vertical-2"}


def reoriented(cells: Cells, area: Rect, how: str) -> tuple[Cells, Rect]:
    """An area and the cells in it, after one of BUTTONS about its middle. Four turns bring both back exactly."""
    box = cells.bounds or area
    if how == "flip-x":
        return cells.flipped_x().at(area.x + area.right - box.right, box.y), area
    if how == "flip-y":
        return cells.flipped_y().at(box.x, area.y + area.bottom - box.bottom), area
    shift = abs(area.width - area.height) // 2 * (1 if area.width > area.height else -1)
    turned = Rect(area.x + shift, area.y - shift, area.height, area.width)
    return cells.turned().at(turned.x + area.bottom - box.bottom, turned.y + box.x - area.x), turned
