"""The one loop: events, then the world until the frame's deadline, then paint."""

import contextlib
import time
from collections import deque

import pygame

from engine.errors import GlowlifeError
from game.app.input_router import InputRouter
from game.app.notices import draw_notices
from game.play.game import Game
from game.view.sdl import refresh_rate
from game.widgets.tooltips import Tooltips

DEFAULT_FPS = 60
_LEAST_WORK = 0.004  # seconds a frame that the world gets, however slow the drawing
_SEEK_WORK = 0.06  # a rewind usually lands within this, so the generations on the way are never seen
_IDLE_NAP = 0.025


class Loop:
    def __init__(self, game: Game, fps: float | None = None) -> None:
        """Without `fps` it keeps to the display that the window is on."""
        self.game = game
        self._fps = fps
        self._router = InputRouter(game)
        self._tooltips = Tooltips()
        self._drawing = 0.0  # the seconds that the last frame took after the world had run
        self._flips = deque([0.0], maxlen=30)  # their seconds. The least had no wait for the display in it
        self._seeking: int | None = None
        for feature in game.features:
            with game.reporting():
                feature.start(game)

    @property
    def period(self) -> float:
        """Seconds from one frame to the next."""
        return 1 / (self._fps or max(refresh_rate(self.game.window.sdl), DEFAULT_FPS))

    def run(self) -> None:
        last = time.perf_counter()
        try:
            while self.game.running:
                began = time.perf_counter()
                drawn = self.frame(min(began - last, max(0.25, 2 * self.period)))
                last = began
                busy = drawn or self.game.pace.playing or self.game.history.seeking is not None
                time.sleep(max(began + (self.period if busy else _IDLE_NAP) - time.perf_counter(), 0))
        finally:
            self.close()

    def close(self) -> None:
        for job in self.game.jobs:
            job.cancel()
        with contextlib.ExitStack() as closing:  # so that one which fails does not stop the others
            for job in self.game.jobs:
                closing.callback(job.wait, 2)  # time to remove a half-written file
            for feature in self.game.features:
                closing.callback(feature.close, self.game)

    def frame(self, elapsed: float = 1 / DEFAULT_FPS) -> bool:
        """One turn, `elapsed` seconds after the last. Returns whether there was anything new to draw."""
        game = self.game
        began = time.perf_counter()
        game.elapsed = elapsed
        game.now = game.ui.now = game.now + elapsed
        camera = game.camera
        self._router.update()
        self._finish_jobs()
        # A world that needs all of its time gets 60 frames a second on any display, and not less time.
        deadline = began + max(self.period, 1 / DEFAULT_FPS) - self._drawing - 0.001
        self._advance(max(deadline, time.perf_counter() + _LEAST_WORK))
        advanced = time.perf_counter()
        if game.camera.size != game.window.surface.size:
            game.viewpoint.camera = game.camera.resized(game.window.surface.size)
        game.viewpoint.update(elapsed, game.history, game.dragging)
        for feature in game.features:
            with game.reporting():
                feature.update(game)
        if not game.cards and game.history.seeking is None:
            game.log_to(game.footage)
        if game.camera != camera or game.toasts or game.ui.animating or any(job.label for job in game.jobs):
            game.wake()
        self._let_display_sleep(game.window.minimised or not game.pace.playing)
        if game.window.minimised or game.now > game.awake_until:
            return False
        self._draw()
        drawn = time.perf_counter()
        game.window.flip()
        self._flips.append(time.perf_counter() - drawn)
        self._drawing = drawn - advanced + min(self._flips)
        return True

    @staticmethod
    def _let_display_sleep(allowed: bool) -> None:
        if allowed != pygame.display.get_allow_screensaver():
            pygame.display.set_allow_screensaver(allowed)

    def _finish_jobs(self) -> None:
        game = self.game
        for job in [job for job in game.jobs if not job.running]:
            game.jobs.remove(job)
            game.wake()
            with game.reporting():
                job.finish()

    def _advance(self, deadline: float) -> None:
        game, history = self.game, self.game.history
        seeking = history.seeking
        fresh = history.seeking != self._seeking
        try:
            if seeking is not None:
                history.advance(seeking, time.perf_counter() + _SEEK_WORK if fresh else deadline)
                game.wake()
            elif game.pace.playing:
                game.pace.run(history, game.elapsed, deadline)
                game.wake()
        except (GlowlifeError, MemoryError) as error:  # out of memory, with the world intact
            game.pace.pause()
            history.stop_seeking()
            game.toast(f"Paused: {error if isinstance(error, GlowlifeError) else 'out of memory'}", error=True)
        if seeking is not None or not game.pace.playing:
            game.pace.reset()
        self._seeking = history.seeking

    def _draw_world(self) -> None:
        game = self.game
        with game.reporting():
            game.painter.paint(game.ui.surface, game.world, game.camera)
        steps = [feature.draw_world for feature in game.features] + [game.tool.draw_world]
        for draw in steps + [feature.draw for feature in game.features]:
            with game.reporting():
                draw(game)

    def _draw(self) -> None:
        game, ui = self.game, self.game.ui
        surface = game.window.surface
        ui.begin(surface, game.theme, game.window.density)
        typing, cards = ui.inputs.typing, list(game.cards)  # a card opened by a click must not see that click too
        if any(card.fills_window for card in cards):
            surface.fill(game.theme.background)
        else:
            self._draw_world()
        for card in cards:
            ui.inputs.typing = typing if card is cards[-1] else []
            ui.cover(ui.area)
            with game.reporting():
                card.draw(game)
        draw_notices(game)
        self._tooltips.draw(ui)
        ui.end()
