"""A quiet line or two in a corner, which comes and goes."""

import functools

import pygame

from game.screensaver.scene import Scene, scale_of
from game.view.camera import ease
from game.view.text import caption_plate, fresh_text, shortened, word_wrapped
from game.view.theme import Theme, mix

_APPEARS_AT = 2.5  # seconds into a scene
_FADE_SECONDS = 1.2
_CAPTION_SECONDS = 10
_HINT_SECONDS = 6
_LEAST_SCALE = 0.65
_NARROWEST = 480  # pixels: a preview has no room for words


def draw_caption(surface: pygame.Surface, scene: Scene, theme: Theme, seconds: float, on_left: bool) -> None:
    shown = seconds - _APPEARS_AT
    opacity = ease(min(shown, _CAPTION_SECONDS - shown) / _FADE_SECONDS)
    if not opacity or not scene.pattern.name or surface.width < _NARROWEST:
        return
    scale = _text_scale(surface)
    plate = _plate(scene.pattern.name, scene.note, theme, scale, min(620 * scale, surface.width * 0.7))
    margin = round(40 * scale)
    x = margin if on_left else surface.width - margin - plate.width
    rise = (1 - ease(min(shown / _FADE_SECONDS, 1))) * 12 * scale
    plate.set_alpha(round(255 * opacity))
    surface.blit(plate, (x, surface.height - margin - plate.height + rise))


def draw_hint(surface: pygame.Surface, words: str, theme: Theme, seconds: float) -> None:
    """At the top, for the show's first few seconds."""
    if opacity := ease(min(seconds, _HINT_SECONDS - seconds) / _FADE_SECONDS):
        plate = _plate("", words, theme, _text_scale(surface), surface.width * 0.8)
        plate.set_alpha(round(255 * opacity))
        surface.blit(plate, plate.get_rect(midtop=(surface.width // 2, plate.height)))


def _text_scale(surface: pygame.Surface) -> float:
    return max(scale_of(surface.get_size()), _LEAST_SCALE)


@functools.lru_cache(maxsize=4)
def _plate(title: str, note: str, theme: Theme, scale: float, width: float) -> pygame.Surface:
    title_size = round(30 * scale)
    note_size = round(19 * scale)
    note_colour = mix(theme.muted, theme.text, 0.35)
    lines = [fresh_text(line, note_size, note_colour) for line in word_wrapped(note[:400], width, note_size)[:4]]
    if title:
        title = shortened(title, width, title_size, "semibold")
        lines.insert(0, fresh_text(title, title_size, theme.text, "semibold"))
    gap = round(20 * scale)
    return caption_plate(
        lines, theme.background, opacity=215, padding=(2 * gap, gap), top=gap * 2 // 5, radius=round(14 * scale)
    )
