"""Under a cap on memory, a world must stop growing while the rest of the program can still run."""

import numpy as np

_SPARE = 2**27  # bytes, for threads, frames and a small world to go back to


def check_spare(beside: int = 0) -> None:
    """Raise MemoryError if the system would give little more, beside so many bytes. Untouched pages cost nothing."""
    np.empty(_SPARE + beside, np.uint8)
