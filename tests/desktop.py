"""A real X display with nothing on it, and a person's hands, for tests of the real window."""

import os
import subprocess
import sys
import time

from PIL import ImageGrab

from engine.folders import ROOT
from tests import windows
from tests.programs import run_program

_POINTER_ROOT = 1  # keys go to the window under the pointer, as on a new display


class Desktop:
    def __init__(self, size=(1280, 720), server=()):
        reader, writer = os.pipe()
        server = server or ["Xvfb", "-screen", "0", f"{size[0]}x{size[1]}x24"]
        command = [*server, "-displayfd", str(writer), "-noreset"]
        self._processes = [subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL)]
        os.close(writer)
        with os.fdopen(reader) as announcement:
            self.display = ":" + announcement.readline().strip()

    @property
    def environment(self):
        hidden = ("SDL_VIDEODRIVER", "WAYLAND_DISPLAY")
        return {name: value for name, value in os.environ.items() if name not in hidden} | {"DISPLAY": self.display}

    def start(self, *command, variables=(), **options):
        self._processes.append(subprocess.Popen(command, env=self.environment | dict(variables), text=True, **options))
        return self._processes[-1]

    def glowlife(self, *arguments, **options):
        return self.start(sys.executable, ROOT / "main.py", *arguments, **options)

    def start_window_manager(self):
        self._start_openbox()
        until(lambda: self.xdotool("get_desktop", check=False))

    def _start_openbox(self):
        self.start("openbox", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def xdotool(self, words, check=True):
        return run_program("xdotool", *words.split(), env=self.environment, check=check).stdout.decode()

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)

    def stop(self, process):
        process.terminate()
        process.wait()

    def close(self):
        for process in reversed(self._processes):
            self.stop(process)


class WineDesktop(Desktop):
    """Wine keeps to the display that it started on, so each test leaves that as it found it."""

    def __init__(self):
        self._processes = []
        self._window_manager = None
        self.display = os.environ["DISPLAY"]
        self.xdotool(f"mousemove 640 360 windowfocus {_POINTER_ROOT}")

    def _start_openbox(self):
        self._window_manager = run_program("sh", "-c", "openbox >/dev/null 2>&1 & echo $!").stdout.decode().strip()

    def screenshot(self):
        return ImageGrab.grab()

    def stop(self, process):
        """Windows has no signal that asks a program to end."""
        windows.close_window()
        process.wait(60)

    def close(self):
        for process in self._processes:
            process.kill()
            process.wait()
        if self._window_manager:
            run_program("sh", "-c", f"kill {self._window_manager}")
            until(lambda: run_program("sh", "-c", f"kill -0 {self._window_manager}", check=False).returncode)
        until(lambda: not self.screenshot().getbbox())


def until(condition, seconds=20.0, pause=0.05):
    """Wait for a condition to give something true, and return it."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return result
