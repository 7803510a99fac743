"""A quiet line or two in a corner, which comes and goes."""

import functools

import pygame

from game.screensaver.scene import Scene, scale_of
from game.view.camera import ease
from game.view.text import fresh_text, shortened, word_wrapped
from game.view.theme import Theme, mix

_APPEARS, _FADE_SECONDS, _SECONDS = 2.5, 1.2, 10
_HINT_SECONDS = 6
_LEAST_SCALE = 0.65
_NARROWEST = 480  # pixels: a preview has no room for words


def draw_caption(surface: pygame.Surface, scene: Scene, theme: Theme, seconds: float, on_left: bool) -> None:
    shown = seconds - _APPEARS
    opacity = ease(min(shown, _SECONDS - shown) / _FADE_SECONDS)
    if not opacity or not scene.pattern.name or surface.width < _NARROWEST:
        return
    scale = max(scale_of(surface.get_size()), _LEAST_SCALE)
    plate = _plate(scene.pattern.name, scene.note, theme, scale, min(620 * scale, surface.width * 0.7))
    margin = round(40 * scale)
    x = margin if on_left else surface.width - margin - plate.width
    rise = (1 - ease(min(shown / _FADE_SECONDS, 1))) * 12 * scale
    plate.set_alpha(round(255 * opacity))
    surface.blit(plate, (x, surface.height - margin - plate.height + rise))


def draw_hint(surface: pygame.Surface, words: str, theme: Theme, seconds: float) -> None:
    """At the top, for the show's first few seconds."""
    if opacity := ease(min(seconds, _HINT_SECONDS - seconds) / _FADE_SECONDS):
        plate = _plate("", words, theme, max(scale_of(surface.get_size()), _LEAST_SCALE), surface.width * 0.8)
        plate.set_alpha(round(255 * opacity))
        surface.blit(plate, plate.get_rect(midtop=(surface.width // 2, plate.height)))


@functools.lru_cache(maxsize=4)
def _plate(title: str, note: str, theme: Theme, scale: float, width: float) -> pygame.Surface:
    large, small, padding = round(30 * scale), round(19 * scale), round(20 * scale)
    lines = [fresh_text(shortened(title, width, large, "semibold"), large, theme.text, "semibold")] if title else []
    colour = mix(theme.muted, theme.text, 0.35)
    lines += [fresh_text(line, small, colour) for line in word_wrapped(note[:400], width, small)[:4]]
    size = max(line.width for line in lines) + 2 * padding, sum(line.height for line in lines) + padding
    plate = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(plate, (*theme.background, 215), plate.get_rect(), border_radius=round(14 * scale))
    y = padding * 2 // 5
    for line in lines:
        plate.blit(line, (padding, y))
        y += line.height
    return plate
