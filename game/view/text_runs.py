"""Cut a line into runs that each have one font, script and direction, in the order that they are seen.

SDL shapes a run, which joins Arabic and stacks Thai, but leaves the cutting and the order to its caller. The order is
Unicode's bidirectional algorithm for a left-to-right line, without its explicit controls.
"""

import functools
import itertools
import re
import unicodedata
from typing import NamedTuple

from game.view.system_fonts import font_for, has_letter, script_of

# The ISO 15924 codes of the scripts whose letters change their shape or place.
_SHAPED = {
    **{"arabic": "Arab", "hebrew": "Hebr", "syriac": "Syrc", "thaana": "Thaa", "tibetan": "Tibt"},
    **{"thai": "Thai", "lao": "Laoo", "khmer": "Khmr", "myanmar": "Mymr", "sinhala": "Sinh"},
    **{"devanagari": "Deva", "bengali": "Beng", "gurmukhi": "Guru", "gujarati": "Gujr", "oriya": "Orya"},
    **{"tamil": "Taml", "telugu": "Telu", "kannada": "Knda", "malayalam": "Mlym"},
}
# Unicode's classes, a character each: left to right, right to left, a digit, what may part digits, and a mark.
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9", "CS": ",", "ES": ",", "NSM": "'"}
_BACKWARDS = re.compile(r"R(?:[^L]*[R9])?'*")
_NUMBER = re.compile(r"9+(?:,9+)*")


class Run(NamedTuple):
    text: str
    file: str | None  # None for Glowlife's own font
    script: str | None
    right_to_left: bool


@functools.lru_cache(maxsize=4096)
def runs_of(text: str) -> tuple[Run, ...]:
    """None at all if Glowlife's own font can draw the line as it is."""
    if not any(map(font_for, text)):
        return ()
    text = unicodedata.normalize("NFC", text)  # macOS keeps the letters of file names in pieces
    classes = "".join(_CLASSES.get(unicodedata.bidirectional(letter), " ") for letter in text)
    runs: list[Run] = []
    done = 0
    while stretch := _BACKWARDS.search(classes, done):
        start, end = stretch.span()
        if text[end : end + 1] == ")" and text.count("(", start, end) > text.count(")", start, end):
            end += 1  # brackets stay a pair, as in the name of a copy
        runs += _by_font(text[done:start], False)
        runs += _backwards(text[start:end], classes[start:end])
        done = end
    return (*runs, *_by_font(text[done:], False))


def _backwards(text: str, classes: str) -> list[Run]:
    """Numbers still read from the left."""
    runs: list[Run] = []
    done = 0
    for number in _NUMBER.finditer(classes):
        words = _by_font(text[done : number.start()], True)
        runs = _by_font(text[number.start() : number.end()], False) + words[::-1] + runs
        done = number.end()
    return _by_font(text[done:], True)[::-1] + runs


def _by_font(text: str, right_to_left: bool) -> list[Run]:
    looks: list[tuple[str | None, str | None]] = []
    for letter in text:
        previous = looks[-1][0] if looks else None
        if previous and unicodedata.category(letter).startswith("M") and has_letter(previous, letter):
            looks.append(looks[-1])  # a mark is shaped with the letter that bears it
        else:
            looks.append((font_for(letter), _SHAPED.get(script_of(letter))))
    groups = itertools.groupby(zip(text, looks, strict=True), key=lambda pair: pair[1])
    return [
        Run("".join(letter for letter, _ in group), file, script, right_to_left) for (file, script), group in groups
    ]
