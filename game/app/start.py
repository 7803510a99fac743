"""The world that a game starts with: the pattern that was asked for, the last one played, or the welcome."""

from dataclasses import dataclass, replace

from engine.errors import GlowlifeError
from engine.folders import ASSETS
from engine.formats import load_pattern, under_rule
from engine.pattern import Pattern
from engine.rules import Rule
from game.app.features import new_game
from game.library import Entry
from game.play.framing import View, entry_view, saved_view
from game.play.game import Game
from game.play.history.history import History
from game.play.history.stored import history_of
from game.storage.worlds import Saved, saved_worlds
from game.view.camera import Camera
from game.view.theme import Theme
from game.view.window import Window

_WELCOME_CELLS = 160, 90  # across and down the window


@dataclass(frozen=True)
class Beginning:
    """Slow to make, so it is made beside the progress screen."""

    history: History
    entry: Entry | None = None  # of a pattern from the library
    view: View | None = None
    saved: Saved | None = None  # the file that it goes on in
    is_welcome: bool = False


def last_world(rule: Rule | None, messages: list[str]) -> Beginning:
    """The newest that can be read, with a message for each that cannot. With none, the welcome."""
    for saved in saved_worlds(messages):
        try:
            return _resumed(saved, rule)
        except GlowlifeError as error:
            messages.append(str(error))
    return Beginning(History.of(load_pattern(ASSETS / "opening.rle", rule)), is_welcome=True)


def start_game(window: Window, theme: Theme, beginning: Beginning, speed: float | None, paused: bool) -> Game:
    game = new_game(window, beginning.history, theme)
    view = _first_view(game, beginning)
    game.take_view(replace(view, speed=speed or view.speed, playing=False if paused else view.playing))
    if beginning.saved:
        game.saver.carry_on_in(beginning.saved)
    if notice := game.history.timeline.about.notice:
        game.toast(notice)
    return game


def _resumed(saved: Saved, rule: Rule | None) -> Beginning:
    past = saved.load()
    view = saved_view(saved.state)
    if rule:  # its present starts a new world, and the old one stays under Recent
        return Beginning(History.of(under_rule(past.present.pattern(past.about), rule)), view=view)
    history = history_of(past)
    history.checkpoints.take(history.world, history.chapter)  # or coming back to now would replay all of it
    return Beginning(history, view=view, saved=saved)


def _first_view(game: Game, beginning: Beginning) -> View:
    if beginning.entry:
        return entry_view(beginning.entry, Pattern(game.world.contents(), game.world.rule), game.viewpoint)
    if beginning.is_welcome:
        zoom = min(pixels / cells for pixels, cells in zip(game.camera.size, _WELCOME_CELLS, strict=True))
        return View(Camera(game.camera.size, zoom=zoom))
    return beginning.view or View()
