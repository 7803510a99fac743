"""A game with no display, played frame by frame through posted events."""

import pygame

from engine.cells import EMPTY
from engine.pattern import Pattern
from engine.rules import LIFE
from engine.world import World
from game.app.loop import Loop
from game.app.start import new_game
from game.play.history.history import History
from game.view.camera import Camera
from game.view.theme import load_theme
from game.view.window import Window
from tests.oracle import as_dict

_MODS = {"Ctrl": pygame.KMOD_LCTRL, "Shift": pygame.KMOD_LSHIFT}
_SDL_NAMES = {"Enter": "return", "Esc": "escape", "PageUp": "page up", "PageDown": "page down"}


class Player:
    """Starts paused, with the origin in the middle at 10 pixels a cell. Needs SDL_VIDEODRIVER=dummy."""

    def __init__(self, cells=EMPTY, rule=LIFE, generation=0, size=(1280, 720)):
        history = History.starting(World(cells, rule, generation), Pattern(cells, rule, generation))
        self.game = new_game(Window(size), history, load_theme())
        self.game.pace.playing = False
        self.game.viewpoint.jump_to(Camera(size, zoom=10))
        pygame.event.clear()
        self.loop = Loop(self.game)
        self.frames()

    @property
    def cells(self):
        return as_dict(self.game.world.extract())

    @property
    def toasts(self):
        return " ".join(toast.words for toast in self.game.toasts)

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
        while self.game.jobs or self.game.history.seeking is not None:
            for job in self.game.jobs:
                job.wait()
            self.frames()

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

    def click_on(self, words):
        """Click the topmost text on screen that reads so."""
        ui, places = self.game.ui, []
        draw_text = ui.text

        def spy(shown, *args, **options):
            rect = draw_text(shown, *args, **options)
            places.extend([ui.pixels(rect).center] if shown == words else [])
            return rect

        ui.text = spy
        self.game.wake()
        self.frames()
        del ui.text
        assert places, f"nothing on screen reads {words!r}"
        self.drag(places[-1])
