"""Every use of numba that it does not document. tests/engine/test_jit.py has to pass before its version is raised."""

import contextlib
from pathlib import Path
from typing import Any

from filelock import FileLock
from numba import config, types
from numba.core.codegen import get_host_cpu_features


def cpu_features() -> list[str]:
    """Those that numba compiles for, such as "+avx2"."""
    return (get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES).split(",")


def ignore_constants(dispatcher: Any) -> Any:
    """Stop numba from compiling a function again for each constant that it is called with."""
    resolve = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, named: resolve(
        [types.unliteral(arg) for arg in args], {name: types.unliteral(arg) for name, arg in named.items()}
    )
    return dispatcher


def forgive_cache_faults(dispatcher: Any) -> Any:
    """Make the cache only ever a short cut: when it is damaged, full or read-only, compile. numba would raise."""
    cache = dispatcher._cache
    load, save = cache.load_overload, cache.save_overload

    def load_if_sound(signature: Any, context: Any) -> Any:
        try:
            return load(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with contextlib.suppress(OSError):
                cache.flush()
            return None

    def save_if_possible(signature: Any, result: Any) -> None:
        # Unlocked, two processes could file different signatures under one number.
        with contextlib.suppress(OSError), FileLock(Path(cache.cache_path, "lock")):
            save(signature, result)

    cache.load_overload, cache.save_overload = load_if_sound, save_if_possible
    return dispatcher
