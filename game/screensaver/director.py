"""Runs one screen's show: plays a scene until its time is up or it goes stale, then cross-fades to the next."""

from dataclasses import dataclass
from random import Random

import pygame

from engine.jobs import Job
from game.screensaver.caption import draw_caption
from game.screensaver.flash_limiter import FlashLimiter
from game.screensaver.heap import give_back_free_memory
from game.screensaver.options import ShowOptions
from game.screensaver.playlist import Playlist, PreparedScene
from game.screensaver.scene import stage_for
from game.screensaver.scene_player import ScenePlayer
from game.view.camera import ease
from game.view.painter import Painter

FADE_SECONDS = 2.0
_MOST_FLASHES = 5  # a scene that needs dimming more often than this is a strobe


@dataclass
class ShownScene:
    kind: str
    player: ScenePlayer
    painter: Painter
    flashes: int = 0

    @property
    def over(self) -> bool:
        player = self.player
        return player.stale or player.seconds >= player.scene.seconds - FADE_SECONDS or self.flashes > _MOST_FLASHES


class Director:
    """Each frame is one even step of the show's own clock, which is what lets a seed repeat it."""

    def __init__(self, options: ShowOptions, size: tuple[int, int], screen: int = 0) -> None:
        self.current: ShownScene | None = None
        self.leaving: ShownScene | None = None
        self.scenes_begun = 0
        self._options = options
        self._playlist = Playlist(options, Random(None if options.seed is None else f"{options.seed:x} {screen}"))
        self._next = self._prepare(size)
        self._fade = 0.0  # seconds since the current scene came on
        self._flash_limiter = FlashLimiter()
        self._fading_frame: pygame.Surface | None = None

    @property
    def dominant(self) -> ShownScene | None:
        """The scene that shows most."""
        return self.leaving if self.leaving and self._fade < FADE_SECONDS / 2 else self.current

    def advance(self, size: tuple[int, int], deadline: float | None = None) -> None:
        """One frame on. Without a deadline it waits for whatever it needs, as a show on a fast clock must."""
        if not self.current or (self.current.over and self._fade >= FADE_SECONDS):
            if deadline is None:
                self._next.wait()
            if not self._next.running:
                self._begin(self._next.finish(), size)
        elapsed = 1 / self._options.fps
        self._fade += elapsed
        if self._fade >= FADE_SECONDS:
            self.leaving = self._fading_frame = None
        for shown in filter(None, (self.current, self.leaving)):
            shown.player.advance(elapsed, deadline)

    def draw(self, surface: pygame.Surface) -> None:
        if not self.current or 0 in surface.get_size():
            surface.fill("black")
            return
        if surface.get_bytesize() != 4:
            deep = pygame.Surface(surface.get_size(), depth=32)
            self.draw(deep)
            surface.blit(deep)
            return
        self._paint(surface, self.current, self.scenes_begun)
        if self._fade < FADE_SECONDS:
            if not self._fading_frame or self._fading_frame.get_size() != surface.get_size():
                self._fading_frame = pygame.Surface(surface.get_size(), 0, surface)
            if self.leaving:
                self._paint(self._fading_frame, self.leaving, self.scenes_begun - 1)
            self._fading_frame.set_alpha(round(255 * (1 - ease(self._fade / FADE_SECONDS))))
            surface.blit(self._fading_frame)
        if self._flash_limiter.soften(surface) and self._fade >= FADE_SECONDS:
            self.current.flashes += 1

    def _paint(self, surface: pygame.Surface, shown: ShownScene, number: int) -> None:
        player = shown.player
        shown.painter.paint(surface, player.world, player.camera(surface.get_size()))
        if self._options.captions:
            draw_caption(surface, player.scene, shown.painter.theme, player.seconds, on_left=number % 2 == 1)

    def _begin(self, prepared: PreparedScene, size: tuple[int, int]) -> None:
        player = ScenePlayer(prepared.plan_afresh()) if prepared.plan_afresh else prepared.player
        self.leaving = self.current
        self.current = ShownScene(prepared.kind, player, Painter(prepared.theme, edge=False))
        self._fade = 0.0
        self.scenes_begun += 1
        self._next = self._prepare(size)

    def _prepare(self, size: tuple[int, int]) -> Job:
        def prepare(_: Job) -> PreparedScene:
            prepared = self._playlist.next(stage_for(size))
            give_back_free_memory()
            return prepared

        return Job("", prepare)
