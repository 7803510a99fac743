"""Identify the selection, or with none the whole world."""

from engine.errors import GlowlifeError
from engine.jobs import Job
from game.library.verdicts import Verdict, verdict_on
from game.play.feature import EDITING, Action, Feature
from game.play.game import Game

_SECONDS = 10.0


class Identify(Feature):
    def actions(self, game: Game) -> list[Action]:
        return [Action("identify-selection", "Identify", ("I",), _identify, EDITING, 40, "Edit")]


def _identify(game: Game) -> None:
    if not game.world.population:
        raise GlowlifeError("There are no live cells to identify")
    selected = game.selected_pattern() if game.selection else None
    whole = game.world.snapshot()

    def examine(job: Job) -> Verdict:
        return verdict_on(selected or whole.pattern(), _SECONDS, lambda _: not job.cancelled)

    def tell(verdict: Verdict) -> None:
        counted = ", counting from now" if whole.generation and verdict.identity.settles_at else ""
        game.toast(f"{verdict}{counted}")

    game.start_job("Identifying", examine, tell)
