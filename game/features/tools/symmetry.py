"""Mirror, four-fold and eight-fold symmetry, which all the painting tools share."""

from functools import partial

import pygame

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.rules import Rule
from engine.symmetries import about_origin, is_hexagonal, orientations
from game.play.feature import Action, Feature
from game.play.game import Game
from game.play.placing import MAX_REWORKED
from game.view.theme import mix

FOLDS = {
    1: ("No symmetry", "ban"),
    2: ("Mirror", "columns-2"),
    4: ("Four-fold", "grid-2x2"),
    8: ("Eight-fold", "loader"),
}
SYMMETRY_BUTTONS = {f"symmetry-{fold}": icon for fold, (_, icon) in FOLDS.items()}
_AXES = ((0, 1), (1, 0), (1, 1), (1, -1))
_HEXAGONAL_AXES = ((1, 2), (1, 0), (0, 1), (1, 1), (2, 1), (1, -1))


class Symmetry(Feature):
    """About the cell that was in the middle of the view when it was chosen, or when that cell left the view."""

    def __init__(self) -> None:
        self.fold = 1
        self.centre = 0, 0

    def actions(self, game: Game) -> list[Action]:
        def action(fold: int, label: str) -> Action:
            choose = partial(self._choose, fold)
            return Action(f"symmetry-{fold}", label, (), choose, rank=20, on=lambda _: self.fold == fold)

        return [action(fold, label) for fold, (label, _) in FOLDS.items()]

    def _choose(self, fold: int, game: Game) -> None:
        if self.fold == 1:
            self.centre = game.camera.middle_cell
        self.fold = fold
        if self.count(game.world.rule) != fold:
            game.toast("In a hexagonal rule this symmetry is twelve-fold")

    def update(self, game: Game) -> None:
        if self.fold > 1 and not game.dragging and not game.camera.visible.contains(*self.centre):
            self.centre = game.camera.middle_cell

    def copies(self, cells: Cells, rule: Rule) -> Cells:
        """The cells with their reflections in the mirror lines of a rule's lattice."""
        if self.fold == 1 or not cells:
            return cells
        if cells.population * self.count(rule) > MAX_REWORKED:
            raise GlowlifeError("That is too many cells to mirror: turn symmetry off")
        x, y = self.centre
        parts = [cells.moved(-x, -y)]
        if self.fold == 8:
            parts = orientations(parts[0], rule)
        else:
            for flip in ("flip-x", "flip-y")[: self.fold // 2]:
                parts += [about_origin(part, flip, rule) for part in parts]
        return Cells.union(parts).moved(x, y)

    def count(self, rule: Rule) -> int:
        """Of the copies. Hexagons have six mirror lines where squares have four."""
        return 12 if self.fold == 8 and is_hexagonal(rule) else self.fold

    def draw_axes(self, game: Game) -> None:
        surface = game.ui.surface
        half = game.camera.zoom / 2
        centre = pygame.Vector2(game.camera.screen_of(*self.centre)) + pygame.Vector2(half, half)
        colour = mix(game.theme.background, game.theme.accent, 0.4)
        rule = game.world.rule
        axes = (_HEXAGONAL_AXES if is_hexagonal(rule) else _AXES)[: self.count(rule) // 2]
        for axis in axes if surface.get_rect().inflate(512, 512).collidepoint(centre) else ():
            reach = pygame.Vector2(axis) * 2 * max(surface.size)
            pygame.draw.line(surface, colour, centre - reach, centre + reach)
