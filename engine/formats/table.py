"""The formats. A new one is a module and a row here."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath

from engine.errors import GlowlifeError
from engine.formats import apgcode, dblife, inline_rle, life10x, loose, macrocell, mcell, plaintext, rle
from engine.pattern import Pattern
from engine.rules import Rule


@dataclass(frozen=True)
class Format:
    """`recognises` and `read` get a file's bytes with LF line ends. `read` also gets the user's rule, if any.

    `read` may raise `NotAPattern`, and then the next format is asked.
    """

    name: str
    recognises: Callable[[bytes], bool]
    read: Callable[[bytes, Rule | None], Pattern]
    extensions: tuple[str, ...] = ()
    write: Callable[[Pattern], bytes] | None = None
    advice: str = ""  # for someone choosing a format to save in
    has_rule: bool = True  # if not, the words around the cells may name one


# In the order of asking. A picture comes first, because `###` also looks like a comment.
FORMATS = (
    Format("picture", plaintext.recognises_picture, plaintext.read_picture, has_rule=False),
    Format(
        "macrocell", macrocell.recognises, macrocell.read, (".mc",), macrocell.write, "For huge or repetitive patterns."
    ),
    Format("MCell", mcell.recognises, mcell.read, (".mcl",)),
    Format("RLE", rle.recognises, rle.read, (".rle",), rle.write, "The usual format, which every Life program reads."),
    Format(
        "Life 1.06",
        life10x.recognises_106,
        life10x.read_106,
        (".lif", ".life"),
        life10x.write_106,
        "A list of coordinates. It does not keep the generation.",
    ),
    Format("Life 1.05", life10x.recognises_105, life10x.read_105),
    Format(
        "plaintext",
        plaintext.recognises,
        plaintext.read,
        (".cells", ".txt"),
        plaintext.write,
        "A picture in text. Other programs play it as Life, from generation 0.",
        has_rule=False,
    ),
    Format("dbLife", dblife.recognises, dblife.read),
    Format("RLE without a header", rle.recognises_headerless, rle.read, has_rule=False),
    Format("RLE in a sentence or a program", inline_rle.recognises, inline_rle.read, has_rule=False),
    Format("a grid or a list of coordinates", loose.recognises, loose.read, has_rule=False),
    Format("apgcode", apgcode.recognises, apgcode.read, has_rule=False),
)
IMAGE_EXTENSIONS = (".png", ".gif", ".bmp", ".pbm", ".tif", ".tiff", ".webp")
# By extension, the usual one first.
WRITABLE = {each.extensions[0]: each for each in sorted(FORMATS, key=lambda each: each.name != "RLE") if each.write}


def extension_of(name: str | PurePath) -> str:
    """In lower case, and looking past `.gz`."""
    return PurePath(str(name).lower().removesuffix(".gz")).suffix


def is_pattern_name(name: str | PurePath, *, zips: bool = False, images: bool = False) -> bool:
    """Whether it names a pattern in text. Most zips and images are not patterns, so they count only if asked for."""
    is_text = any(extension_of(name) in each.extensions for each in FORMATS)
    return is_text or (zips and is_zip_name(name)) or (images and is_image_name(name))


def is_zip_name(name: str | PurePath) -> bool:
    return str(name).lower().endswith(".zip")


def is_image_name(name: str | PurePath) -> bool:
    return extension_of(name) in IMAGE_EXTENSIONS


def writer_for(path: str | PurePath) -> Callable[[Pattern], bytes]:
    for each in FORMATS:
        if each.write and extension_of(path) in each.extensions:
            return each.write
    raise GlowlifeError(f"cannot write {path}: end the name with one of {', '.join(WRITABLE)}")
