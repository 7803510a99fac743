"""From the command line's options to a game that is ready for its first frame."""

import os
from argparse import Namespace
from dataclasses import dataclass

from engine.errors import GlowlifeError
from engine.folders import ASSETS
from engine.formats import load_pattern, under_rule
from engine.pattern import Pattern
from engine.rules import Rule
from engine.warming import UNCACHED, Compiling, was_not_cached
from engine.world import World
from game import library
from game.app.features import LAYERS, TOOLS, actions
from game.cli.options import pattern_from
from game.features.autosave import Autosave, camera_of
from game.play.framing import frame_entry, track
from game.play.game import Game
from game.play.history.history import History
from game.play.history.stored import history_of
from game.storage.past import Past
from game.storage.worlds import Saved, saved_worlds
from game.view.camera import Camera
from game.view.theme import Theme
from game.view.window import Window


@dataclass(frozen=True)
class Beginning:
    history: History
    resumed: Saved | None
    messages: list[str]  # about files that are damaged or cannot be written


def begin(args: Namespace, messages: list[str]) -> Beginning:
    """The slow part, for a thread beside the progress screen."""
    if was_not_cached():
        messages.append(UNCACHED)
    for saved in () if args.pattern else saved_worlds(messages):
        try:
            return Beginning(_resumed(saved.load(), args.rule), saved, messages)
        except GlowlifeError as error:  # the one before it may do
            messages.append(str(error))
    pattern = pattern_from(args.pattern, args) if args.pattern else load_pattern(ASSETS / "opening.rle", args.rule)
    return Beginning(_fresh(pattern), None, messages)


def _resumed(past: Past, rule: Rule | None) -> History:
    """Under another rule its present starts a new world."""
    if rule:
        return _fresh(under_rule(past.present.pattern(past.about), rule))
    history = history_of(past)
    history.checkpoints.take(history.world, history.chapter)  # or coming back to now would replay all of it
    return history


def _fresh(pattern: Pattern) -> History:
    return History.starting(World.of(pattern, compiling=Compiling.IF_REQUIRED), pattern)


def new_game(window: Window, history: History, theme: Theme) -> Game:
    game = Game(window, history, theme, actions(), [layer() for layer in LAYERS], [tool() for tool in TOOLS])
    game.viewpoint.jump_to(game.opening_view())
    return game


def apply_options(game: Game, args: Namespace, beginning: Beginning) -> None:
    if saved := beginning.resumed:
        game.viewpoint.jump_to(camera_of(saved.state, game.camera.size))
        track(game, saved.state.tracking)
        game.pace.speed, game.pace.playing = float(saved.state.speed), saved.state.playing
        if not args.rule:
            game.part(Autosave).carry_on_in(saved)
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
