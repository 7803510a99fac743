"""A film is a plan, not pixels: where to start, and a shot for each frame. It can be played any number of times."""

import time
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass

import pygame

from engine.cells import EMPTY, Cells
from engine.world import Snapshot, World
from game.view.camera import Camera
from game.view.painter import Painter
from game.view.text import render_text, shortened, text_width
from game.view.theme import Theme

Report = Callable[[float | None], None]  # told often how far a job has got, from 0 to 1; it may raise, to cancel
_SLICE_SECONDS = 0.05


def silently(share: float | None) -> None:
    """The report of a job that nobody watches."""


@dataclass(frozen=True)
class Shot:
    generation: int
    camera: Camera
    snapshot: Snapshot | None = None  # the world to run on from, when it is not the last shot's
    ghost: Cells = EMPTY  # a stroke still under the hand


@dataclass(frozen=True)
class Film:
    """`shot` takes frame numbers from `-lead`: those below 0 are not shown, but warm up ages and trails."""

    opening: Snapshot
    shot: Callable[[int], Shot]
    length: int
    fps: float
    lead: int = 0
    loops: bool = False  # whether the shots after the last repeat the first

    @property
    def size(self) -> tuple[int, int]:
        return self.shot(0).camera.size

    @property
    def seconds(self) -> float:
        return self.length / self.fps


@dataclass(frozen=True)
class Style:
    theme: Theme
    grid: bool = False
    trails: bool = True
    edge: bool = True
    caption: str = ""


def world_at(snapshot: Snapshot) -> World:
    world = World()
    world.restore(snapshot)
    return world


def run_to(world: World, generation: int, report: Report, share: float | None = None) -> None:
    report(share)
    while not world.advance(generation, time.perf_counter() + _SLICE_SECONDS):
        report(share)


def frames(
    film: Film, style: Style, report: Report = silently, only: Container[int] | None = None
) -> Iterator[pygame.Surface]:
    """Paint a film, or `only` some of its frames. Each frame is drawn over the last, on one surface."""
    world, surface = world_at(film.opening), pygame.Surface(film.size, depth=32)
    painter = Painter(style.theme, style.grid, style.trails, edge=style.edge)
    caption = _caption(style, film.size)
    for number in range(-film.lead, film.length):
        shot = film.shot(number)
        if shot.snapshot:
            world.restore(shot.snapshot)
        run_to(world, shot.generation, report, max(number, 0) / film.length)
        painter.observe(world, shot.camera)
        if number >= 0 and (only is None or number in only):
            painter.paint(surface, world, shot.camera)
            painter.paint_ghost(surface, shot.ghost, shot.camera, opacity=1)
            if caption:
                surface.blit(
                    caption, caption.get_rect(midbottom=(film.size[0] // 2, film.size[1] - caption.height // 3))
                )
            yield surface


def _caption(style: Style, size: tuple[int, int]) -> pygame.Surface | None:
    """The words on a plate, as large as suits the picture and smaller if they are many."""
    if not style.caption.strip():
        return None
    room, height = size[0] * 0.85, max(round((size[0] + size[1]) / 48), 13)
    while height > 11 and text_width(style.caption, height, "semibold") > room:
        height -= 1
    words = render_text(shortened(style.caption, room, height, "semibold"), height, style.theme.text, "semibold")
    plate = pygame.Surface((words.width + height, words.height + height // 3), pygame.SRCALPHA)
    pygame.draw.rect(plate, (*style.theme.background, 225), plate.get_rect(), border_radius=height // 2)
    plate.blit(words, words.get_rect(center=plate.get_rect().center))
    return plate
