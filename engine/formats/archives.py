"""Patterns in a zip. A member is named by a path that runs through the zip: `collection.zip/guns/gosper.rle`."""

import contextlib
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from engine.errors import GlowlifeError
from engine.formats.errors import naming
from engine.formats.limits import MAX_HEAD_BYTES, max_unpacked, read_limited
from engine.formats.reading import read_text
from engine.formats.table import extension_of, is_image_name, is_pattern_name

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")  # the second opens an empty zip
_NAMES_IN_A_MESSAGE = 3
_MAY_BE_NOTES = (".txt", ".csv", ".tsv", ".json")
_NOTE_NAME = re.compile(r"(?i)(^|/)(read_?me|licen[cs]e|copying|state\.json)[^/]*$")  # the last is a saved world's
_MAX_TRIED = 100
_ENCRYPTED = 1  # among a member's flags


class SeveralPatterns(GlowlifeError):
    """A zip holds more than one pattern, and none was named."""


def patterns_in_zip(path: Path) -> list[str]:
    """The names of the members that look like patterns, sorted. `load_pattern(path / name)` opens one."""
    with naming(str(path)), opened(path) as archive:
        return _pattern_names(archive)


def split_at_zip(path: str | Path) -> tuple[Path, str] | None:
    """The zip that a path runs through, and the name of the member."""
    for parent in Path(path).parents:
        if os.path.isfile(parent) and zipfile.is_zipfile(parent):  # noqa: PTH113 (Path raises on very long names)
            return parent, Path(path).relative_to(parent).as_posix()
    return None


@contextlib.contextmanager
def opened(file: Path | IO[bytes]) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except NotImplementedError:
        raise GlowlifeError("the zip is packed in a way that Glowlife cannot undo; unpack it first") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError):
        raise GlowlifeError("the zip is damaged or cut off") from None
    except OSError as error:
        raise GlowlifeError(error.strerror or "the zip is damaged or cut off") from None


def only_pattern(archive: zipfile.ZipFile, source: str) -> str:
    """The name of the zip's one pattern."""
    names = _pattern_names(archive)
    if not names:
        raise GlowlifeError("there is no pattern in this zip")
    if len(names) > 1:
        listed = ", ".join(names[:_NAMES_IN_A_MESSAGE]) + (", ..." if len(names) > _NAMES_IN_A_MESSAGE else "")
        raise SeveralPatterns(f"this zip holds {len(names):,} patterns ({listed}); name one like {source}/{names[0]}")
    return names[0]


def unpacked(archive: zipfile.ZipFile, name: str) -> bytes:
    members = _members(archive)
    if name not in members:
        raise GlowlifeError("the zip holds no such file")
    return _unpacked(archive, members[name])


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise GlowlifeError("the zip needs a password; unpack it first")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise NotImplementedError  # zipfile inflates the other kinds with no limit
    limit = max_unpacked(member.compress_size)
    if member.file_size > limit:  # zipfile never gives more than the stated size
        raise GlowlifeError(f"the zip's data expands to more than {limit >> 20} MB")
    with archive.open(member) as file:
        return read_limited(file, limit)


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The files, each by the name that a path gives it. Some Windows programs write backslashes."""
    named = ((member.filename.replace("\\", "/"), member) for member in archive.infolist())
    return {Path(name.lstrip("/")).as_posix(): member for name, member in named if not name.endswith("/")}


def _pattern_names(archive: zipfile.ZipFile) -> list[str]:
    """A `.txt` or the like may be a note, so it has to read as a pattern. Beside patterns, images are illustrations."""
    members = {name: member for name, member in _members(archive).items() if not _is_hidden(name)}
    certain = [name for name in members if is_pattern_name(name) and extension_of(name) not in _MAY_BE_NOTES]
    doubtful = [name for name in members if extension_of(name) in _MAY_BE_NOTES and not _NOTE_NAME.search(name)]
    if len(doubtful) <= _MAX_TRIED and sum(members[name].file_size for name in doubtful) <= MAX_HEAD_BYTES:
        doubtful = [name for name in doubtful if _holds_cells(archive, members[name])]
    return sorted((certain + doubtful) or filter(is_image_name, members))


def _holds_cells(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bool:
    try:
        return bool(read_text(_unpacked(archive, member), None).cells)
    except GlowlifeError:
        return False


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in name.split("/"))
