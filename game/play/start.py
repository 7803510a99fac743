"""From the command line's options to a game that is ready for its first frame."""

import os
from argparse import Namespace
from dataclasses import dataclass

from engine.formats import load_pattern, under_rule
from engine.world import World
from game import library
from game.cli.options import pattern_from
from game.first_launch import UNCACHED, was_not_cached
from game.folders import ASSETS
from game.host import Host
from game.play.framing import frame_entry
from game.play.game import Game
from game.play.history.history import History
from game.play.keeping import Autosave, Resumed, last_world
from game.play.tables import LAYERS, TOOLS, actions
from game.view.camera import Camera
from game.view.theme import Theme


@dataclass(frozen=True)
class Beginning:
    history: History
    resumed: Resumed | None
    messages: list[str]  # about files that are damaged or cannot be written


def begin(args: Namespace, messages: list[str]) -> Beginning:
    """The slow part, for a thread beside the progress screen."""
    if was_not_cached():
        messages.append(UNCACHED)
    if resumed := None if args.pattern else last_world(messages, copy=bool(args.rule)):
        pattern = under_rule(resumed.pattern, args.rule)
    else:
        pattern = pattern_from(args.pattern, args) if args.pattern else load_pattern(ASSETS / "opening.rle", args.rule)
    return Beginning(History(World.of(pattern), pattern), resumed, messages)


def new_game(host: Host, history: History, theme: Theme) -> Game:
    game = Game(host, history, theme, actions(), [layer() for layer in LAYERS], [tool() for tool in TOOLS])
    game.viewpoint.jump_to(game.opening_view())
    return game


def apply_options(game: Game, args: Namespace, beginning: Beginning) -> None:
    if beginning.resumed:
        game.part(Autosave).resume(game, beginning.resumed)
    elif not args.pattern:
        game.viewpoint.jump_to(Camera(game.camera.size, zoom=min(game.camera.size[0] / 160, game.camera.size[1] / 90)))
    elif not os.path.lexists(args.pattern) and (entry := library.find(args.pattern)):
        frame_entry(game, entry)
    game.pace.speed = args.speed or game.pace.speed
    game.pace.playing &= not args.paused
    for message in beginning.messages:
        game.toast(message, error=True)
    if notice := game.history.timeline.about.notice:
        game.toast(notice)
