"""The one-minute tour. Each stop waits for the person to do it, or to ask to be shown."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from engine.cells import EMPTY, Cells
from engine.pattern import Pattern
from game.library.sources import open_pattern
from game.play.feature import FILES, Action, Feature
from game.play.framing import View
from game.play.game import Game
from game.view.camera import Camera
from game.widgets.controls import button, square

_BLINKER = Cells.of([(-1, 0), (0, 0), (1, 0)])
_WIDTH = 330
_CLOSE_UP = 36  # units a cell
_APPLAUSE = 1.6  # seconds between finishing a stop and the next one, to see what happened


@dataclass(frozen=True)
class TourStop:
    title: str
    words: str
    done: Callable[[Game, int], bool]  # given the generations since it began
    show: Callable[[Game], object]
    arrive: Callable[[Game], object] = lambda _: None


def _empty_world(game: Game) -> None:
    camera = Camera(game.camera.size, zoom=_CLOSE_UP * game.ui.scale).at(0.5, 0.5)
    game.open(Pattern(EMPTY), View(camera, speed=8, playing=False))
    _take("brush", game)


def _take(tool: str, game: Game) -> None:
    if game.is_on("preview"):
        game.do("preview")
    game.do(tool)


def _has_blinker(game: Game, _: int) -> bool:
    return game.world.population == 3 and game.world.extract().shape in (_BLINKER.shape, _BLINKER.turned().shape)


def _launch_glider(game: Game) -> None:
    game.edit(open_pattern("glider").cells.to_cells().moved(4, -4))
    game.pace.play()


STOPS = (
    TourStop(
        "Draw a blinker",
        "Click three cells in a row. A second click takes a cell away.",
        _has_blinker,
        lambda game: game.edit(_BLINKER, clears=game.world.bounds),
        _empty_world,
    ),
    TourStop(
        "See what comes next",
        "Press P for a preview. While it is on, the cell under the pointer says why it lives or dies.",
        lambda game, _: game.is_on("preview"),
        lambda game: game.do("preview"),
    ),
    TourStop(
        "Take two steps",
        "Press the full stop key, twice. The lonely ends die, and cells with three neighbours are born.",
        lambda _, generations: generations >= 2,
        lambda game: game.do("step"),
        lambda game: game.pace.pause(),
    ),
    TourStop(
        "Launch a glider",
        "This is the slingshot. Drag diagonally across an empty place, and let go.",
        lambda game, _: game.pace.playing and game.world.population > 3,
        _launch_glider,
        partial(_take, "slingshot"),
    ),
    TourStop(
        "Zoom out",
        "Scroll down, or press [. The plane has no edge, so a glider flies for ever.",
        lambda game, _: game.camera.zoom < 0.4 * _CLOSE_UP * game.ui.scale,
        lambda game: game.viewpoint.fly_to(game.camera.zoomed(0.25 * _CLOSE_UP * game.ui.scale / game.camera.zoom)),
    ),
    TourStop(
        "That is Life",
        "Tab opens a zoo of ships, guns and stranger things. Your earlier world is there too, under Recent.",
        lambda *_: False,
        lambda game: game.do("patterns"),
        lambda game: game.do("brush"),
    ),
)


class Tour(Feature):
    def __init__(self) -> None:
        self.stop: int | None = None
        self._arrived_at: int = 0  # the generation at which this stop began
        self._done_at: float | None = None

    def actions(self, game: Game) -> list[Action]:
        return [Action("tour", "One-minute tour", (), lambda g: self._go_to(g, 0), FILES, 81)]

    def update(self, game: Game) -> None:
        if self.stop is None:
            return
        if self._done_at is None and STOPS[self.stop].done(game, game.world.generation - self._arrived_at):
            self._done_at = game.now
            game.wake(_APPLAUSE + 0.1)
        elif self._done_at is not None and game.now > self._done_at + _APPLAUSE:
            self._go_to(game, self.stop + 1)

    def forget_world(self, game: Game) -> None:
        """Opening something else ends the tour."""
        if self.stop:
            self.stop = None

    def escape(self, game: Game) -> bool:
        touring = self.stop is not None
        self.stop = None
        return touring

    def draw_world(self, game: Game) -> None:
        if self.stop == 0 and self._done_at is None:
            zoom = game.camera.zoom
            for x, y, _ in _BLINKER:
                place = FRect(game.camera.screen_of(x, y), (zoom, zoom)).inflate(-0.12 * zoom, -0.12 * zoom)
                pygame.draw.rect(game.ui.surface, game.theme.accent, place, round(game.ui.scale), round(zoom / 5))

    def draw(self, game: Game) -> None:
        if self.stop is None:
            return
        ui = game.ui
        theme = game.theme
        stop = STOPS[self.stop]
        last = self.stop == len(STOPS) - 1
        height = 100 + 21 * len(ui.lines(stop.words, _WIDTH - 32, 15))
        rect = ui.at_side(_WIDTH, height)
        ui.panel(rect, 248)
        ui.text(stop.title, (rect.x + 16, rect.y + 24), 18, weight="bold")
        ui.paragraph(stop.words, (rect.x + 16, rect.y + 43), rect.width - 32, 15, theme.muted)
        for number in range(len(STOPS) - 1):
            dot = square((rect.x + 20 + 16 * number, rect.bottom - 28), 9)
            ui.box(dot, theme.accent if number <= self.stop else theme.border, 5)
        corner = FRect(rect.right - 126, rect.bottom - 44, 112, 32)
        if self._done_at is not None:
            ui.icon("check", (corner.right - 16, corner.centery), 24, theme.birth)
        elif button(ui, corner, "Open the zoo" if last else "Show me", fill=theme.accent if last else None):
            self.stop = None if last else self.stop
            stop.show(game)
        if button(ui, square((rect.right - 24, rect.y + 24), 28), icon="x", flat=True, tip="End the tour"):
            self.stop = None

    def _go_to(self, game: Game, stop: int) -> None:
        self.stop, self._done_at = stop, None
        STOPS[stop].arrive(game)
        self._arrived_at = game.world.generation
        game.wake()
