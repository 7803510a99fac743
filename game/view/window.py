"""The window. Everything else works in its real pixels, so this is the one place that knows of high DPI."""

import os
import sys

import pygame

from engine.errors import GlowlifeError
from engine.folders import ASSETS
from game.view.sdl import usable_size

_ICON = ASSETS / "icon.svg"
_WINDOWS_FRAME = 16, 64  # points: its borders, and a title bar's height above and below a window that is centred
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_MINIMISED_BY = {pygame.WINDOWMINIMIZED: True, pygame.WINDOWRESTORED: False, pygame.WINDOWMAXIMIZED: False}
_SIGNS_OF_A_DISPLAY = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
_NO_DISPLAY = "there is no display to open a window on; these commands need none: run, identify, patterns, gif"


def start_video() -> None:
    """Start SDL's video alone. With no display it would pick a driver that shows nothing, for ever."""
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "glowlife"  # as in the .desktop file, not pygame's choice
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    if sys.platform == "linux" and not any(map(os.environ.get, _SIGNS_OF_A_DISPLAY)):
        raise GlowlifeError(_NO_DISPLAY)  # asking SDL would have Wayland's library print a complaint of its own
    try:
        pygame.display.init()
    except pygame.error as error:
        raise GlowlifeError(f"{_NO_DISPLAY} ({error})") from error
    if pygame.display.get_driver() in _UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise GlowlifeError(_NO_DISPLAY)
    if pygame.display.get_driver() == "x11":  # shared memory is quicker than SDL's detour through OpenGL, and smaller
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def room_for_a_window(display: int = 0) -> tuple[int, int]:
    """In points. Windows would let a window's title bar go off the screen, where other systems move it back."""
    width, height = usable_size(display)
    frame_width, frame_height = _WINDOWS_FRAME if sys.platform == "win32" else (0, 0)
    return width - frame_width, height - frame_height


def _dropped_files() -> list[pygame.Event]:
    try:
        return pygame.event.get(pygame.DROPFILE, pump=False)
    except SystemError as error:  # pygame's answer to a name that is not UTF-8
        if not isinstance(error.__cause__, UnicodeDecodeError):
            raise
        return [pygame.Event(pygame.DROPFILE, file=os.fsdecode(error.__cause__.object))]


class Window:
    def __init__(
        self,
        size: tuple[int, int] | None = None,
        fullscreen: bool = False,
        display: int = 0,
        vsync: bool = False,
    ) -> None:
        """Without a `size`, the window takes two thirds of the desktop, and 1280 x 720 if that is more and fits.

        With `vsync`, `flip` waits for the display, wherever SDL shows a window through the graphics card.
        """
        start_video()
        os.environ["SDL_RENDER_VSYNC"] = str(int(vsync))
        if vsync and sys.platform == "win32":  # SDL's own choice there is GDI, which cannot wait
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "1")
        if size is None:
            width, height = room_for_a_window(display)
            size = min(max(1280, width * 2 // 3), width), min(max(720, height * 2 // 3), height)
        centred = pygame.WINDOWPOS_CENTERED + display
        try:
            self.sdl = pygame.Window(
                "Glowlife", size, (centred, centred), resizable=True, allow_high_dpi=True, hidden=True
            )
            self.sdl.get_surface()
        except pygame.error as error:
            raise GlowlifeError(f"cannot open a window of {size[0]}x{size[1]}: {error}") from error
        self.sdl.set_icon(pygame.image.load(_ICON))
        self.fullscreen = False
        self.minimised = False
        self._takes_text = False
        pygame.key.stop_text_input()
        if fullscreen:  # while it is hidden, or Wayland would put it on whichever monitor it likes
            self.set_fullscreen(True)
        self.sdl.show()

    @property
    def surface(self) -> pygame.Surface:
        """Ask again each frame: a resize replaces it."""
        return self.sdl.get_surface()

    @property
    def density(self) -> float:
        """Pixels to each unit of the desktop: 2 on a typical high-DPI display."""
        return self.surface.width / self.sdl.size[0]

    def events(self) -> list[pygame.Event]:
        """The waiting events, with the pointer's position and movement in pixels."""
        events, density = pygame.event.get(exclude=pygame.DROPFILE) + _dropped_files(), self.density
        for event in events:
            if event.type == pygame.KEYDOWN:
                event.without_text = not self._takes_text
            elif event.type in _MINIMISED_BY and getattr(event, "window", None) in (None, self.sdl):
                self.minimised = _MINIMISED_BY[event.type]
            for name in ("pos", "rel"):
                if point := getattr(event, name, None):
                    setattr(event, name, (point[0] * density, point[1] * density))
        return events

    def take_text(self, wanted: bool) -> None:
        """Only for a field: while text input is on, an input method may swallow shortcuts."""
        if wanted != self._takes_text:
            self._takes_text = wanted
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()

    def flip(self) -> None:
        self.sdl.flip()

    def set_fullscreen(self, fullscreen: bool) -> None:
        self.fullscreen = fullscreen
        if fullscreen:
            self.sdl.set_fullscreen(desktop=True)
        else:
            self.sdl.set_windowed()

    def close(self) -> None:
        self.sdl.destroy()
