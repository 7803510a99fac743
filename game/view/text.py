"""Lettering. Sizes are in pixels, already scaled for the display."""

import bisect
import functools
from typing import Literal

import font_source_sans_pro
import pygame

from game.view.text_runs import Run, runs_of
from game.view.theme import Colour

Weight = Literal["regular", "semibold", "bold"]
_FACES = {"regular": "SourceSansPro", "semibold": "SourceSansProSemibold", "bold": "SourceSansProBold"}


@functools.lru_cache(maxsize=64)
def font(size: int, weight: Weight = "regular") -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(font_source_sans_pro.font_files_ttf[_FACES[weight]], max(size, 1))


def fresh_text(text: str, size: int, colour: Colour, weight: Weight = "regular") -> pygame.Surface:
    """One line on a clear background."""
    text = _printable(text)
    if text.isascii() or not (runs := runs_of(text)):
        return font(size, weight).render(text, True, colour)
    return _line_of(runs, size, colour, weight)


render_text = functools.lru_cache(maxsize=1024)(fresh_text)  # its surfaces are shared: copy one before changing it


def text_width(text: str, size: int, weight: Weight = "regular") -> int:
    text = _printable(text)
    if text.isascii() or not (runs := runs_of(text)):
        return font(size, weight).size(text)[0]
    return sum(_run_width(run, size, weight) for run in runs)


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


def _line_of(runs: tuple[Run, ...], size: int, colour: Colour, weight: Weight) -> pygame.Surface:
    """Runs side by side on one baseline. The line is higher than a Latin one only if its ink needs that."""
    own = font(size, weight)
    spare = size  # above and below
    widths = [_run_width(run, size, weight) for run in runs]
    line = pygame.Surface((sum(widths), own.size(" ")[1] + 2 * spare), pygame.SRCALPHA)
    left = 0
    for run, width in zip(runs, widths, strict=True):
        if width:  # SDL refuses to draw a run of none
            face = _font_of(run, size, weight)
            line.blit(face.render(run.text, True, colour), (left, spare + own.get_ascent() - face.get_ascent()))
        left += width
    ink = line.get_bounding_rect()
    trim = min(spare, ink.top, line.height - ink.bottom) if ink else spare
    return line.subsurface(line.get_rect().inflate(0, -2 * trim)).copy()


@functools.lru_cache(maxsize=4096)
def _run_width(run: Run, size: int, weight: Weight) -> int:
    return _font_of(run, size, weight).size(run.text)[0]


def _font_of(run: Run, size: int, weight: Weight) -> pygame.font.Font:
    file = run.file or font_source_sans_pro.font_files_ttf[_FACES[weight]]
    return _shaping_font(file, size, run.script, run.right_to_left)


@functools.lru_cache(maxsize=64)
def _shaping_font(file: str, size: int, script: str | None, right_to_left: bool) -> pygame.font.Font:
    pygame.font.init()
    face = pygame.font.Font(file, max(size, 1))
    if script:
        face.set_script(script)
    face.set_direction(pygame.DIRECTION_RTL if right_to_left else pygame.DIRECTION_LTR)
    return face


def _printable(text: str) -> str:
    """SDL refuses null characters and the lone surrogates that stand for undecodable bytes in file names."""
    return text if text.isprintable() else "".join(char if char.isprintable() else " " for char in text)
