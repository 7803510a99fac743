"""A film is a plan, not pixels: where to start, and a shot for each frame. It can be played any number of times."""

import time
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from typing import Protocol, TypeVar

import pygame

from engine.world import Snapshot, World
from game.view.camera import Camera
from game.view.painter import Ghost, Painter
from game.view.text import caption_plate, render_text, shortened, text_width
from game.view.theme import Theme

Report = Callable[[float | None], None]  # told often how far a job has got, from 0 to 1; it may raise, to cancel
SLICE_SECONDS = 0.05


class _Advancing(Protocol):
    def advance(self, target: int | None, deadline: float | None = None) -> bool: ...


Runner = TypeVar("Runner", bound=_Advancing)


def silently(share: float | None) -> None:
    """The report of a job that nobody watches."""


@dataclass(frozen=True)
class Shot:
    """What one frame shows."""

    generation: int
    camera: Camera
    ghosts: tuple[Ghost, ...] = ()


WorldAtFrame = Callable[[int], World]  # brings a world to a frame; the frames are asked for in order


@dataclass(frozen=True)
class Film:
    """Frames are numbered from `-lead`: those below 0 are not shown, but warm up ages and trails."""

    shot: Callable[[int], Shot]
    start_playback: Callable[[Callable[[], None]], WorldAtFrame]  # given what to call often while it works
    length: int
    fps: float
    lead: int = 0
    loops: bool = False  # whether the shots after the last repeat the first

    @classmethod
    def running(
        cls,
        opening: Snapshot,
        shot: Callable[[int], Shot],
        length: int,
        fps: float,
        lead: int,
        loops: bool = False,
        engine: str = "auto",
    ) -> "Film":
        """Of a world that runs on untouched."""

        def start_playback(check: Callable[[], None]) -> WorldAtFrame:
            world = World.at(opening, engine)
            return lambda number: run_to(world, shot(number).generation, lambda _: check())

        return cls(shot, start_playback, length, fps, lead, loops)

    @property
    def size(self) -> tuple[int, int]:
        return self.shot(0).camera.size

    @property
    def seconds(self) -> float:
        return self.length / self.fps


@dataclass(frozen=True)
class RenderOptions:
    """How a film is painted and packed."""

    theme: Theme
    grid: bool = False
    trails: bool = True
    edge: bool = True
    caption: str = ""
    full_quality: bool = False  # a GIF gives up nothing to be small
    every_frame: bool = False  # or at least no frames


def run_to(runner: Runner, generation: int, report: Report) -> Runner:
    report(None)
    while not runner.advance(generation, time.perf_counter() + SLICE_SECONDS):
        report(None)
    return runner


def frames(
    film: Film, options: RenderOptions, report: Report = silently, only: Container[int] | None = None
) -> Iterator[pygame.Surface]:
    """Paint a film, or `only` some of its frames. Each frame is drawn over the last, on one surface."""
    surface = pygame.Surface(film.size, depth=32)
    caption = _caption(options, film.size)
    painter = Painter(options.theme, options.grid, options.trails, edge=options.edge)
    number = 0
    world_at_frame = film.start_playback(lambda: report(max(number, 0) / film.length))
    for number in range(-film.lead, film.length):
        shot = film.shot(number)
        world = world_at_frame(number)
        painter.observe(world, shot.camera)
        if number >= 0 and (only is None or number in only):
            painter.paint(surface, world, shot.camera)
            for cells, colour, opacity in shot.ghosts:
                painter.paint_ghost(surface, cells, shot.camera, colour, opacity)
            if caption:
                foot = surface.width // 2, surface.height - caption.height // 3
                surface.blit(caption, caption.get_rect(midbottom=foot))
            yield surface


def _caption(options: RenderOptions, size: tuple[int, int]) -> pygame.Surface | None:
    """The words on a plate, as large as suits the picture and smaller if they are many."""
    if not options.caption.strip():
        return None
    room = size[0] * 0.85
    height = max(round((size[0] + size[1]) / 48), 13)
    while height > 11 and text_width(options.caption, height, "semibold") > room:
        height -= 1
    theme = options.theme
    words = render_text(shortened(options.caption, room, height, "semibold"), height, theme.text, "semibold")
    spare = height // 3
    top = (words.height + spare) // 2 - words.height // 2  # in the middle
    return caption_plate([words], theme.background, opacity=225, padding=(height, spare), top=top, radius=height // 2)
