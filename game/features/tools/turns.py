"""The buttons that turn and flip a selection or a stamp, each by a symmetry of the rule's lattice."""

from engine.cells import Cells
from engine.rect import Rect
from engine.rules import Rule
from engine.symmetries import about_origin, is_hexagonal

BUTTONS = {"turn": "rotate-cw", "flip-x": "flip-horizontal-2", "flip-y": "flip-vertical-2"}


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
