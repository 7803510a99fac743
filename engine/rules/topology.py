"""The surface that a world lives on, with Golly's coordinates."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, TypeVar

from engine.errors import GlowlifeError
from engine.rect import Rect

if TYPE_CHECKING:  # the command line reads a rule before it loads numba
    from engine.bits import Words

Position = TypeVar("Position", int, Fraction, "Words")
MAX_SIZE = 2_000_000_000  # Golly's limit too


@dataclass(frozen=True)
class Topology:
    """A torus when it `wraps`, otherwise a box with dead edges. A size of 0 leaves that axis unbounded."""

    width: int = 0
    height: int = 0
    wraps: bool = False

    def __post_init__(self) -> None:
        if not (0 <= self.width <= MAX_SIZE and 0 <= self.height <= MAX_SIZE):
            raise GlowlifeError(f"a torus or box is at most {MAX_SIZE:,} cells a side")
        object.__setattr__(self, "wraps", self.wraps and self.bounded)  # the plane has one spelling

    @property
    def bounded(self) -> bool:
        return bool(self.width or self.height)

    def clip(self, area: Rect) -> Rect | None:
        """The part of an area that lies on the grid."""
        x, width = (-(self.width // 2), self.width) if self.width else (area.x, area.width)
        y, height = (-(self.height // 2), self.height) if self.height else (area.y, area.height)
        return area.overlap(Rect(x, y, width, height))

    def wrap(self, x: Position, y: Position) -> tuple[Position, Position]:
        """On a torus, a place beyond the seam comes in at the other side."""
        return (wrapped(x, self.width), wrapped(y, self.height)) if self.wraps else (x, y)

    def __str__(self) -> str:
        return f":{'T' if self.wraps else 'P'}{self.width},{self.height}" if self.bounded else ""


PLANE = Topology()


def wrapped(position: Position, size: int) -> Position:
    """A coordinate, or an array of them, brought onto a torus's axis. A size of 0 is an unbounded axis."""
    return (position + size // 2) % size - size // 2 if size else position
