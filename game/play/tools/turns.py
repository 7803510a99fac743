"""Turning and flipping what is in hand."""

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.rect import Rect

BUTTONS = {"turn": "rotate-cw", "flip-x": "flip-horizontal-2", "flip-y": "flip-vertical-2"}
MAX_REWORKED = 2**20  # live cells, which is about a tenth of a second's work


def reworkable(cells: Cells) -> Cells:
    if cells.population > MAX_REWORKED:
        raise GlowlifeError(f"At most {MAX_REWORKED:,} live cells can be turned or stepped in hand")
    return cells


def reoriented(cells: Cells, area: Rect, how: str) -> tuple[Cells, Rect]:
    """An area and the cells in it, after one of BUTTONS about its middle. Four turns bring both back exactly."""
    box = cells.bounds or area
    if how == "flip-x":
        return cells.flipped_x().at(area.x + area.right - box.right, box.y), area
    if how == "flip-y":
        return cells.flipped_y().at(box.x, area.y + area.bottom - box.bottom), area
    shift = abs(area.width - area.height) // 2 * (1 if area.width > area.height else -1)
    turned = Rect(area.x + shift, area.y - shift, area.height, area.width)
    return reworkable(cells).turned().at(turned.x + area.bottom - box.bottom, turned.y + box.x - area.x), turned
