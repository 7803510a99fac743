"""The slingshot: drag to aim, see the path, and let a ship go."""

import math

import pygame

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.rules import PLANE, Rule
from game.features.tools.options_bar import OptionsBar
from game.features.tools.ships import Ship, fleet
from game.features.tools.strokes import Position
from game.features.tools.symmetry import SYMMETRY_BUTTONS, Symmetry
from game.play.feature import Tool
from game.play.game import Game
from game.play.placing import across_seam, put
from game.view.theme import mix

_DEAD_ZONE = 8  # units: a shorter drag keeps the last aim


class Slingshot(Tool):
    name, icon = "slingshot", "send"

    def __init__(self, symmetry: Symmetry) -> None:
        self._symmetry = symmetry
        self._fleets: dict[Rule, list[list[Ship]] | None] = {}  # None while it is being worked out
        self._favourite = 0  # the kind to fire when several fly the same way
        self._from: Position | None = None
        self._aim = 1.0, 1.0

    def press(self, game: Game) -> None:
        self._from = game.cell

    def drag(self, game: Game) -> None:
        if self._from:
            aim = game.ui.inputs.pixel - self._start_on_screen(game, self._from)
            if aim.length() > max(_DEAD_ZONE * game.ui.scale, game.camera.zoom):
                self._aim = aim.x, aim.y

    def release(self, game: Game) -> None:
        start, self._from, ship = self._from, None, self._ship(game)
        if self._fleet(game) == []:
            raise GlowlifeError("No spaceship is known for this rule")
        if start and ship:
            put(game, self._launched(game, ship, start))
            game.pace.play()

    def cancel(self, game: Game) -> bool:
        aiming = self._from is not None
        self._from = None
        return aiming

    def draw_world(self, game: Game) -> None:
        ship = self._ship(game)
        if ship is None or not (self._from or (game.pointing and game.panel_opacity)):
            return
        self._symmetry.draw_axes(game)
        if self._from:
            self._draw_path(game, self._start_on_screen(game, self._from), pygame.Vector2(ship.heading).normalize())
        cells = self._launched(game, ship, self._from or game.cell)
        game.painter.paint_ghost(game.ui.surface, cells, game.camera, game.theme.accent, 1 if self._from else 0.45)

    def draw_options(self, game: Game) -> None:
        kinds = self._fleet(game)
        if not kinds:
            words = "Looking for ships…" if kinds is None else "No ship is known for this rule"
            OptionsBar(game, 250).words(words, 250)
            return
        bar = OptionsBar(game, 156 + 2 * OptionsBar.GAP + OptionsBar.BUTTON * (len(kinds) + len(SYMMETRY_BUTTONS)))
        bar.words("Drag to aim, then let go", 156)
        bar.gap()
        ship = self._ship(game)
        for index, kind in enumerate(kinds):
            if bar.pattern(kind[0].phases[0], kind[0].name, on=ship in kind):
                self._favourite, self._aim = index, max(kind, key=self._alignment).heading
        bar.gap()
        bar.actions(SYMMETRY_BUTTONS)

    def _fleet(self, game: Game) -> list[list[Ship]] | None:
        rule = game.world.rule.on(PLANE)
        if rule not in self._fleets:
            self._fleets[rule] = None
            game.start_job("", lambda _: fleet(rule), lambda kinds: self._fleets.update({rule: kinds}))
        return self._fleets[rule]

    def _ship(self, game: Game) -> Ship | None:
        kinds = self._fleet(game) or []
        ships = (ship for kind in kinds[self._favourite : self._favourite + 1] + kinds for ship in kind)
        return max(ships, key=self._alignment, default=None)

    def _alignment(self, ship: Ship) -> float:
        (across, down), (aim_x, aim_y) = ship.heading, self._aim
        return round((across * aim_x + down * aim_y) / math.hypot(across, down), 6)

    def _launched(self, game: Game, ship: Ship, cell: Position) -> Cells:
        cells = ship.phases[game.world.generation % 2].centred(*cell)
        return across_seam(game, self._symmetry.copies(cells, game.world.rule))

    def _start_on_screen(self, game: Game, cell: Position) -> pygame.Vector2:
        return pygame.Vector2(game.camera.screen_of(*cell)) + pygame.Vector2(game.camera.zoom / 2)

    def _draw_path(self, game: Game, start: pygame.Vector2, heading: pygame.Vector2) -> None:
        surface, scale, theme = game.ui.surface, game.ui.scale, game.theme
        if not surface.get_rect().inflate(surface.size).collidepoint(start):
            return
        pygame.draw.aaline(surface, theme.muted, start, game.ui.inputs.pixel)
        pitch = 18 * scale
        reach = math.hypot(*surface.size)
        for dot in range(int(reach / pitch)):
            distance = 3 * game.camera.zoom + pitch * (dot + game.now * 3 % 1)
            colour = mix(theme.accent, theme.background, min(distance / reach, 0.7))
            pygame.draw.aacircle(surface, colour, start + heading * distance, 2.5 * scale)
