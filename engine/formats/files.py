"""Patterns to and from files: gzip, line ends, the choice of format, and messages that name the file."""

import gzip
import io
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO

from engine.atomic import atomic_write
from engine.errors import GlowlifeError
from engine.formats import archives, images, rle
from engine.formats.errors import naming
from engine.formats.limits import MAX_FILE_BYTES, TOO_LARGE, max_unpacked, read_limited
from engine.formats.placing import under_rule
from engine.formats.reading import read_text
from engine.formats.table import writer_for
from engine.pattern import Pattern
from engine.rules import Rule

_GZIP = b"\x1f\x8b"


def load_pattern(path: str | Path, rule: Rule | None = None) -> Pattern:
    """The path may run through a zip, to one of its members."""
    try:
        with Path(path).open("rb") as file:
            return read_stream(file, str(path), rule)
    except (OSError, ValueError) as error:  # a name with a NUL in it is a ValueError
        if not (inside := archives.split_at_zip(path)):
            raise GlowlifeError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    zip_path, member = inside
    with naming(str(path)), archives.opened(zip_path) as archive:
        return _read(archives.unpacked(archive, member), rule)


def read_stream(file: IO[bytes], source: str, rule: Rule | None = None) -> Pattern:
    return read_pattern(read_limited(file, MAX_FILE_BYTES), source, rule)


def read_pattern(data: bytes, source: str, rule: Rule | None = None) -> Pattern:
    """Any format, told by content. `source` names it in messages, and `rule` takes the place of the file's own."""
    if data.startswith(archives.SIGNATURES):
        with naming(source), archives.opened(io.BytesIO(data)) as archive:
            member = archives.only_pattern(archive, source)
            data = archives.unpacked(archive, member)
        source = f"{source}/{member}"
    with naming(source):
        return _read(data, rule)


def save_pattern(pattern: Pattern, path: str | Path, check: Callable[[], None] = lambda: None) -> None:
    """In the format that the extension names, gzipped if `.gz` follows it. `check` may raise, to cancel."""
    write = writer_for(path)
    check()
    with naming(f"cannot write {path}"):
        data = write(pattern)
        if len(data) > MAX_FILE_BYTES:
            raise GlowlifeError(TOO_LARGE)
    with atomic_write(path) as file:
        file.write(_gzipped(data) if str(path).lower().endswith(".gz") else data)
        check()


def to_rle(pattern: Pattern) -> str:
    """As text for the clipboard, so without any bytes that are not UTF-8."""
    return rle.write(pattern).decode(errors="replace")


def _read(data: bytes, rule: Rule | None) -> Pattern:
    if data.startswith(_GZIP):
        data = _gunzipped(data)
    pattern = images.read(data, rule) if images.recognises(data) else read_text(data, rule)
    return under_rule(pattern, rule)


def _gzipped(text: bytes) -> bytes:
    data = gzip.compress(text, compresslevel=4, mtime=0)
    return data if len(text) <= max_unpacked(len(data)) else gzip.compress(text, compresslevel=0, mtime=0)


def _gunzipped(data: bytes) -> bytes:
    limit = max_unpacked(len(data))
    try:
        text = read_limited(gzip.GzipFile(fileobj=io.BytesIO(data)), limit)
    except EOFError:
        raise GlowlifeError("the gzip data is cut off") from None
    except (OSError, zlib.error):
        raise GlowlifeError("the gzip data is damaged") from None
    if len(text) > limit:
        raise GlowlifeError(f"the gzip data expands to more than {limit >> 20} MB")
    return text
