"""Before the first scene: a dark screen that already answers the keyboard, while the engine loads or compiles."""

import importlib

from engine.jobs import Job
from engine.warming import WarmUps, warm_first
from game.screensaver.display import Display
from game.view.text import render_text

_COMPILING = "Glowlife is tuning itself to this computer"
_GREY = (130, 135, 170)


def show_loading_screen(display: Display, warm_ups: WarmUps) -> bool:
    """Returns False if the show is ended first."""

    def work(job: Job) -> None:
        warm_first(warm_ups, job.report, helped=False)  # a second process would take the show past 300 MB
        importlib.import_module("game.screensaver.show")

    job = Job("", work)
    while job.running:
        if display.ending():
            return False
        for screen in display.screens:
            surface = screen.surface
            surface.fill("black")
            if job.share is not None:
                words = render_text(f"{_COMPILING}: {job.share:.0%}", max(surface.width // 70, 10), _GREY)
                surface.blit(words, words.get_rect(center=surface.get_rect().center))
            screen.flip()
        job.wait(0.03)
    job.finish()
    return True
