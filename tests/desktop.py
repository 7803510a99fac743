"""A real X display with nothing on it, and a person's hands, for tests of the real window."""

import os
import subprocess
import sys
import time

from PIL import ImageGrab

from engine.folders import ROOT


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

    def xdotool(self, words):
        command = ["xdotool", *words.split()]
        return subprocess.run(command, env=self.environment, check=True, capture_output=True, text=True).stdout

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.display)

    def stop(self, process):
        process.terminate()
        process.wait()

    def close(self):
        for process in reversed(self._processes):
            self.stop(process)


def until(condition, seconds=20.0, pause=0.05):
    """Wait for a condition to give something true, and return it."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return result
