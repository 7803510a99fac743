"""What `World` asks of an engine. The chunk engine and HashLife each do all of it."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.cells import Cells
from engine.edits import Mode
from engine.rect import Rect
from engine.rules import Rule
from engine.tree import Tree


class Frozen(Protocol):
    """An engine's cells at one moment: quick to take, immutable, and safe to read on any thread."""

    @property
    def nbytes(self) -> int: ...

    def thaw(self) -> Cells | Tree: ...

    def fields(self) -> dict[str, Any]:
        """Its arrays and numbers, under the names that a saved world gives them."""


class Stepper(Protocol):
    """Between calls an engine always shows one whole generation, even when a deadline cut a step short."""

    name: str
    leaps: bool  # whether a long step can cost as little as a short one
    rule: Rule
    generation: int

    @property
    def population(self) -> int: ...

    @property
    def bounds(self) -> Rect | None: ...

    @property
    def nbytes(self) -> int: ...

    @property
    def snapshot_cost(self) -> int:
        """The bytes that `freeze` would copy."""

    def snapshot_suits(self, rule: Rule) -> bool:
        """Whether what it freezes can be restored under a rule without being thawed."""

    def reaches(self, area: Rect) -> bool:
        """Whether cells can be put anywhere in an area."""

    def advance(self, target: int | None, deadline: float | None) -> None: ...

    def put(self, cells: Cells, mode: Mode) -> None: ...

    def clear(self, area: Rect) -> None: ...

    def extract(self, area: Rect | None) -> Cells: ...

    def contents(self, area: Rect | None) -> Cells | Tree: ...

    def raster(self, area: Rect, shift: int, out: NDArray[np.uint8]) -> None: ...

    def freeze(self) -> Frozen: ...

    def retire(self) -> None:
        """It will not run again. Its snapshots may outlive it, and must then keep only their own cells."""
