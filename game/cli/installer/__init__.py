"""`glowlife screensaver --install` and `--uninstall`: the system's screensaver, and its applications menu.

Each step yields a line for every change that it makes, and none if things are already as they should be.
"""

import sys
from collections.abc import Iterator

from engine.errors import GlowlifeError
from game.cli.installer import desktop_entry, windows, xscreensaver
from game.cli.installer.files import tidy_up


def install() -> Iterator[str]:
    _refuse_macos()
    if sys.platform == "win32":
        yield from windows.install()
    else:
        yield from xscreensaver.install()
        yield from desktop_entry.install()


def uninstall() -> Iterator[str]:
    _refuse_macos()
    if sys.platform == "win32":
        yield from windows.uninstall()
    else:
        yield from xscreensaver.uninstall()
        yield from desktop_entry.uninstall()
    tidy_up()


def left_to_do(installed: bool) -> list[str]:
    """What Glowlife cannot do for the user."""
    return [] if sys.platform == "win32" else [*xscreensaver.advice(installed), *desktop_entry.advice(installed)]


def _refuse_macos() -> None:
    if sys.platform == "darwin":
        raise GlowlifeError(
            "on macOS there is nothing to install or remove: Glowlife offers no .saver bundle and no entry in "
            "Applications. `glowlife screensaver` starts the show by hand"
        )
