"""`glowlife [PATTERN]`: free play in a window."""

import argparse
import math
import os
import signal
from typing import TYPE_CHECKING

from engine.errors import GlowlifeError
from engine.jobs import Job
from engine.numbers import parse_count
from game.cli import kernels
from game.cli.options import add_pattern_arguments, frame_rate, pattern_from, size
from game.cli.tuning import collecting_seldom, favour_frames

if TYPE_CHECKING:
    from game.app.start import Beginning
    from game.play.game import Game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pattern_arguments(parser, "?")
    parser.add_argument("--theme", metavar="T", help="a theme's name, or a .toml file")
    parser.add_argument("--speed", type=_speed, metavar="N|max", help="generations a second")
    parser.add_argument("--size", type=size, metavar="WxH", help="of the window")
    parser.add_argument("--fps", type=frame_rate, metavar="N", help="the most frames a second (the display's rate)")
    parser.add_argument("--fullscreen", action="store_true", help="start in full screen")
    parser.add_argument("--paused", action="store_true", help="start paused")


def run(args: argparse.Namespace) -> int:
    with collecting_seldom():
        game = _launch(args)
    if game:
        from engine.warming import warm_later
        from game.app.loop import Loop

        Job("", lambda _: warm_later(kernels.LATER))
        _quit_on_signals(game)
        favour_frames()
        Loop(game, args.fps).run()
    return 0


def _launch(args: argparse.Namespace) -> "Game | None":
    """None if the window is closed while it loads."""
    from engine.warming import warm_first
    from game.app.launch import last_size, last_theme, wait_for
    from game.storage.settings import Settings
    from game.view.theme import load_theme
    from game.view.window import Window

    def load(job: Job) -> "Beginning":
        warm_first(kernels.FIRST, job.report)
        job.report(None)
        return _beginning(args, settings.messages)

    settings = Settings()
    theme = load_theme(args.theme) if args.theme else last_theme(settings)
    window = Window(args.size or last_size(settings), args.fullscreen, vsync=True)
    loading = Job("", load)
    if not wait_for(loading, window, theme):
        return None
    beginning = loading.finish()

    from game.app.start import start_game

    game = start_game(window, theme, beginning, args.speed, args.paused)
    for message in settings.messages:
        game.toast(message, error=True)
    return game


def _beginning(args: argparse.Namespace, messages: list[str]) -> "Beginning":
    from engine.warming import UNCACHED, was_not_cached
    from game import library
    from game.app.start import Beginning, last_world
    from game.play.history.history import History

    if was_not_cached():
        messages.append(UNCACHED)
    if not args.pattern:
        return last_world(args.rule, messages)
    entry = None if os.path.lexists(args.pattern) else library.find(args.pattern)
    return Beginning(History.of(pattern_from(args.pattern, args)), entry)


def _quit_on_signals(game: "Game") -> None:
    """A closed terminal, a logout or a shutdown saves the world as quitting does, but cannot be asked anything."""
    import pygame

    def quit_unattended(*_: object) -> None:
        game.unattended = True
        pygame.event.post(pygame.Event(pygame.QUIT))

    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, quit_unattended)


def _speed(text: str) -> float:
    if text.strip().lower() == "max":
        return math.inf
    is_power = "^" in text or "**" in text
    try:
        speed = float(parse_count(text) if is_power else text)
    except (ValueError, OverflowError, GlowlifeError):
        speed = 0
    if not speed > 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a speed: give generations a second, such as 30, or max")
    return speed if speed < 1e300 else math.inf
