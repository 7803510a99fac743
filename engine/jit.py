"""How Glowlife compiles with numba, and where the machine code is kept.

Compiled functions allocate nothing: their callers pass every array in. That frees them from reference
counting, which costs an atomic operation for each array at each call.
"""

import contextlib
import functools
import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock
from numba import njit, types
from numba.core import caching

from engine.folders import ROOT, cache_folder

_IMPORT = re.compile(rb"^from ((?:engine|game)[\w.]*) import", re.MULTILINE)
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that Python calls, on its first call, and keep the result on disk."""
    dispatcher = njit(**_OPTIONS)(function)
    dispatcher._cache = _Cache(function)
    return _one_copy(dispatcher)


def is_cached(function: Any) -> bool:
    """Whether the first call of a kernel will find it on disk."""
    return any(Path(function._cache.cache_path).glob(f"*.{function.__name__}-*.nbi"))


def subroutine(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that only compiled code calls."""
    return _one_copy(njit(**_OPTIONS, no_cpython_wrapper=True)(function))


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """A subroutine of a hot loop, which LLVM must merge into its callers."""
    return _one_copy(njit(**_OPTIONS, no_cpython_wrapper=True, forceinline=True)(function))


def _one_copy(dispatcher: Any) -> Any:
    """Stop numba from compiling a function again for each constant that it is called with."""
    resolve = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, named: resolve(
        [types.unliteral(arg) for arg in args], {name: types.unliteral(arg) for name, arg in named.items()}
    )
    return dispatcher


@functools.cache
def _fingerprint(source: Path) -> str:
    """Hash a module with all that it imports from Glowlife: numba alone would miss a change in a callee."""
    text = source.read_bytes()
    digest = hashlib.sha256(text)
    for module in _IMPORT.findall(text):
        path = ROOT.joinpath(*module.decode().split("."))
        digest.update(_fingerprint(path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).encode())
    return digest.hexdigest()[:16]


class _Locator(caching.UserProvidedCacheLocator):
    """One folder for each version of a module, so that an upgrade never runs stale code."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        self._cache_path = str(cache_folder() / f"{Path(file).stem}-{_fingerprint(Path(file))}")

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "_Locator":
        return cls(function, file)


class _Storage(caching.CompileResultCacheImpl):
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):
    """A cache that is only ever a short cut: when it is damaged, full or read-only, we compile."""

    _impl_class = _Storage

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        # Unlocked, two processes could file different signatures under one number.
        with contextlib.suppress(OSError), FileLock(Path(self.cache_path, "lock")):
            super().save_overload(signature, result)
