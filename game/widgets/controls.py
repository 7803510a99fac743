"""The controls. Each draws itself and returns what the person did with it in this frame."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from pygame import FRect

from game.view.theme import Colour, mix
from game.widgets.canvas import Canvas, Point


def button(
    ui: Canvas,
    rect: FRect,
    label: str = "",
    *,
    icon: str = "",
    on: bool = False,
    fill: Colour | None = None,
    flat: bool = False,
    enabled: bool = True,
    tip: str = "",
    keys: str = "",
) -> bool:
    """Whether it was clicked. `on` lights it as chosen, `fill` makes it the main one, `flat` drops its outline."""
    theme = ui.theme
    hovered = ui.hovered(rect)
    lit = hovered and enabled
    ink = theme.text if label or lit else mix(theme.muted, theme.text, 0.25)
    with ui.faded(1 if enabled else 0.35):
        if fill:
            ui.box(rect, mix(fill, (255, 255, 255), 0.18 * lit), 9)
            ink = ink_on(fill)
        elif on:
            ui.box(rect, mix(theme.panel, theme.accent, 0.3 if lit else 0.22), 9, theme.accent)
            ink = theme.accent
        elif lit or not flat:
            ui.box(rect, mix(theme.panel, theme.text, 0.12 if lit else 0.04), 9, None if flat else theme.border)
        if label:
            room = 22 if icon else 0
            width = min(ui.text_width(label, 15, "semibold"), rect.width - room - 6)
            left = rect.centerx - (width + room) / 2
            ui.text(label, (left + room, rect.centery), 15, ink, "semibold", width=width + 1)
        if icon:
            centre = (left + 8, rect.centery) if label else rect.center
            ui.icon(icon, centre, 16 if label else min(rect.size) * 0.56, ink)
    if tip:
        ui.tooltip(rect, tip, keys)
    return ui.clicked(rect) and enabled


def ink_on(fill: Colour) -> Colour:
    """Dark or white, whichever reads better."""
    return (10, 12, 24) if 0.3 * fill[0] + 0.59 * fill[1] + 0.11 * fill[2] > 155 else (255, 255, 255)


def toggle(ui: Canvas, rect: FRect, label: str, on: bool) -> bool:
    """A switch with its label. Returns the new state."""
    track = FRect(rect.x, rect.centery - 10, 36, 20)
    ui.box(track, ui.theme.accent if on else ui.theme.border, 10)
    ui.box(FRect(track.x + (19 if on else 3), track.y + 3, 14, 14), ui.theme.panel if on else ui.theme.text, 7)
    ui.text(label, (track.right + 10, rect.centery), width=rect.width - 46)
    return on != ui.clicked(rect)


def slider(ui: Canvas, rect: FRect, share: float) -> float | None:
    """Shows a share from 0 to 1. Returns the new one while it is dragged."""
    track = FRect(rect.x + 8, rect.centery - 2, rect.width - 16, 4)
    dragged = share_at(ui, track) if ui.held(rect) else None
    progress(ui, track, share)
    radius = 9 if dragged is not None or ui.hovered(rect) else 8
    ui.box(square((track.x + track.width * share, rect.centery), 2 * radius), ui.theme.text, radius)
    return dragged


def share_at(ui: Canvas, rect: FRect) -> float:
    """How far across a rectangle the pointer is, from 0 to 1."""
    return min(max((ui.pointer[0] - rect.x) / rect.width, 0.0), 1.0)


def progress(ui: Canvas, rect: FRect, share: float | None) -> None:
    """A bar. With no share known, a piece of it sweeps to and fro."""
    ui.box(rect, ui.theme.border, rect.height / 2)
    start, length = 0.0, share
    if length is None:
        start = 0.35 * (1 - math.cos(3 * ui.now))
        length = 0.3
        ui.animating = True
    bar = FRect(rect.x + rect.width * start, rect.y, rect.width * min(length, 1), rect.height)
    ui.box(bar, ui.theme.accent, rect.height / 2)


def keycap(ui: Canvas, keys: str, right: Point) -> FRect:
    """The name of a key, in a little box that ends at `right`."""
    rect = FRect(0, 0, max(ui.text_width(keys, 12, "semibold") + 12, 20), 20).move_to(midright=right)
    ui.box(rect, mix(ui.theme.panel, ui.theme.text, 0.08), 5, ui.theme.border)
    ui.text(keys, rect.center, 12, mix(ui.theme.muted, ui.theme.text, 0.5), "semibold", "center")
    return rect


def square(centre: Point, side: float) -> FRect:
    return FRect(centre[0] - side / 2, centre[1] - side / 2, side, side)


class Scroll:
    """A scrolling area. Keep one between frames: `with scroll.area(ui, rect, height) as top:`."""

    def __init__(self) -> None:
        self.offset = self.target = 0.0

    def reveal(self, top: float, bottom: float, height: float) -> None:
        """Bring a stretch of the contents into an area so high."""
        self.target = min(max(self.target, bottom - height), top)

    @contextmanager
    def area(self, ui: Canvas, rect: FRect, height: float) -> Iterator[float]:
        """Yields the y at which contents so high begin. The bar takes the 12 units at the right."""
        spare = max(height - rect.height, 0)
        if ui.hovered(rect):
            self.target -= 70 * ui.inputs.wheel
        if spare:
            track = FRect(rect.right - 12, rect.y, 12, rect.height)
            length = max(rect.height**2 / height, 28)
            travel = max(rect.height - length, 1)
            if ui.held(track):
                self.offset = self.target = spare * (ui.pointer[1] - rect.y - length / 2) / travel
            thumb = FRect(track.x + 5, rect.y + travel * min(max(self.offset / spare, 0), 1), 6, length)
            ui.box(thumb, ui.theme.muted if ui.hovered(track) else ui.theme.border, 3)
        self.target = min(max(self.target, 0), spare)
        gap = self.target - self.offset
        self.offset = min(max(self.offset + 0.35 * gap if abs(gap) > 1 else self.target, 0), spare)
        ui.animating |= self.offset != self.target
        with ui.clipped(rect):
            yield rect.y - self.offset
