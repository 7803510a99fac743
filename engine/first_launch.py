"""Compiling should happen once. Say so when it cannot."""

import sys

UNCACHED = (
    "the compiled engine cannot be kept, as its cache folder is full or read-only, so every start will be slow: "
    "make room, or set NUMBA_CACHE_DIR to another folder"
)


def was_not_cached() -> bool:
    """Whether this process has used the engine, and the next will have to compile it."""
    if "engine.chunks.transfer" not in sys.modules:  # and numba, which is slow to import
        return False
    from engine.chunks.transfer import put_strips
    from engine.jit import is_cached

    return bool(getattr(put_strips, "signatures", ())) and not is_cached(put_strips)
