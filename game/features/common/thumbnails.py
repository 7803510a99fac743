"""Small living pictures of patterns. They load beside the loop, and share a few milliseconds of each frame."""

import concurrent.futures
import functools
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from fractions import Fraction

import pygame
from pygame import FRect

from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.pattern import Pattern
from engine.rect import Rect
from engine.warming import Compiling
from engine.world import World
from game.view.camera import Camera
from game.view.painter import Painter
from game.view.theme import Colour, Theme
from game.widgets.canvas import Canvas
from game.widgets.shapes import rounded_box
from game.widgets.tile_grid import RADIUS

FRAME_BUDGET = 0.005  # seconds
_KEPT = 120  # thumbnails, those out of sight included
_LOOK_AHEAD = 0.04  # seconds spent in finding out how a pattern moves
_LONGEST_PERIOD = 64  # looked for, unless a longer one is known
_ROOM_TO_GROW = 9  # cells: chaos spreads fastest at first
_MOVING_UP_TO = 60_000  # cells: a larger pattern is a still picture
_REEL_SECONDS, _FADE_SECONDS = 9.0, 0.35
_loader = concurrent.futures.ThreadPoolExecutor(1, "thumbnails")


@dataclass(frozen=True)
class Subject:
    """What to show. Subjects with equal keys share a thumbnail."""

    key: Hashable
    load: Callable[[], Pattern] = field(compare=False)
    speed: float = 20  # generations a second
    period: int | None = None
    frame: Rect | None = None  # where the camera stays. Without one it finds its own way
    still: bool = False
    stays: bool = False  # the camera stays on the first cells, and lets what they emit leave


