"""The bar at the bottom: play, step, speed, and the timeline with its population graph."""

from fractions import Fraction
from functools import partial

import pygame
from pygame import FRect

from engine.numbers import brief, readable
from game.features.common.buttons import action_button, first_key
from game.play.feature import TIME, Action, Feature
from game.play.game import Game
from game.play.history.timeline import Timeline
from game.play.pace import MAX, SPEEDS
from game.view.theme import Theme, mix
from game.widgets.canvas import MARGIN, Tip
from game.widgets.controls import ink_on, share_at, slider, square

_REDRAWN_EVERY = 0.1  # seconds, for the graph and the rate, which would be a blur at every frame
_STEP_BUTTONS = (26, "restart", "skip-back"), (60, "back", "step-back"), (144, "step", "step-forward")


class Transport(Feature):
    def __init__(self) -> None:
        self._graph = pygame.Surface((0, 0))
        self._graph_key: object = None
        self._rate = ""
        self._rate_time = -1.0
        self._resume = False  # after a drag on the timeline

    def actions(self, game: Game) -> list[Action]:
        return [
            Action("play", "Play or pause", ("Space", "Enter"), lambda g: g.pace.play(not g.pace.playing), TIME),
            Action("step", "One generation on", (".",), partial(_step, 1), TIME, repeats=True),
            Action("back", "One generation back", (",",), partial(_step, -1), TIME, enabled=_has_past, repeats=True),
            Action("restart", "Back to the start", ("Ctrl+R",), _restart, TIME, enabled=_has_past),
            Action("faster", "Faster", ("+", "="), lambda g: g.pace.faster(), TIME),
            Action("slower", "Slower", ("-",), lambda g: g.pace.slower(), TIME),
        ]

    def draw(self, game: Game) -> None:
        ui = game.ui
        if not game.panel_opacity:
            return
        rect = FRect(0, 0, min(860, ui.area.width - 2 * MARGIN), 56)
        rect.midbottom = ui.area.centerx, ui.area.bottom - MARGIN
        with ui.faded(game.panel_opacity):
            ui.panel(rect)
            for x, name, icon in _STEP_BUTTONS:
                action_button(game, square((rect.x + x, rect.centery), 34), name, icon=icon, flat=True)
            self._draw_play(game, square((rect.x + 102, rect.centery), 40))
            self._draw_speed(game, FRect(rect.x + 168, rect.y + 12, 136, 32))
            self._draw_timeline(game, FRect(rect.x + 414, rect.y + 9, rect.width - 434, 38))

    def _draw_play(self, game: Game, rect: FRect) -> None:
        ui, accent, playing = game.ui, game.theme.accent, game.pace.playing
        ui.box(rect, mix(accent, (255, 255, 255), 0.3 * ui.hovered(rect)), 20)
        ui.icon("pause" if playing else "play", rect.center, 19, ink_on(accent), filled=True)
        ui.tooltip(rect, "Pause" if playing else "Play", first_key(game.actions["play"]))
        if ui.clicked(rect):
            game.do("play")

    def _draw_speed(self, game: Game, rect: FRect) -> None:
        ui = game.ui
        pace = game.pace
        last = len(SPEEDS) - 1
        if (share := slider(ui, rect, pace.stop / last)) is not None:
            pace.set_speed(SPEEDS[round(share * last)])
        ui.tooltip(rect, "Speed", "+ −")
        reached = pace.reached
        if reached is None or game.now - self._rate_time > 3 * _REDRAWN_EVERY:
            lags = reached is not None and reached < 0.9 * pace.speed - 1.5
            self._rate = f"{brief(reached or 0)} gen/s" if lags else ""
            self._rate_time = game.now
        asked = "max" if pace.speed == MAX else f"{brief(pace.speed)} gen/s"
        x, y = rect.right + 8, rect.centery
        ui.text(asked, (x, y - 8 if self._rate else y), 15, weight="semibold")
        if self._rate:
            ui.text(self._rate, (x, y + 10), 13, game.theme.accent if pace.speed == MAX else game.theme.muted)

    def _draw_timeline(self, game: Game, rect: FRect) -> None:
        ui, history, timeline = game.ui, game.history, game.history.timeline
        span = timeline.end - timeline.start
        grip = rect.inflate(16, 12)
        pointed = timeline.start + round(Fraction(share_at(ui, rect)) * span)
        if ui.held(grip):
            if ui.inputs.pressed:
                self._resume = game.pace.playing
            game.pace.play(self._resume and ui.inputs.released)
            if pointed != history.generation:
                history.seek(pointed)
        if ui.hovered(grip):
            ui.tip = Tip(f"Generation {readable(pointed)}", "", FRect(ui.pointer[0], rect.y, 0, 0))
        size = ui.pixels(rect).size
        key = timeline, size, game.theme, game.now // _REDRAWN_EVERY if game.pace.playing else timeline.end
        if key != self._graph_key:
            self._graph = _graph(timeline, size, game.theme, ui.scale)
            self._graph_key = key
        ui.blit(self._graph, rect.topleft)
        x = rect.x + rect.width * (min(history.generation - timeline.start, span) / span if span else 1)
        ui.box(FRect(x - 1, rect.y, 2, rect.height), game.theme.accent, 0)
        ui.box(square((x, rect.y + 1), 9), game.theme.accent, 5)


def _step(generations: int, game: Game) -> None:
    game.seek(game.history.generation + generations)


def _has_past(game: Game) -> bool:
    return game.history.generation > game.history.timeline.start


def _restart(game: Game) -> None:
    game.seek(game.history.timeline.start)
    game.viewpoint.bring_into_view(game.world)


def _graph(timeline: Timeline, size: tuple[int, int], theme: Theme, scale: float) -> pygame.Surface:
    """Drawn at twice the size and shrunk, for smooth edges. Dots along the foot mark the edits."""
    width, height = 2 * size[0], 2 * size[1]
    image = pygame.Surface((width, height), pygame.SRCALPHA)
    image.fill((*theme.graph, 0))
    span = max(timeline.end - timeline.start, 1)
    line = round(3 * scale)
    top = max(population for _, population in timeline.graph) or 1
    points = [
        (width * (generation - timeline.start) / span, (height - line) * (1 - 0.86 * (population / top)))
        for generation, population in timeline.graph
    ]
    points.append((width, points[-1][1]))
    pygame.draw.polygon(image, (*theme.graph, 70), [(0, height), *points, (width, height)])
    pygame.draw.lines(image, theme.graph, False, points, line)
    for x in {width * (chapter.edit.generation - timeline.start) // span for chapter in timeline.chapters[1:]}:
        pygame.draw.circle(image, theme.text, (x, height - 1.5 * line), 1.3 * line)
    return pygame.transform.smoothscale(image, size)
