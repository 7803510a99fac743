"""The stamp: a pattern in hand, shown as a ghost under the pointer and put down with a click."""

from dataclasses import replace
from functools import partial

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.numbers import counted
from engine.rules import Rule, rule_title
from game.features.common.cards import Confirm
from game.features.tools import turns
from game.features.tools.options_bar import OptionsBar
from game.features.tools.symmetry import SYMMETRY_BUTTONS, Symmetry
from game.play.feature import Action, Tool
from game.play.game import Game
from game.play.placing import MAX_REWORKED, across_seam, on_grid, put
from game.play.stamps import USE_ITS_RULE


class Stamp(Tool):
    name, icon = "stamp", "stamp"

    def __init__(self, symmetry: Symmetry) -> None:
        self._symmetry = symmetry
        self._question: Confirm | None = None

    def actions(self) -> list[Action]:
        return [
            Action("phase-on", "Stamp's next phase", ("PageDown",), partial(_shift_phase, 1), repeats=True),
            Action("phase-back", "Stamp's previous phase", ("PageUp",), partial(_shift_phase, -1), repeats=True),
        ]

    def press(self, game: Game) -> None:
        """Cells that the world's rule would drop wait for the stamp's own."""
        cells = self._placed(game)
        here = game.world.rule
        rule = game.stamps.held.needed_rule(here)
        self._question = None
        if rule and game.world.population:
            words = f"This pattern is meant for {rule_title(rule)}, and has dying cells that {rule_title(here)} lacks."
            self._question = Confirm("Change the world's rule?", words, USE_ITS_RULE, lambda: _put(game, cells, rule))
        else:
            _put(game, cells, rule)

    def release(self, game: Game) -> None:
        question, self._question = self._question, None
        if question:  # not at the press, which the card would take for a click outside it
            game.withdraw_offer(USE_ITS_RULE)
            game.show(question)

    def cancel(self, game: Game) -> bool:
        if not game.dragging:
            game.use(game.tools[0])
        return True

    def reorient(self, game: Game, how: str) -> None:
        held = game.stamps.held
        if area := held.cells.bounds:
            cells, _ = turns.reoriented(_reworkable(held.cells), area, how, held.rule or game.world.rule)
            game.stamps.change(replace(held, cells=cells))

    def draw_world(self, game: Game) -> None:
        if game.pointing:
            self._symmetry.draw_axes(game)
            game.painter.paint_ghost(game.ui.surface, self._placed(game), game.camera, game.theme.accent, 0.65)

    def draw_options(self, game: Game) -> None:
        buttons = len(game.stamps.recent) + len(turns.BUTTONS) + 2 + len(SYMMETRY_BUTTONS)
        bar = OptionsBar(game, OptionsBar.BUTTON * buttons + 3 * OptionsBar.GAP + 64)
        for index, held in enumerate(game.stamps.recent):
            if bar.pattern(held.cells, held.name, on=index == game.stamps.chosen):
                game.stamps.chosen = index
        bar.gap()
        bar.actions(turns.BUTTONS)
        bar.gap()
        bar.actions({"phase-back": "chevron-left"})
        bar.words(f"Phase {game.stamps.held.phase}", 64)
        bar.actions({"phase-on": "chevron-right"})
        bar.gap()
        bar.actions(SYMMETRY_BUTTONS)

    def _placed(self, game: Game) -> Cells:
        held, here = game.stamps.held, game.world.rule
        cells = held.evolved(here).centred(*game.cell)
        return across_seam(game, self._symmetry.copies(cells, held.rule or here))


def _shift_phase(generations: int, game: Game) -> None:
    held = game.stamps.held
    shifted = replace(held, cells=_reworkable(held.cells), phase=max(held.phase + generations, 0))
    if not shifted.evolved(game.world.rule):
        raise GlowlifeError("The stamp dies out in its next generation")
    game.stamps.change(shifted)


def _put(game: Game, cells: Cells, rule: Rule | None) -> None:
    put(game, cells, rule=rule)
    if 0 < (inside := on_grid(game, cells).population) < cells.population:
        words = f"The edge of this world cut off {counted(cells.population - inside, 'cell')}"
        game.toast(words, "Undo", lambda: game.do("undo"))


def _reworkable(cells: Cells) -> Cells:
    if cells.population > MAX_REWORKED:
        raise GlowlifeError(f"A stamp of over {MAX_REWORKED:,} live cells can be turned only once it is put down")
    return cells
