"""The card that makes GIFs: a choice of what to film, over a looping preview."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import pygame
from pygame import FRect

from engine.errors import GlowlifeError
from engine.jobs import Job
from engine.rect import Rect
from engine.warming import Compiling
from engine.world import Snapshot, World
from game.features.common.cards import card_frame
from game.features.studio.recorder import Recorder, options_of
from game.features.studio.replay import film_of_footage, shrunk
from game.play.feature import FILES, Action, Card, Feature
from game.play.game import Game
from game.recording.film import Film, RenderOptions, Report, frames
from game.recording.framing import film_of
from game.recording.request import Request
from game.view.painter import Painter
from game.view.text import sentence
from game.widgets.controls import button, progress

_PREVIEW_BYTES = 64 * 2**20  # a longer film is previewed with fewer frames a second


class Gifs(Feature):
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def actions(self, game: Game) -> list[Action]:
        in_file_menu = partial(Action, heading=FILES, rank=50, menu="File")
        label = "Make a GIF of the selection"
        return [
            in_file_menu("gif", "Make a GIF", ("Ctrl+G",), self._film_world),
            in_file_menu("film-selection", label, (), self._film_selection, enabled=lambda g: bool(g.selection)),
        ]

    def _film_world(self, game: Game) -> None:
        """Open the card, or end the recording that it began."""
        if self._recorder.recording:
            self._recorder.stop(game)
            return
        snapshot = game.world.snapshot()
        view, bounds = game.camera.visible, game.world.bounds
        in_view = bounds and bounds.overlap(view)
        # Someone who is looking at part of a sprawling world means that part.
        clips = [_loop("Loop this pattern", lambda: snapshot, view if in_view and in_view != bounds else None)]
        if logged := list(game.footage.frames):
            clips.append(Clip("The last 10 seconds", "history", lambda _: film_of_footage(logged)))
        game.show(GifCard(self._recorder, [*clips, Clip("Record live", "video", None)]))

    def _film_selection(self, game: Game) -> None:
        pattern = game.selected_pattern()
        clip = _loop("Loop the selection", lambda: World.of(pattern, compiling=Compiling.IF_REQUIRED).snapshot())
        game.show(GifCard(self._recorder, [clip]))


def _loop(label: str, snapshot: Callable[[], Snapshot], within: Rect | None = None) -> "Clip":
    return Clip(label, "repeat", lambda report: film_of(snapshot(), Request(within=within), report))


@dataclass(eq=False)
class Clip:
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

    def preview(self, job: Job, options: RenderOptions, room: tuple[int, int]) -> None:
        try:
            film = self.planned(job.report)
            small = replace(
                film, shot=lambda number: replace(shot := film.shot(number), camera=shrunk(shot.camera, room))
            )
            self.stride = math.ceil(4 * math.prod(small.size) * film.length / _PREVIEW_BYTES)
            for frame in frames(small, options, job.report, range(0, film.length, self.stride)):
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
        return "{} × {} · ".format(*self.film.size) + length + (" · loops with no seam" if seamless else "")


class GifCard(Card):
    def __init__(self, recorder: Recorder, clips: list[Clip]) -> None:
        self._recorder = recorder
        self.clips = clips
        self.clip = clips[0]
        self._live: Painter | None = None

    def draw(self, game: Game) -> None:
        ui = game.ui
        inside = card_frame(game, self, "Make a GIF", 640, 540)
        if self not in game.cards:
            return
        self._draw_choices(game, FRect(inside.topleft, (inside.width, 36)))
        screen = FRect(inside.x, inside.y + 48, inside.width, inside.height - 98)
        clip = self.clip
        ui.box(screen, game.theme.background, 10, game.theme.border)
        (self._draw_film if clip.plan else self._draw_live)(game, screen.inflate(-8, -8))
        ui.animating = True
        go = FRect(inside.right - 170, inside.bottom - 38, 170, 38)
        ui.text(clip.summary, (inside.x, go.centery), colour=game.theme.muted, width=inside.width - 180)
        label, icon = ("Save GIF", "download") if clip.plan else ("Start recording", "circle-dot")
        clicked = button(ui, go, label, icon=icon, fill=game.theme.record, enabled=not clip.fault)
        if (clicked or {"Enter", "Ctrl+G"} & set(ui.inputs.keys)) and not clip.fault:
            game.dismiss(self)
            if clip.plan:
                self._recorder.save_gif(game, clip.planned)
            else:
                self._recorder.record(game)

    def closed(self, game: Game) -> None:
        for clip in self.clips:
            if clip.job:
                clip.job.cancel()

    def _draw_choices(self, game: Game, row: FRect) -> None:
        keys = game.ui.inputs.keys
        width = (row.width + 8) / len(self.clips)
        turn = keys.count("Right") + keys.count("Tab") - keys.count("Left")
        self.clip = self.clips[(self.clips.index(self.clip) + turn) % len(self.clips)]
        for index, clip in enumerate(self.clips):
            rect = FRect(row.x + index * width, row.y, width - 8, row.height)
            if button(game.ui, rect, clip.label, icon=clip.icon, on=clip is self.clip):
                self.clip = clip

    def _draw_film(self, game: Game, screen: FRect) -> None:
        ui, clip = game.ui, self.clip
        if not clip.job:
            options = options_of(game)
            room = ui.pixels(screen).size
            clip.job = game.start_job("", lambda job: clip.preview(job, options, room))
        if clip.fault:
            ui.text(clip.fault, screen.center, 17, game.theme.muted, anchor="center", width=screen.width)
        elif clip.film and (ready := len(clip.pictures)):
            clip.playhead += game.elapsed * clip.film.fps / clip.stride
            clip.playhead = min(clip.playhead, ready - 1) if clip.job.running else clip.playhead % ready
            with ui.clipped(screen):
                ui.blit(clip.pictures[int(clip.playhead)], screen.center, "center")
        else:
            progress(ui, FRect(0, 0, 180, 5).move_to(center=screen.center), None)

    def _draw_live(self, game: Game, screen: FRect) -> None:
        self._live = self._live or Painter(game.theme, game.painter.grid)
        camera = shrunk(game.camera, game.ui.pixels(screen).size)
        picture = pygame.Surface(camera.size, depth=32)
        self._live.paint(picture, game.world, camera)
        game.ui.blit(picture, screen.center, "center")
