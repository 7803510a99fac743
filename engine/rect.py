"""A rectangle of cells, in Python integers of any size. x grows rightwards and y downwards."""

from collections.abc import Iterable
from typing import NamedTuple


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def between(cls, left: int, top: int, right: int, bottom: int) -> "Rect":
        """`right` and `bottom` are the first column and row outside."""
        return cls(left, top, right - left, bottom - top)

    @classmethod
    def around(cls, rects: Iterable["Rect | None"]) -> "Rect | None":
        edges = [(rect.x, rect.y, rect.right, rect.bottom) for rect in rects if rect]
        if not edges:
            return None
        lefts, tops, rights, bottoms = zip(*edges, strict=True)
        return cls.between(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def moved(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def scaled(self, factor: int) -> "Rect":
        return Rect(*(side * factor for side in self))

    def grown(self, margin: int) -> "Rect":
        return Rect.between(self.x - margin, self.y - margin, self.right + margin, self.bottom + margin)

    def slices_in(self, area: "Rect") -> tuple[slice, slice]:
        """Its rows and columns in an array that covers `area`."""
        return slice(self.y - area.y, self.bottom - area.y), slice(self.x - area.x, self.right - area.x)

    def overlap(self, other: "Rect") -> "Rect | None":
        left, top = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect.between(left, top, right, bottom) if left < right and top < bottom else None