class Reel:
    """A pattern playing for ever. Its frame moves evenly from `first`, reaching `last` after `length` generations."""

    def __init__(self, subject: Subject) -> None:
        self.pattern = pattern = subject.load()
        self.speed = min(max(subject.speed, 2), 90)
        small = isinstance(pattern.cells, Cells) and 0 < pattern.cells.population <= _MOVING_UP_TO
        self.moves = small and not subject.still
        self.first = self.last = subject.frame or pattern.cells.bounds or Rect(0, 0, 1, 1)
        self.length, self.repeats = round(self.speed * _REEL_SECONDS), False
        self.rewind()
        if self.moves and not subject.frame:
            self._find_frames(subject)
            self.rewind()

    def rewind(self) -> None:
        engine = "chunks" if isinstance(self.pattern.cells, Cells) else "auto"
        self.world = World.of(self.pattern, engine, compiling=Compiling.IF_REQUIRED)
        self.clock = 0.0  # in generations

    @property
    def age(self) -> int:
        return self.world.generation - self.pattern.generation

    def camera(self, size: tuple[int, int]) -> Camera:
        share = Fraction(self.age, self.length)
        x, y, width, height = (start + (end - start) * share for start, end in zip(self.first, self.last, strict=True))
        zoom = min(size[0] * Fraction(5, 6) / width, size[1] * Fraction(4, 5) / height, Fraction(size[1], 9))
        return Camera(size, x + width / 2, y + height / 2, float(zoom))

    def _find_frames(self, subject: Subject) -> None:
        """Ride with a pattern that repeats, and pull back from one that grows."""
        world, deadline = self.world, time.thread_time() + _LOOK_AHEAD
        start, boxes = world.extract(), [self.first]
        while self.age < max(_LONGEST_PERIOD, subject.period or 0) and time.thread_time() < deadline:
            world.step()
            if not (box := world.bounds):
                self.length = self.age + round(self.speed)
                break
            if (
                box[2:] == self.first[2:]
                and world.population == start.population
                and world.extract().shape == start.shape
            ):
                self._ride(boxes, box.x - self.first.x, box.y - self.first.y)
                return
            boxes.append(box)
        if subject.stays or not world.population:
            self.first = self.last = self.first.grown(max(self.first[2:]) // 12)
            self.length *= 4 if world.population else 1
            return
        world.advance(self.pattern.generation + self.length, time.perf_counter() + _LOOK_AHEAD)
        self.length = max(self.age, 1)
        self.last = (Rect.around([*boxes, world.bounds]) or self.first).grown(_ROOM_TO_GROW)
        self.first = self.first.grown(_ROOM_TO_GROW)

    def _ride(self, boxes: list[Rect], dx: int, dy: int) -> None:
        period = len(boxes)
        if self.pattern.rule.topology.bounded:
            dx = dy = 0
        held = (box.moved(-round(dx * age / period), -round(dy * age / period)) for age, box in enumerate(boxes))
        self.first = (Rect.around(held) or self.first).grown(1 if dx or dy else 0)
        self.last, self.length, self.repeats = self.first.moved(dx, dy), period, True


class _Thumbnail:
    def __init__(self, subject: Subject) -> None:
        self.loading = _loader.submit(Reel, subject)
        self.image: pygame.Surface | None = None
        self.painter: Painter | None = None
        self.painted: object = None  # what the image shows
        self.updated = self.appeared = 0.0
        self.size = 1, 1

    @property
    def reel(self) -> Reel | None:
        return self.loading.result() if self.loading.done() and not self.loading.exception() else None

    def update(self, reel: Reel, now: float, theme: Theme, radius: int) -> None:
        if self.painter is None or (not reel.repeats and reel.clock > reel.length):
            if self.painter:
                reel.rewind()
            self.painter, self.appeared = Painter(theme, edge=False), now
        elif reel.moves:
            reel.clock = min(reel.clock + reel.speed * min(now - self.updated, 0.2), reel.age + 9)
            reel.world.advance(reel.pattern.generation + int(reel.clock), time.perf_counter() + FRAME_BUDGET / 4)
        self.updated, self.painter.theme = now, theme
        if self.painted != (showing := (reel.world, reel.age, self.size, theme)):
            if not self.image or self.image.size != self.size:
                self.image = pygame.Surface(self.size, depth=32)
            self.painter.paint(self.image, reel.world, reel.camera(self.size))
            _round_corners(self.image, radius, theme.panel)
            self.painted = showing


class Thumbnails:
    """Call `draw` for each one in sight, and then `update` once."""

    def __init__(self) -> None:
        self._all: dict[Hashable, _Thumbnail] = {}  # from the longest out of sight
        self._in_sight: list[_Thumbnail] = []

    def pattern_of(self, subject: Subject) -> Pattern | None:
        reel = subject.key in self._all and self._all[subject.key].reel
        return reel.pattern if reel else None

    def trouble_with(self, subject: Subject) -> str:
        loading = subject.key in self._all and self._all[subject.key].loading
        error = loading.exception() if loading and loading.done() else None
        if error and not isinstance(error, GlowlifeError | MemoryError):
            raise error
        return (str(error) or "out of memory") if error else ""

    def draw(self, ui: Canvas, rect: FRect, subject: Subject) -> None:
        thumbnail = self._all.pop(subject.key) if subject.key in self._all else _Thumbnail(subject)
        self._all[subject.key] = thumbnail
        thumbnail.size = ui.pixels(rect).size
        self._in_sight.append(thumbnail)
        shown = (ui.now - thumbnail.appeared) / _FADE_SECONDS
        if not thumbnail.image or thumbnail.image.size != thumbnail.size or shown < 1:
            ui.box(rect, ui.theme.background, RADIUS)
        if thumbnail.image and thumbnail.image.size == thumbnail.size:
            with ui.faded(shown):
                ui.blit(thumbnail.image, rect.topleft)
            thumbnail.image.set_alpha(None)
        elif self.trouble_with(subject):
            ui.icon("image-off", rect.center, min(rect.size) / 4, ui.theme.muted)

    def update(self, ui: Canvas, scrolling: bool) -> None:
        """Those that have waited longest go first, so a slow machine lowers their frame rate and not the window's."""
        deadline, in_sight, self._in_sight = time.perf_counter() + FRAME_BUDGET, self._in_sight, []
        for thumbnail in sorted(in_sight, key=lambda thumbnail: thumbnail.updated):
            waits = scrolling and thumbnail.image  # the time goes to the newcomers, and to a smooth scroll
            if not waits and time.perf_counter() < deadline and (reel := thumbnail.reel):
                thumbnail.update(reel, ui.now, ui.theme, round(RADIUS * ui.scale))
        out_of_sight = list(self._all)[: max(len(self._all) - len(in_sight), 0)]
        for place, key in enumerate(reversed(out_of_sight), len(in_sight)):
            thumbnail = self._all[key]
            reel = thumbnail.reel
            if thumbnail.loading.cancel() or place > _KEPT or (reel and not reel.moves and reel.world.nbytes > 2**20):
                del self._all[key]
        ui.animating |= bool(in_sight)

    def close(self) -> None:
        for thumbnail in self._all.values():
            thumbnail.loading.cancel()
        self._all.clear()


def _round_corners(image: pygame.Surface, radius: int, around: Colour) -> None:
    corners, whole = _corners(radius, around), image.get_rect()
    for name in ("topleft", "topright", "bottomleft", "bottomright"):
        part = pygame.Rect(0, 0, radius, radius).move_to(**{name: getattr(corners.get_rect(), name)})
        image.blit(corners, part.move_to(**{name: getattr(whole, name)}), part)


@functools.lru_cache(maxsize=4)
def _corners(radius: int, colour: Colour) -> pygame.Surface:
    """A square with a round hole."""
    size = 2 * radius + 1, 2 * radius + 1
    corners = pygame.Surface(size, pygame.SRCALPHA)
    corners.fill(colour)
    corners.blit(rounded_box(size, radius, (0, 0, 0), 255, None, 1), special_flags=pygame.BLEND_RGBA_SUB)
    return corners
