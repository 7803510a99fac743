"""Identify the selection, or with none the whole world."""

from engine.errors import GlowlifeError
from engine.jobs import Job
from game.features.tools.select import selected_pattern, selection
from game.library.verdicts import Verdict, verdict_on
from game.play.game import Game

_SECONDS = 10.0


def identify_selection(game: Game) -> None:
    if not game.world.population:
        raise GlowlifeError("There are no live cells to identify")
    selected, whole = selected_pattern(game) if selection(game) else None, game.world.snapshot()

    def examine(job: Job) -> Verdict:
        return verdict_on(selected or whole.pattern(), _SECONDS, lambda _: not job.cancelled)

    def tell(verdict: Verdict) -> None:
        counted = ", counting from now" if whole.generation and verdict.identity.settles_at else ""
        game.toast(f"{verdict}{counted}")

    game.start_job("Identifying", examine, tell)
