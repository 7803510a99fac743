"""How Glowlife compiles with numba, and where the machine code is kept.

Compiled functions allocate nothing: their callers pass every array in. That frees them from reference
counting, which costs an atomic operation for each array at each call.
"""

import functools
import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numba import config, njit

from engine.folders import ROOT, cache_folder
from engine.numba_internals import forgive_cache_faults, ignore_constants

# Parsing each module instead would slow every start.
_IMPORT = re.compile(r"^ *(?:from (\w[\w.]*) )?import (\([^)]*|.*)", re.MULTILINE)
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that Python calls, on its first call, and keep the result on disk."""
    # This is NUMBA_CACHE_LOCATOR_CLASSES, but the variable would pass to every program that we start.
    config.CACHE_LOCATOR_CLASSES = f"{__name__}.{CacheLocator.__name__}"
    return ignore_constants(forgive_cache_faults(njit(**_OPTIONS, cache=True)(function)))


def subroutine(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a function that only compiled code calls."""
    return ignore_constants(njit(**_OPTIONS, no_cpython_wrapper=True)(function))


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """A subroutine of a hot loop, which LLVM must merge into its callers."""
    return ignore_constants(njit(**_OPTIONS, no_cpython_wrapper=True, forceinline=True)(function))


def is_loaded(function: Any) -> bool:
    """Whether a kernel has been called in this process."""
    return bool(function.signatures)


def is_cached(function: Any) -> bool:
    """Whether the first call of a kernel will find it on disk."""
    return any(Path(function.stats.cache_path).glob(f"*.{function.__name__}-*.nbi"))


@dataclass
class CacheLocator:
    """What numba asks of a locator. Each version of a module has its own folder, so no upgrade runs stale code."""

    source: Path
    line: int

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "CacheLocator":
        return cls(Path(file), function.__code__.co_firstlineno)

    def get_cache_path(self) -> str:
        return str(cache_folder() / f"{self.source.stem}-{fingerprint(self.source)}")

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return fingerprint(self.source)

    def get_disambiguator(self) -> str:
        return str(self.line)


@functools.cache
def fingerprint(source: Path) -> str:
    """Hash a module with all that it imports from Glowlife: numba alone would miss a change in a callee."""
    sources = [source]
    for each in sources:  # which grows as we go
        sources += [imported for imported in _imported_by(each) if imported not in sources]
    return hashlib.sha256("".join(map(_text_of, sources)).encode()).hexdigest()[:16]


@functools.cache
def _text_of(source: Path) -> str:
    return source.read_text(encoding="utf-8")


@functools.cache
def _imported_by(source: Path) -> list[Path]:
    modules = set()
    for package, names in _IMPORT.findall(_text_of(source)):
        for name in re.findall(r"[\w.]+", re.sub("#.*", "", names)):
            # `from a import b` may bring in the module a.b, and `import a.b` brings in a too.
            modules |= {package, f"{package}.{name}"} if package else {name, name.rpartition(".")[0]}
    return [file for module in sorted(modules - {""}) if (file := _file_of(module))]


@functools.cache
def _file_of(module: str) -> Path | None:
    path = module.replace(".", "/")
    return next((file for file in (ROOT / f"{path}.py", ROOT / path / "__init__.py") if file.is_file()), None)
