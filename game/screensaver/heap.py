"""Keeps the show's memory flat where the C library is glibc, which otherwise hoards what past scenes have freed."""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8  # from malloc.h


def share_one_heap() -> None:
    """Call it before starting threads. Each would get a heap of its own, whose free end cannot be given back."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def give_back_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
