"""The screensaver's loop."""

import time

from game.screensaver.caption import draw_hint
from game.screensaver.director import Director
from game.screensaver.display import Display, Ending
from game.screensaver.options import ShowOptions

_WORK_SECONDS = 0.03  # that a world may take in one frame
_LONGEST_NAP = 0.03  # between two looks at the keyboard and the mouse


def run_show(display: Display, options: ShowOptions, hint: str = "") -> tuple[Ending, list[Director]]:
    """Each screen gets a show of its own. Returns why it ended, and the directors as they were then."""
    directors = [Director(options, screen.surface.get_size(), number) for number, screen in enumerate(display.screens)]
    began = due = time.perf_counter()
    while True:
        for director, screen in zip(directors, display.screens, strict=True):
            director.advance(screen.surface.get_size(), time.perf_counter() + _WORK_SECONDS)
            director.draw(screen.surface)
            if hint and screen is display.screens[0] and director.current:
                draw_hint(screen.surface, hint, director.current.painter.theme, time.perf_counter() - began)
            if ending := display.ending():  # xscreensaver takes its window away just after it says so
                return ending, directors
            screen.flip()
        due = max(due + 1 / options.fps, time.perf_counter())
        while not (ending := display.ending()) and (spare := due - time.perf_counter()) > 0:
            time.sleep(min(spare, _LONGEST_NAP))
        if ending:
            return ending, directors
