"""The settings that are needed before the window opens, and so before anything slow is imported."""

import pygame

from engine.errors import GlowlifeError
from game.storage.settings import Settings
from game.view.theme import DEFAULT_THEME, Theme, load_theme
from game.view.window import start_video


def last_theme(settings: Settings) -> Theme:
    try:
        return load_theme(settings.get("theme", DEFAULT_THEME))
    except GlowlifeError as error:
        settings.messages.append(str(error))
        return load_theme()


def last_size(settings: Settings) -> tuple[int, int] | None:
    """None if there is none, or if it does not fit today's desktop."""
    start_video()
    width, height = settings.get("width", 0), settings.get("height", 0)
    most_width, most_height = pygame.display.get_desktop_sizes()[0]
    return (width, height) if 320 <= width <= most_width and 240 <= height <= most_height else None
