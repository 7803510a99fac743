"""What `World` asks of an engine. The chunk engine and HashLife each do all of it."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from engine.cells import Cells
from engine.edits import Mode
from engine.rect import Rect
from engine.tree import Tree


class Frozen(Protocol):
    """An engine's cells at one moment: quick to take, immutable, and safe to read on any thread."""

    @property
    def nbytes(self) -> int: ...

    def thaw(self) -> Cells | Tree: ...


class Stepper(Protocol):
    """Between calls an engine always shows one whole generation, even when a deadline cut a step short."""

    generation: int

    @property
    def population(self) -> int: ...

    @property
    def bounds(self) -> Rect | None: ...

    @property
    def nbytes(self) -> int: ...

    def advance(self, target: int | None, deadline: float | None) -> None: ...

    def put(self, cells: Cells, mode: Mode) -> None: ...

    def clear(self, area: Rect) -> None: ...

    def extract(self, area: Rect | None) -> Cells: ...

    def raster(self, area: Rect, shift: int, out: NDArray[np.uint8]) -> None: ...

    def freeze(self) -> Frozen: ...
