"""Under a cap on memory, a world must stop growing while the rest of the program can still run."""

import numpy as np

from engine.errors import MemoryLimitError

_SPARE = 2**27  # bytes, for threads, frames and a small world to go back to


def check_spare(beside: int = 0) -> None:
    """Raise MemoryError if the system would give little more, beside so many bytes. Untouched pages cost nothing."""
    np.empty(_SPARE + beside, np.uint8)


def outgrown(limit: int | None = None) -> MemoryLimitError:
    """The error for a world that has reached its own limit in bytes, or else the system's."""
    what = "the memory that the system allows" if limit is None else f"its memory limit of {limit >> 20:,} MB"
    return MemoryLimitError(f"the world has outgrown {what}")
