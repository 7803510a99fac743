"""The card that names the object under a resting pointer."""

import math

import pygame
from pygame import FRect

from engine.jobs import Job
from engine.pattern import Pattern
from engine.rect import Rect
from engine.warming import trials_are_ready
from engine.world import Moment
from game.features.guide.specimens import Specimen, cells_near, specimen_at
from game.play.feature import Feature
from game.play.game import Game
from game.widgets.canvas import MARGIN

_REST = 0.2  # seconds before the first look
_LOOK_AGAIN, _CONFIRM = 0.2, 1.0  # seconds between looks: with nothing found, and with something
_TREMOR = 4  # units that a resting pointer may move
_REACH = 10  # units
_LEAST_ZOOM = 0.25  # pixels a cell
SURROUNDINGS = 128  # cells on each side


def sample_round(game: Game, cell: tuple[int, int], radius: int = SURROUNDINGS) -> Pattern:
    world = game.world
    return Pattern(cells_near(world, Rect(*cell, 1, 1).grown(radius)), world.rule, world.generation)


class HoverLabel(Feature):
    """It holds on to what it has found until the pointer moves, so the card travels with a ship."""

    def __init__(self) -> None:
        self.specimen: Specimen | None = None
        self._pointer = 0.0, 0.0
        self._zoom = 0.0
        self._job: Job | None = None
        self._looked_when: Moment | None = None  # of the last look from here
        self._looked_at = 0, 0
        self._due = self._shown_at = 0.0

    def update(self, game: Game) -> None:
        if self._has_moved(game) or not self._is_wanted(game) or self._has_lost_it(game):
            self._start_over(game)
        elif game.now >= self._due and self._job not in game.jobs:
            self._look(game)

    def draw(self, game: Game) -> None:
        """Over the tool's marks. It never takes the pointer, so drawing goes on through it."""
        if self.specimen is None or game.cards:
            return
        ui, theme, specimen = game.ui, game.theme, self.specimen
        outline = self._outline(game, specimen)
        invitation = " · G to follow" if specimen.found.moves and not game.viewpoint.follows else ""
        facts = specimen.facts + invitation
        width = max(ui.text_width(specimen.name, 16, "bold"), ui.text_width(facts, 13)) + 25
        card = FRect(outline.right + 12, outline.top - 24, min(width, 400), 50)
        if card.right > ui.area.right - MARGIN or card.collidelist(ui.shown) >= 0:
            card.right = outline.left - 12
        card.clamp_ip(ui.area.inflate(-2 * MARGIN, -2 * MARGIN))
        with ui.faded(min(game.panel_opacity, (game.now - self._shown_at) / 0.12)):
            _draw_outline(game, outline)
            ui.box(card, theme.panel, 10, theme.border, 240)
            ui.text(specimen.name, (card.x + 12, card.y + 16), 16, weight="bold", width=card.width - 22)
            ui.text(facts, (card.x + 12, card.y + 35), 13, theme.muted, width=card.width - 22)

    def _start_over(self, game: Game) -> None:
        if self._job:
            self._job.cancel()
        if self.specimen:
            game.wake()
        self.specimen = None
        self._looked_when = None
        self._due = game.now + _REST
        self._pointer, self._zoom = game.ui.pointer, game.camera.zoom

    def _is_wanted(self, game: Game) -> bool:
        learning = game.is_on("counts") or game.is_on("preview")  # then the pointer has another label
        resting = game.pointing and not game.ui.inputs.down
        return resting and not learning and game.panel_opacity > 0 and game.camera.zoom >= _LEAST_ZOOM

    def _has_moved(self, game: Game) -> bool:
        pointer = game.ui.pointer
        if self.specimen and self._outline(game, self.specimen).collidepoint(pointer):
            self._pointer = pointer  # a move within the object is none
        return math.dist(pointer, self._pointer) > _TREMOR or game.camera.zoom != self._zoom

    def _has_lost_it(self, game: Game) -> bool:
        specimen, looked = self.specimen, self._looked_when
        if specimen is None or looked is None:
            return False
        edited = looked.world is not game.world or looked.revision != game.world.revision
        in_sight = self._outline(game, specimen).colliderect(game.ui.area)
        return edited or not in_sight or not specimen.is_in(game.world)

    def _look(self, game: Game) -> None:
        known = self.specimen
        if known:  # look where it has got to
            x, y = known.centre_at(game.world.generation)
            cell = math.floor(x), math.floor(y)
            reach = max(known.size) / 2 + 1
        else:
            cell = game.cell
            reach = max(_REACH * game.ui.scale / game.camera.zoom, 1.5)
        self._due = game.now + _LOOK_AGAIN
        nothing_new = game.world.moment == self._looked_when and (known or cell == self._looked_at)
        if nothing_new or not trials_are_ready():
            return
        thorough = self._looked_when is None or known is not None or not game.pace.playing
        sample = sample_round(game, cell, SURROUNDINGS if thorough else SURROUNDINGS // 3)
        self._looked_when = game.world.moment
        self._looked_at = cell

        def show(specimen: Specimen | None) -> None:
            self._shown_at = self._shown_at if known else game.now
            self.specimen = specimen
            self._due = game.now + (_CONFIRM if specimen else _LOOK_AGAIN)
            game.wake(0.2)

        if sample.cells:
            self._job = game.start_job("", lambda _: specimen_at(sample, cell, reach, thorough), show)

    @staticmethod
    def _outline(game: Game, specimen: Specimen) -> FRect:
        camera, scale = game.camera, game.ui.scale
        x, y = camera.screen_of(*specimen.centre_at(game.world.generation))
        width, height = (max(side * camera.zoom / scale + 8, 20) for side in specimen.size)
        return FRect(0, 0, width, height).move_to(center=(x / scale, y / scale))


def _draw_outline(game: Game, outline: FRect) -> None:
    ui = game.ui
    if max(outline.size) <= 240:
        ui.box(outline, None, 8, game.theme.accent)
    elif ui.opacity > 0.5:  # a smooth box is an image, and this one would be mostly nothing
        shown = ui.pixels(outline.clip(ui.area.inflate(40, 40)))
        pygame.draw.rect(ui.surface, game.theme.accent, shown, max(round(ui.scale), 1), round(8 * ui.scale))
