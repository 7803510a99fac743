"""Writing as cells: the `text:Hello` pattern, and the screensaver's clock."""

import unicodedata

import font_source_sans_pro
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from engine.cells import Cells
from engine.errors import GlowlifeError

LONGEST_TEXT = 1000
_NO_LETTER = "\uffff"  # Unicode promises never to assign it, so it shows the font's sign for a missing letter


def written(text: str, size: int = 20) -> Cells:
    """Lines centred under one another, from (0, 0). `size` is the font's, in cells: capitals are two thirds of it."""
    if len(text) > LONGEST_TEXT:
        raise GlowlifeError(f"a text pattern has at most {LONGEST_TEXT:,} characters, not {len(text):,}")
    lines = [line.expandtabs(4) for line in unicodedata.normalize("NFC", text).splitlines()]
    face = font_source_sans_pro.font_files_ttf["SourceSansProSemibold"]
    font = ImageFont.truetype(face, size, layout_engine=ImageFont.Layout.BASIC)
    missing = _drawn(_NO_LETTER, font)
    for letter in dict.fromkeys("".join(lines)):
        if _drawn(letter, font) == missing:
            raise GlowlifeError(f"text: the font has no {letter!r}; it writes Latin, Greek and Cyrillic")
    cells = Cells.union(_centred(_drawn(line, font), row * size * 6 // 5) for row, line in enumerate(lines))
    if not cells:
        raise GlowlifeError("text: needs something to write, as in text:Hello")
    return cells.at(0, 0)


def _drawn(line: str, font: ImageFont.FreeTypeFont) -> Cells:
    left, top, right, bottom = map(int, font.getbbox(line, mode="1"))
    image = Image.new("1", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(image).text((-left, -top), line, 1, font)
    return Cells.from_array(np.asarray(image) != 0, left, top)


def _centred(line: Cells, down: int) -> Cells:
    return line.at(-(line.bounds.width // 2), line.y + down) if line.bounds else line
