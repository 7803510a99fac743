"""Keeps the show's memory flat where the C library is glibc, which otherwise hoards what past scenes have freed."""

import ctypes
import platform

GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def give_back_free_memory() -> None:
    """It does most when all threads share one heap, which `game/cli/tuning.py` arranges."""
    if GLIBC:
        GLIBC.malloc_trim(0)
