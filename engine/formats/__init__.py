"""Pattern files: RLE, plaintext, pictures, Life 1.05 and 1.06, and macrocell, each perhaps gzipped."""

from engine.formats.archives import SeveralPatterns, patterns_in_zip
from engine.formats.files import load_pattern, read_pattern, read_stream, save_pattern, to_rle
from engine.formats.placing import under_rule
from engine.formats.plaintext import to_picture
from engine.formats.table import is_image_name, is_pattern_name, is_zip_name, writer_for

__all__ = [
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
