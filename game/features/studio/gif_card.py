"""The card that makes GIFs: a choice of what to film, over a looping preview."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import pygame
from pygame import FRect

from engine.errors import GlowlifeError
from engine.jobs import Job
from engine.rect import Rect
from engine.warming import Compiling
from engine.world import Snapshot, World
from game.features.common.cards import card_frame
from game.features.studio.recorder import Recorder, style_of
from game.features.studio.replay import film_of_footage, shrunk
from game.features.tools.select import selected_pattern
from game.play.game import Card, Game
from game.recording.film import Film, RenderOptions, Report, frames
from game.recording.framing import film_of
from game.recording.request import Request
from game.view.painter import Painter
from game.view.text import sentence
from game.widgets.controls import button, progress

_PREVIEW_BYTES = 64 * 2**20  # a longer film is previewed with fewer frames a second


def make_gif(game: Game) -> None:
    """Open the card for the whole world, or end the recording that it began."""
    if game.part(Recorder).recording:
        game.part(Recorder).stop(game)
        return
    snapshot, shots = game.world.snapshot(), list(game.footage.shots)
    view, bounds = game.camera.visible, game.world.bounds
    in_view = bounds and bounds.overlap(view)
    # Someone who is looking at part of a sprawling world means that part.
    takes = [_loop("Loop this pattern", lambda: snapshot, view if in_view and in_view != bounds else None)]
    if shots:
        takes.append(Take("The last 10 seconds", "history", lambda _: film_of_footage(shots)))
    game.show(GifCard([*takes, Take("Record live", "video", None)]))


def film_selection(game: Game) -> None:
    pattern = selected_pattern(game)
    take = _loop("Loop the selection", lambda: World.of(pattern, compiling=Compiling.IF_REQUIRED).snapshot())
    game.show(GifCard([take]))


def _loop(label: str, snapshot: Callable[[], Snapshot], within: Rect | None = None) -> "Take":
    return Take(label, "repeat", lambda report: film_of(snapshot(), Request(within=within), report))


@dataclass(eq=False)
class Take:
    """One of the card's choices. Its preview fills in from a job's thread."""

    label: str
    icon: str
    plan: Callable[[Report], Film] | None  # None for what has yet to happen
    job: Job | None = None
    film: Film | None = None
    fault: str = ""
    pictures: list[pygame.Surface] = field(default_factory=list)
    stride: int = 1  # frames of the film to each picture
    playhead: float = 0  # in pictures

    def planned(self, report: Report) -> Film:
        assert self.plan
        self.film = self.film or self.plan(report)
        return self.film

    def preview(self, job: Job, style: RenderOptions, room: tuple[int, int]) -> None:
        try:
            film = self.planned(job.report)
            small = replace(
                film, shot=lambda number: replace(shot := film.shot(number), camera=shrunk(shot.camera, room))
            )
            self.stride = math.ceil(4 * math.prod(small.size) * film.length / _PREVIEW_BYTES)
            for frame in frames(small, style, job.report, range(0, film.length, self.stride)):
                self.pictures.append(frame.copy())
        except GlowlifeError as error:
            self.fault = sentence(str(error)) + "."

    @property
    def summary(self) -> str:
        if not self.plan:
            return "Draw, pan and zoom. The panels are left out."
        if not self.film:
            return ""
        length = "a still picture" if self.film.length == 1 else f"{self.film.seconds:.1f} s"
        seamless = self.film.loops and self.film.length > 1
        return "{} × {} · ".format(*self.film.size) + length + " · loops with no seam" * seamless


class GifCard(Card):
    def __init__(self, takes: list[Take]) -> None:
        self.takes, self.take = takes, takes[0]
        self._live: Painter | None = None

    def draw(self, game: Game) -> None:
        ui = game.ui
        inside = card_frame(game, self, "Make a GIF", 640, 540)
        if self not in game.cards:
            return
        self._draw_choices(game, FRect(inside.topleft, (inside.width, 36)))
        screen, take = FRect(inside.x, inside.y + 48, inside.width, inside.height - 98), self.take
        ui.box(screen, game.theme.background, 10, game.theme.border)
        (self._draw_film if take.plan else self._draw_live)(game, screen.inflate(-8, -8))
        ui.animating = True
        go = FRect(inside.right - 170, inside.bottom - 38, 170, 38)
        ui.text(take.summary, (inside.x, go.centery), colour=game.theme.muted, width=inside.width - 180)
        label, icon = ("Save GIF", "download") if take.plan else ("Start recording", "circle-dot")
        clicked = button(ui, go, label, icon=icon, fill=game.theme.record, enabled=not take.fault)
        if (clicked or {"Enter", "Ctrl+G"} & set(ui.inputs.keys)) and not take.fault:
            game.dismiss(self)
            if take.plan:
                game.part(Recorder).save_gif(game, take.planned)
            else:
                game.part(Recorder).record(game)

    def closed(self, game: Game) -> None:
        for take in self.takes:
            if take.job:
                take.job.cancel()

    def _draw_choices(self, game: Game, row: FRect) -> None:
        keys, width = game.ui.inputs.keys, (row.width + 8) / len(self.takes)
        turn = keys.count("Right") + keys.count("Tab") - keys.count("Left")
        self.take = self.takes[(self.takes.index(self.take) + turn) % len(self.takes)]
        for index, take in enumerate(self.takes):
            rect = FRect(row.x + index * width, row.y, width - 8, row.height)
            if button(game.ui, rect, take.label, icon=take.icon, on=take is self.take):
                self.take = take

    def _draw_film(self, game: Game, screen: FRect) -> None:
        ui, take = game.ui, self.take
        if not take.job:
            style, room = style_of(game), ui.pixels(screen).size
            take.job = game.start_job("", lambda job: take.preview(job, style, room))
        if take.fault:
            ui.text(take.fault, screen.center, 17, game.theme.muted, anchor="center", width=screen.width)
        elif take.film and (ready := len(take.pictures)):
            take.playhead += game.elapsed * take.film.fps / take.stride
            take.playhead = min(take.playhead, ready - 1) if take.job.running else take.playhead % ready
            with ui.clipped(screen):
                ui.blit(take.pictures[int(take.playhead)], screen.center, "center")
        else:
            progress(ui, FRect(0, 0, 180, 5).move_to(center=screen.center), None)

    def _draw_live(self, game: Game, screen: FRect) -> None:
        self._live = self._live or Painter(game.theme, game.painter.grid)
        camera = shrunk(game.camera, game.ui.pixels(screen).size)
        picture = pygame.Surface(camera.size, depth=32)
        self._live.paint(picture, game.world, camera)
        game.ui.blit(picture, screen.center, "center")
