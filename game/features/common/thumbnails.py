"""Small living pictures of patterns. They load beside the loop, and share a few milliseconds of each frame."""

import functools
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from fractions import Fraction

import pygame
from pygame import FRect

from engine.analysis.motion import observe_motion
from engine.cells import Cells
from engine.errors import GlowlifeError
from engine.jobs import Job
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
_LARGEST_KEPT = 2**20  # bytes, of a still picture out of sight
_LOOK_AHEAD = 0.04  # seconds spent in finding out how a pattern moves
_LONGEST_PERIOD = 64  # looked for, unless a longer one is known
_ROOM_TO_GROW = 9  # cells: chaos spreads fastest at first
_MOVING_UP_TO = 60_000  # cells: a larger pattern is a still picture
_REEL_SECONDS = 9.0
_FADE_SECONDS = 0.35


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
        self.length = round(self.speed * _REEL_SECONDS)
        self.repeats = False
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
        world = self.world
        longest = max(_LONGEST_PERIOD, subject.period or 0)
        deadline = time.thread_time() + _LOOK_AHEAD
        motion = observe_motion(world, lambda age: age < longest and time.thread_time() < deadline)
        if motion.repeat:
            self.first = motion.area.grown(1 if motion.kind == "travelling" else 0)
            self.last = self.first.moved(*motion.repeat.displacement)
            self.length = motion.repeat.period
            self.repeats = True
        elif subject.stays or not world.population:
            self.first = self.last = self.first.grown(max(self.first.width, self.first.height) // 12)
            self.length = 4 * self.length if world.population else self.age + round(self.speed)
        else:
            world.advance(self.pattern.generation + self.length, time.perf_counter() + _LOOK_AHEAD)
            self.length = max(self.age, 1)
            self.first = self.first.grown(_ROOM_TO_GROW)
            self.last = (Rect.around([motion.area, world.bounds]) or motion.area).grown(_ROOM_TO_GROW)


class _Thumbnail:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.reel: Reel | None = None
        self.error: Exception | None = None
        self.image: pygame.Surface | None = None
        self.painter: Painter | None = None
        self.painted: object = None  # what the image shows
        self.updated = self.appeared = 0.0
        self.size = 1, 1

    @property
    def is_loaded(self) -> bool:
        return bool(self.reel or self.error)

    def load(self) -> None:
        try:
            self.reel = Reel(self.subject)
        except Exception as error:  # `trouble_with` hands it to the loop
            self.error = error

    def update(self, reel: Reel, now: float, theme: Theme, radius: int) -> None:
        if self.painter is None or (not reel.repeats and reel.clock > reel.length):
            if self.painter:
                reel.rewind()
            self.painter = Painter(theme, edge=False)
            self.appeared = now
        elif reel.moves:
            reel.clock = min(reel.clock + reel.speed * min(now - self.updated, 0.2), reel.age + 9)
            reel.world.advance(reel.pattern.generation + int(reel.clock), time.perf_counter() + FRAME_BUDGET / 4)
        self.updated = now
        self.painter.theme = theme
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
        self._wanted: list[_Thumbnail] = []  # those of the last frame. The loader reads it, so it is never changed
        self._loader: Job | None = None

    def pattern_of(self, subject: Subject) -> Pattern | None:
        thumbnail = self._all.get(subject.key)
        return thumbnail.reel.pattern if thumbnail and thumbnail.reel else None

    def trouble_with(self, subject: Subject) -> str:
        thumbnail = self._all.get(subject.key)
        error = thumbnail.error if thumbnail else None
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
        deadline = time.perf_counter() + FRAME_BUDGET
        in_sight, self._in_sight = self._in_sight, []
        self._wanted = in_sight
        is_loading = self._loader and self._loader.running
        if not is_loading and not all(thumbnail.is_loaded for thumbnail in in_sight):
            self._loader = Job("", self._load_wanted)
        for thumbnail in sorted(in_sight, key=lambda thumbnail: thumbnail.updated):
            waits = scrolling and thumbnail.image  # the time goes to the newcomers, and to a smooth scroll
            if not waits and time.perf_counter() < deadline and (reel := thumbnail.reel):
                thumbnail.update(reel, ui.now, ui.theme, round(RADIUS * ui.scale))
        out_of_sight = list(self._all)[: max(len(self._all) - len(in_sight), 0)]
        for place, key in enumerate(reversed(out_of_sight), len(in_sight)):
            reel = self._all[key].reel
            if place > _KEPT or (reel and not reel.moves and reel.world.nbytes > _LARGEST_KEPT):
                del self._all[key]
        ui.animating |= bool(in_sight)

    def close(self) -> None:
        self._wanted = []
        self._all.clear()

    def _load_wanted(self, _: Job) -> None:
        """One at a time, looking afresh after each, so that what has scrolled away is never loaded."""
        while waiting := [thumbnail for thumbnail in self._wanted if not thumbnail.is_loaded]:
            waiting[0].load()


def _round_corners(image: pygame.Surface, radius: int, around: Colour) -> None:
    corners = _corners(radius, around)
    whole = image.get_rect()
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
