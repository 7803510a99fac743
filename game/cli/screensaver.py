"""`glowlife screensaver`: a show that directs itself."""

import argparse
import logging
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from engine.errors import GlowlifeError
from game.cli import kernels
from game.cli.options import count, frame_rate, size
from game.cli.report import complain, printable
from game.cli.tuning import share_one_heap, take_short_turns
from game.screensaver.options import ShowOptions

if TYPE_CHECKING:
    from game.screensaver.display import Display

_SHORTEST_SCENE, _LONGEST_SCENE = 5, 600
_WINDOWS_SWITCH = re.compile(r"(?:/([spc])(?:[: ](\d{1,20}))?)?", re.IGNORECASE)
_SETTINGS_MESSAGE = "Glowlife's screensaver directs itself, so there is nothing to set up here.\n\n"
_SETTINGS_MESSAGE += "Started from a terminal, it takes options: glowlife screensaver --help"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    def add(name: str, **details: Any) -> None:
        """xscreensaver writes options with one dash or two."""
        option = parser.add_argument(f"--{name}", **details)
        details.update(dest=option.dest, help=argparse.SUPPRESS)
        parser.add_argument(f"-{name}", **details)

    add("windowed", action="store_true", help="in a window, not on every monitor")
    add("size", type=size, metavar="WxH", help="of that window")
    add("theme", type=_names, action="extend", metavar="T,...", help=f"themes ({','.join(ShowOptions.themes)})")
    add("scenes", type=_names, action="extend", metavar="S,...", help="only these kinds of scene, such as clock,ride")
    add("scene-length", type=_seconds, default=ShowOptions.seconds, metavar="SECONDS", help="the longest scene (40)")
    add("no-captions", action="store_true", help="show no words")
    add("fps", type=frame_rate, default=ShowOptions.fps, metavar="N", help="the most frames a second (30)")
    add("patterns", type=Path, metavar="FOLDER", help="show your own patterns too")
    add("seed", type=count, metavar="N", help="repeats a show")
    add("root", action="store_true", help="draw in the window that xscreensaver names in XSCREENSAVER_WINDOW")
    add("window-id", type=_window_id, metavar="ID", help="draw in another program's window")
    setup = parser.add_mutually_exclusive_group()
    setup.add_argument("--install", action="store_true", help="make it your screensaver, and put the game in the menu")
    setup.add_argument("--uninstall", action="store_true", help="undo that, and bring back the earlier screensaver")
    parser.add_argument("switch", nargs="*", metavar="/s | /p HWND | /c", help="Windows' start, preview and settings")


def run(args: argparse.Namespace) -> int:
    if args.install or args.uninstall:
        return _set_up(args)
    switch = _WINDOWS_SWITCH.fullmatch(" ".join(args.switch))
    mode = (switch[1] or _mode_with_no_switch()).lower() if switch else ""
    if not switch or (mode == "p" and not switch[2]):
        raise GlowlifeError(f"{' '.join(args.switch)!r} is not an option; Windows' own are /s, /p HWND and /c")
    options = _options(args)
    os.environ["SDL_VIDEO_ALLOW_SCREENSAVER"] = "1"  # or SDL keeps the display awake
    if mode == "c":
        _show_settings()
        return 0
    logging.getLogger("glowlife").addHandler(_Complaints())
    display = _display(args, int(switch[2]) if mode == "p" else args.window_id)
    _load_and_show(display, options)
    return _leave_at_once()


def _mode_with_no_switch() -> str:
    """Explorer's Configure starts a .scr with no argument at all."""
    return "c" if len(sys.argv) == 1 and sys.argv[0].lower().endswith(".scr") else "s"


def _set_up(args: argparse.Namespace) -> int:
    from game.cli import installer

    plain = argparse.ArgumentParser()
    add_arguments(plain)
    if args != plain.parse_args(["--install" if args.install else "--uninstall"]):
        raise GlowlifeError("--install and --uninstall take no other option")
    changed = False
    for change in installer.install() if args.install else installer.uninstall():
        print(printable(change))
        changed = True
    if not changed:
        print(f"Nothing changed: Glowlife {'is already' if args.install else 'was not'} set up.")
    for advice in installer.left_to_do(args.install):
        print(printable(advice))
    return 0


def _options(args: argparse.Namespace) -> ShowOptions:
    from game.view.theme import load_theme

    for name in args.theme or ():
        load_theme(name)
    folder = args.patterns and args.patterns.expanduser()
    if folder and not folder.is_dir():
        raise GlowlifeError(f"{folder}: there is no such folder")
    themes = tuple(args.theme or ShowOptions.themes)
    kinds = tuple(name.lower() for name in args.scenes or ())
    return ShowOptions(themes, kinds, args.scene_length, not args.no_captions, args.fps, folder, args.seed)


def _display(args: argparse.Namespace, window_id: int | None) -> "Display":
    from game.screensaver.display import Display, EmbeddedDisplay, FullScreenDisplay
    from game.view.window import Window

    if window_id is None and (args.windowed or args.size):
        return Display([Window(args.size)])
    if window_id is None and (given := os.environ.get("XSCREENSAVER_WINDOW")):
        try:
            window_id = _window_id(given)
        except argparse.ArgumentTypeError as error:
            raise GlowlifeError(f"XSCREENSAVER_WINDOW: {error}") from None
    return FullScreenDisplay() if window_id is None else EmbeddedDisplay(window_id)


def _load_and_show(display: "Display", options: ShowOptions) -> None:
    from game.screensaver.loading import show_loading_screen

    take_short_turns()
    share_one_heap()
    if show_loading_screen(display, kernels.FIRST):
        from game.screensaver.show import run_show

        run_show(display, options)


def _show_settings() -> None:
    import pygame

    from game.view.window import start_video

    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # SDL turns SIGTERM into an event, which a message box never reads
    start_video()
    pygame.display.message_box("Glowlife", _SETTINGS_MESSAGE)


def _leave_at_once() -> NoReturn:
    """Nothing is unsaved. Leaving full screen and unloading numba would keep whoever woke the screen waiting."""
    os._exit(0)


class _Complaints(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage())


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _seconds(text: str) -> float:
    if not (re.fullmatch(r"\d{1,9}(\.\d*)?", text) and _SHORTEST_SCENE <= float(text) <= _LONGEST_SCENE):
        raise argparse.ArgumentTypeError(f"{text!r}: a scene lasts from {_SHORTEST_SCENE} to {_LONGEST_SCENE} seconds")
    return float(text)


def _window_id(text: str) -> int:
    if not (match := re.fullmatch(r"\s*(?:0x([\da-f]{1,16})|(\d{1,19}))\s*", text, re.IGNORECASE)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a window's number")
    return int(match[1], 16) if match[1] else int(match[2])
