"""Patterns to and from files: gzip, line ends, the choice of format, and messages that name the file."""

import codecs
import contextlib
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from engine.atomic import atomic_write
from engine.errors import GlowlifeError
from engine.formats import archives, rle
from engine.formats.heading import end_of_head
from engine.formats.limits import MAX_FILE_BYTES, MAX_HEAD_BYTES, LineError, max_unpacked, read_past
from engine.formats.placing import under_rule
from engine.formats.table import FORMATS, writer_for
from engine.pattern import Pattern
from engine.rules import Rule

_GZIP = b"\x1f\x8b"
_TOO_LARGE = f"more than {MAX_FILE_BYTES >> 20} MB of text"
# What people open by mistake, by its first bytes.
_NOT_PATTERNS = {
    rb"\s*<(?:!doctype|html|head|body|\?xml|!--|meta|div)": "this is a web page, not a pattern",
    rb"PK\x03\x04": "this is a zip inside another archive; unpack it first",
    rb"\xff\xfe|\xfe\xff": "this text is UTF-16; save it as UTF-8",
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff": "this is an image, not a pattern",
    rb"[^\0]*+\0": "this is binary data, not a pattern",
}


def load_pattern(path: str | Path, rule: Rule | None = None) -> Pattern:
    """The path may run through a zip, to one of its members."""
    try:
        with Path(path).open("rb") as file:
            return read_stream(file, str(path), rule)
    except (OSError, ValueError) as error:  # a name with a NUL in it is a ValueError
        if not (inside := archives.split_at_zip(path)):
            raise GlowlifeError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    zip_path, member = inside
    with _naming(str(path)), archives.opened(zip_path) as archive:
        return _read(archives.unpacked(archive, member), rule)


def read_stream(file: IO[bytes], source: str, rule: Rule | None = None) -> Pattern:
    return read_pattern(read_past(file, MAX_FILE_BYTES), source, rule)


def read_pattern(data: bytes, source: str, rule: Rule | None = None) -> Pattern:
    """Any format, told by content. `source` names it in messages, and `rule` takes the place of the file's own."""
    if data.startswith(archives.SIGNATURES):
        with _naming(source), archives.opened(io.BytesIO(data)) as archive:
            member = archives.only_pattern(archive, source)
            data, source = archives.unpacked(archive, member), f"{source}/{member}"
    with _naming(source):
        return _read(data, rule)


def save_pattern(pattern: Pattern, path: str | Path, check: Callable[[], None] = lambda: None) -> None:
    """In the format that the extension names, gzipped if `.gz` follows it. `check` may raise, to cancel."""
    write = writer_for(path)
    check()
    try:
        data = write(pattern)
        if len(data) > MAX_FILE_BYTES:
            raise GlowlifeError(_TOO_LARGE)
    except GlowlifeError as error:
        raise GlowlifeError(f"cannot write {path}: {error}") from None
    with atomic_write(path) as file:
        file.write(_packed(data) if str(path).lower().endswith(".gz") else data)
        check()


def to_rle(pattern: Pattern) -> str:
    return rle.write(pattern).decode()


@contextlib.contextmanager
def _naming(source: str) -> Iterator[None]:
    try:
        yield
    except GlowlifeError as error:
        kind = archives.SeveralPatterns if isinstance(error, archives.SeveralPatterns) else GlowlifeError
        raise kind(f"{source}: {error}") from None


def _read(data: bytes, rule: Rule | None) -> Pattern:
    data = _text_of(data)
    if not data[:MAX_HEAD_BYTES].strip():
        raise GlowlifeError("it is empty")
    for each in FORMATS:
        if each.recognises(data):
            return under_rule(each.read(data, rule), rule)
    if cells := re.compile(rb"\S").search(data, end_of_head(data)):
        raise LineError(data, cells.start(), "this is not a pattern in any format that Glowlife reads")
    raise GlowlifeError("there is text here, but no pattern")


def _packed(text: bytes) -> bytes:
    data = gzip.compress(text, compresslevel=4, mtime=0)
    return data if len(text) <= max_unpacked(len(data)) else gzip.compress(text, compresslevel=0, mtime=0)


def _unpacked(data: bytes) -> bytes:
    limit = max_unpacked(len(data))
    try:
        text = read_past(gzip.GzipFile(fileobj=io.BytesIO(data)), limit)
    except EOFError:
        raise GlowlifeError("the gzip data is cut off") from None
    except (OSError, zlib.error):
        raise GlowlifeError("the gzip data is damaged") from None
    if len(text) > limit:
        raise GlowlifeError(f"the gzip data expands to more than {limit >> 20} MB")
    return text


def _text_of(data: bytes) -> bytes:
    if data.startswith(_GZIP):
        data = _unpacked(data)
    data = data.removeprefix(codecs.BOM_UTF8)
    for opening, cause in _NOT_PATTERNS.items():
        if re.match(opening, data[:4096], re.IGNORECASE):
            raise GlowlifeError(cause)
    if len(data) > MAX_FILE_BYTES:
        raise GlowlifeError(_TOO_LARGE)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data if data.isascii() else data.replace("\N{NO-BREAK SPACE}".encode(), b" ")  # as copied from a web page
