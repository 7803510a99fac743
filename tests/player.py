"""A game with no display, played frame by frame through posted events."""

from unittest import mock

import pygame

from engine.cells import EMPTY
from engine.pattern import Pattern
from engine.rules import LIFE
from game.app.loop import Loop
from game.app.start import Beginning, start_game
from game.play.framing import View
from game.play.history.history import History
from game.view.camera import Camera
from game.view.theme import load_theme
from game.view.window import Window
from tests.oracle import as_dict

_MOST_FRAMES = 10_000
_MODS = {"Ctrl": pygame.KMOD_LCTRL, "Shift": pygame.KMOD_LSHIFT}
_SDL_NAMES = {"Enter": "return", "Esc": "escape", "PageUp": "page up", "PageDown": "page down"}


class Player:
    """Starts paused, with the origin in the middle at 10 pixels a cell. Needs SDL_VIDEODRIVER=dummy."""

    def __init__(self, cells=EMPTY, rule=LIFE, generation=0, size=(1280, 720), beginning=None):
        """With a `beginning`, it starts as that says."""
        if beginning is None:
            history = History.of(Pattern(cells, rule, generation))
            beginning = Beginning(history, view=View(Camera(size, zoom=10), playing=False))
        self.game = start_game(Window(size), load_theme(), beginning, speed=None, paused=False)
        pygame.event.clear()
        self.loop = Loop(self.game)
        self.frames()

    @property
    def cells(self):
        return as_dict(self.game.world.extract())

    @property
    def toasts(self):
        return " ".join(toast.words for toast in self.game.toasts)

    def feature(self, kind):
        return next(feature for feature in self.game.features if isinstance(feature, kind))

    def take_stamp(self, cells, name=""):
        self.game.stamps.pick_up(cells, name)
        self.game.do("stamp")

    def close(self):
        if self.loop:
            loop, self.loop = self.loop, None
            try:
                loop.close()
            finally:
                self.game.window.close()

    def frames(self, count=1, elapsed=1 / 60):
        for _ in range(count):
            self.loop.frame(elapsed)

    def settle(self):
        """Let jobs and rewinds finish."""
        for _ in range(_MOST_FRAMES):
            if not self.game.jobs and self.game.history.seeking is None:
                return
            for job in self.game.jobs:
                job.wait()
            self.frames()
        raise AssertionError("the game never settled")

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))

    def key(self, kind, name, mod=0):
        code = pygame.key.key_code(_SDL_NAMES.get(name, name.lower()))
        scancode = getattr(pygame, f"KSCAN_{name.upper()}", 0)
        self.post(kind, key=code, mod=mod, scancode=scancode, unicode=name.lower() if len(name) == 1 else "")

    def press(self, *chords):
        """Keys as the table of actions writes them."""
        for chord in chords:
            *mods, name = chord.split("+") if chord != "+" else [chord]
            self.key(pygame.KEYDOWN, name, sum(_MODS[mod] for mod in mods))
            self.key(pygame.KEYUP, name)
            self.frames(2)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.frames()

    def pixel(self, cell_x, cell_y):
        x, y = self.game.camera.screen_of(cell_x, cell_y)
        return x + self.game.camera.zoom / 2, y + self.game.camera.zoom / 2

    def move(self, pixel):
        self.post(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))
        self.frames()

    def button(self, kind, pixel, button=pygame.BUTTON_LEFT):
        self.post(kind, pos=pixel, button=button)
        self.frames()

    def drag(self, *pixels, button=pygame.BUTTON_LEFT):
        """With one pixel, a click."""
        self.move(pixels[0])
        self.button(pygame.MOUSEBUTTONDOWN, pixels[0], button)
        for pixel in pixels[1:]:
            self.move(pixel)
        self.button(pygame.MOUSEBUTTONUP, pixels[-1], button)
        self.frames()

    def draw(self, *cells):
        self.drag(*(self.pixel(*cell) for cell in cells))

    def wheel(self, notches):
        self.post(pygame.MOUSEWHEEL, x=0, y=round(notches), precise_x=0.0, precise_y=float(notches))
        self.frames()

    def place_of(self, words):
        """The pixels of the topmost text on screen that reads so, or else of the control with that tooltip."""
        texts = [place for (shown, *_), place in self._calls_to("text") if shown == words]
        places = texts or [place for (place, tip, *_), _ in self._calls_to("tooltip") if tip == words]
        assert places, f"nothing on screen reads {words!r}"
        return self.game.ui.pixels(places[-1])

    def place_of_timeline(self):
        """It has no words, and is the widest thing that can be dragged."""
        return self.game.ui.pixels(max((place for (place,), _ in self._calls_to("held")), key=lambda rect: rect.width))

    def click_on(self, words):
        self.drag(self.place_of(words).center)

    def _calls_to(self, method):
        """The arguments and result of each call to one of the canvas's methods, in the next frame."""
        real, calls = getattr(self.game.ui, method), []

        def spy(*args, **options):
            calls.append((args, real(*args, **options)))
            return calls[-1][1]

        with mock.patch.object(self.game.ui, method, spy):
            self.game.wake()
            self.frames()
        return calls
