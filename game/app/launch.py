"""The window until the game is ready: its size, its theme and a progress screen. Nothing here is slow to import."""

import math
import time

import pygame
from pygame import FRect

from engine.errors import GlowlifeError
from engine.jobs import Job
from game.storage.settings import Settings
from game.view.theme import DEFAULT_THEME, Theme, load_theme, mix
from game.view.window import Window, room_for_a_window, start_video
from game.widgets.canvas import Canvas
from game.widgets.controls import progress, square

# Four generations of a glider, after which it is one cell further down and to the right.
_GLIDER = (
    ((1, 0), (2, 1), (0, 2), (1, 2), (2, 2)),
    ((0, 1), (2, 1), (1, 2), (2, 2), (1, 3)),
    ((2, 1), (0, 2), (2, 2), (1, 3), (2, 3)),
    ((1, 1), (2, 2), (3, 2), (1, 3), (2, 3)),
)
_COMPILING = "Tuning the engine to this computer. Only the first launch needs it."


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
    most_width, most_height = room_for_a_window()
    return (width, height) if 320 <= width <= most_width and 240 <= height <= most_height else None


def wait_for(job: Job, window: Window, theme: Theme) -> bool:
    """Show a job's progress until it ends. Returns False if the window is closed first."""
    ui = Canvas(window.surface, theme)
    shown = 0.0
    while job.running:
        for event in window.events():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE) or getattr(event, "key", None) == pygame.K_ESCAPE:
                return False
        ui.begin(window.surface, theme, window.density)
        ui.now = time.perf_counter() - job.began
        ui.surface.fill(theme.background)
        x, y = ui.area.center
        _draw_glider(ui, x, y - 90)
        ui.text("Glowlife", (x, y + 20), 44, weight="bold", anchor="center")
        if job.share is not None:  # the steps are few and long, so creep on between them
            shown = max(shown + (min(job.share + 0.6, 1) - shown) * 0.006, shown + (job.share - shown) * 0.1, shown)
            ui.text(_COMPILING, (x, y + 104), 15, theme.muted, anchor="center")
        progress(ui, FRect(x - 150, y + 70, 300, 6), None if job.share is None else shown)
        window.flip()
        job.wait(1 / 30)
    return True


def _draw_glider(ui: Canvas, x: float, y: float) -> None:
    """It flies on the spot, with its last few generations fading behind it."""
    now = ui.now * 5
    for generation in range(math.floor(now) - 7, math.floor(now) + 1):
        age = math.floor(now) - generation
        colour = mix(ui.theme.trails[0], ui.theme.background, age / 8) if age else ui.theme.accent
        for column, row in _GLIDER[generation % 4]:
            shift = generation // 4 - now / 4 - 0.75
            ui.box(square((x + 26 * (column + shift), y + 26 * (row + shift)), 22), colour, 7)
