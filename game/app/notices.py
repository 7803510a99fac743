"""Toasts and the progress of jobs, stacked above the transport bar."""

import time
from collections.abc import Callable

from pygame import FRect

from engine.numbers import readable
from game.play.game import Game, Toast
from game.view.text import sentence
from game.widgets.controls import button, progress, square

_ABOVE = 142  # clear of the transport bar and the tool's options
_BY_DOUBLINGS_FROM = 2**26  # generations: only a run that keeps doubling its speed gets further
_SHOWN_AFTER = 0.2  # seconds: a quicker job would only flicker


def draw_notices(game: Game) -> None:
    game.toasts = [toast for toast in game.toasts if toast.until > game.now]
    bottom = game.ui.area.bottom - (16 if any(card.hides_panels for card in game.cards) else _ABOVE)
    for job in game.jobs:
        if job.label and not job.cancelled and time.perf_counter() - job.began > _SHOWN_AFTER:
            bottom = _draw_progress(game, job.label, job.share, job.cancel, bottom) - 8
    goal = game.history.seeking
    if goal is not None and time.perf_counter() - game.history.departure.when > _SHOWN_AFTER:
        bottom = _draw_seeking(game, goal, bottom) - 8
    for toast in reversed(game.toasts[-1:] if game.cards else game.toasts):  # more would hide the card's buttons
        with game.ui.faded((toast.until - game.now) / 0.3):
            bottom = _draw_toast(game, toast, bottom) - 8


def _draw_seeking(game: Game, goal: int, bottom: float) -> float:
    start = game.history.departure.generation
    done, whole = game.world.generation - start, goal - start
    share = done / whole if whole < _BY_DOUBLINGS_FROM else done.bit_length() / whole.bit_length()
    return _draw_progress(game, f"Going to generation {readable(goal)}", share, game.history.stop_seeking, bottom)


def _draw_progress(game: Game, label: str, share: float | None, cancel: Callable[[], None], bottom: float) -> float:
    ui = game.ui
    rect = FRect(0, 0, 380, 54).move_to(midbottom=(ui.area.centerx, bottom))
    ui.panel(rect, 248)
    ui.text(label, (rect.x + 16, rect.y + 19), width=rect.width - 70)
    progress(ui, FRect(rect.x + 16, rect.bottom - 17, rect.width - 70, 5), share)
    if button(ui, square((rect.right - 27, rect.centery), 32), icon="x", flat=True, tip="Cancel"):
        cancel()
    return rect.top


def _draw_toast(game: Game, toast: Toast, bottom: float) -> float:
    ui, theme = game.ui, game.theme
    left = 42 if toast.error else 16
    right = ui.text_width(toast.button, 15, "semibold") + 46 if toast.button else 16
    lines = ui.lines(sentence(toast.words[:1000]), 620 - left - right)[:5]
    width = max(map(ui.text_width, lines), default=0) + left + right
    rect = FRect(0, 0, width, 21 * len(lines) + 21).move_to(midbottom=(ui.area.centerx, bottom))
    ui.box(rect, theme.panel, 12, theme.death if toast.error else theme.border, 248)
    if toast.error:
        ui.icon("circle-alert", (rect.x + 23, rect.centery), 18, theme.death)
    for number, line in enumerate(lines):
        ui.text(line, (rect.x + left, rect.y + 21 + 21 * number))
    if toast.run:  # other toasts let the pointer through to the world
        ui.cover(rect)
        if button(ui, FRect(rect.right - right + 14, rect.centery - 15, right - 20, 30), toast.button, on=True):
            toast.until = game.now
            with game.reporting():
                toast.run()
    return rect.top
