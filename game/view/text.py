"""Lettering. Sizes are in pixels, already scaled for the display."""

import bisect
import functools
from typing import Literal

import font_source_sans_pro
import pygame

from game.view.theme import Colour

Weight = Literal["regular", "semibold", "bold"]
_FACES = {"regular": "SourceSansPro", "semibold": "SourceSansProSemibold", "bold": "SourceSansProBold"}


@functools.lru_cache(maxsize=64)
def font(size: int, weight: Weight = "regular") -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(font_source_sans_pro.font_files_ttf[_FACES[weight]], max(size, 1))


def fresh_text(text: str, size: int, colour: Colour, weight: Weight = "regular") -> pygame.Surface:
    """One line on a clear background."""
    return font(size, weight).render(_printable(text), True, colour)


render_text = functools.lru_cache(maxsize=1024)(fresh_text)  # its surfaces are shared: copy one before changing it


def text_width(text: str, size: int, weight: Weight = "regular") -> int:
    return font(size, weight).size(_printable(text))[0]


def shortened(text: str, width: float, size: int, weight: Weight = "regular") -> str:
    """As much of a line as fits in `width`, with an ellipsis where it was cut."""
    text = text[: max(int(width), 1)]
    if text_width(text, size, weight) <= width:
        return text
    lengths = range(1, len(text))
    fits = bisect.bisect_right(lengths, width, key=lambda length: text_width(text[:length] + "…", size, weight))
    return text[:fits].rstrip() + "…"


def word_wrapped(text: str, width: float, size: int) -> list[str]:
    """Lines no wider than `width`, broken between words."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, width, size))
    return lines


def caption_plate(
    lines: list[pygame.Surface], colour: Colour, opacity: int, padding: tuple[int, int], top: int, radius: int
) -> pygame.Surface:
    """Lines of text on a rounded plate, which is wider and higher than they are by `padding`."""
    width = max(line.width for line in lines)
    height = sum(line.height for line in lines)
    plate = pygame.Surface((width + padding[0], height + padding[1]), pygame.SRCALPHA)
    pygame.draw.rect(plate, (*colour, opacity), plate.get_rect(), border_radius=radius)
    for line in lines:
        plate.blit(line, (plate.width // 2 - width // 2, top))
        top += line.height
    return plate


def sentence(text: str) -> str:
    """With a capital first letter. `str.capitalize` would also lower the rest, such as "MB"."""
    return text[:1].upper() + text[1:]


def _printable(text: str) -> str:
    """SDL refuses null characters and the lone surrogates that stand for undecodable bytes in file names."""
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)
