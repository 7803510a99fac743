"""Quitting waits for the files that are being saved, a live recording among them."""

from game.jobs import Job
from game.play.game import Game, Layer
from game.play.studio import Studio


class Leaving(Layer):
    def __init__(self) -> None:
        self._awaited: list[Job] = []

    def update(self, game: Game) -> None:
        if self._awaited:
            if not game.running or any(job in game.jobs for job in self._awaited):
                return  # to quit a second time is to quit now
            game.running = any(job.failed for job in self._awaited)  # stay, so that the reason can be read
            self._awaited = []
        if not game.running:
            game.part(Studio).stop(game)
            self._awaited = [job for job in game.jobs if job.saves and not job.cancelled]
            if self._awaited:
                game.running = True
                game.toast("Glowlife will close once the file is saved.", "Quit now", lambda: game.do("quit"))
