"""Find a font on this computer for a letter that Glowlife's own font lacks.

Nothing is looked at until such a letter is shown. Then only the names of the font files are listed, and only those that
are known to serve are opened: opening them all would hold a frame up for seconds.
"""

import functools
import os
import unicodedata

import font_source_sans_pro
import pygame

from engine import folders

_NO_LETTER = "\ufdd0"  # Unicode keeps it empty for ever
_MEASURING_SIZE = 1000  # pixels: so fine that no letter has just the box's measures
# How the files' names begin, in lower case and best first. {} stands for the script, such as "thai".
_LIKELY = (
    *("notosans{}ui-regular.", "notosans{}-regular.", "notosans{}[", "notosans{}-vf."),
    *("segoeui.", "msyh.", "yugothr.", "msjh.", "malgun.", "msgothic.", "leelawui.", "nirmala.", "ebrima."),  # Windows
    *(
        "geezapro.",
        "arialhb.",
        "thonburi.",
        "kohinoor.",
        "pingfang.",
        "hiragino sans gb.",
        "applesdgothicneo.",
    ),  # macOS
    *("notosans-regular.", "dejavusans.", "notosanscjk-regular.", "notosanscjk-vf.", "sourcehansans-regular."),
    *("wqy-microhei.", "wqy-zenhei.", "droidsansfallback", "nanumgothic.", "lohit-{}.", "loma.", "freesans."),
    *("arial.", "tahoma.", "arial unicode.", "seguisym.", "notosanssymbols2-regular.", "symbola", "unifont."),
)


@functools.lru_cache(maxsize=65536)
def font_for(letter: str) -> str | None:
    """The file to draw it with. None means Glowlife's own font, which has a box for what no font has."""
    if letter.isascii() or has_letter(font_source_sans_pro.font_files_ttf["SourceSansPro"], letter):
        return None
    return next((file for file in _candidates(script_of(letter)) if has_letter(file, letter)), None)


def script_of(letter: str) -> str:
    """Such as "thai". Unicode's name for a letter begins with it."""
    return unicodedata.name(letter, "").partition(" ")[0].lower()


def has_letter(file: str, letter: str) -> bool:
    """For a letter that a font lacks, SDL measures the box that it would draw.

    `pygame.freetype` would say outright, but it keeps only two fonts open, which costs a millisecond a letter.
    """
    face = _face(file)
    return face is not None and face.metrics(letter) != face.metrics(_NO_LETTER)


@functools.cache
def _face(file: str) -> pygame.font.Font | None:
    pygame.font.init()
    try:
        return pygame.font.Font(file, _MEASURING_SIZE)
    except (OSError, pygame.error):
        return None


@functools.cache
def _candidates(script: str) -> list[str]:
    beginnings = tuple(likely.format(script) for likely in _LIKELY)
    files = {name: path for name, path in _files().items() if name.startswith(beginnings)}
    return [path for beginning in beginnings for name, path in files.items() if name.startswith(beginning)]


@functools.cache
def _files() -> dict[str, str]:
    """Paths, by the file's name in lower case."""
    return {
        name.lower(): f"{folder}{os.sep}{name}"
        for top in folders.font_folders()
        for folder, _, names in os.walk(top)
        for name in names
        if name.lower().endswith((".ttf", ".otf", ".ttc"))
    }
