"""Patterns to and from files, and from whatever people paste. `table.py` lists the formats."""

from engine.formats.archives import SeveralPatterns, patterns_in_zip
from engine.formats.errors import NotAPattern
from engine.formats.files import load_pattern, read_pattern, read_stream, save_pattern, to_rle
from engine.formats.placing import under_rule
from engine.formats.plaintext import to_picture
from engine.formats.table import is_image_name, is_pattern_name, is_zip_name, writer_for

__all__ = [
    "NotAPattern",
    "SeveralPatterns",
    "is_image_name",
    "is_pattern_name",
    "is_zip_name",
    "load_pattern",
    "patterns_in_zip",
    "read_pattern",
    "read_stream",
    "save_pattern",
    "to_picture",
    "to_rle",
    "under_rule",
    "writer_for",
]
