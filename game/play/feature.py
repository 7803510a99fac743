"""The four things that plug into a game: features, their actions, cards and tools. game/app/features.py lists them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pygame

if TYPE_CHECKING:
    from game.play.game import Game

HEADINGS = TIME, TOOLS, EDITING, VIEW, FILES = "Time", "Tools", "Editing", "The view", "Patterns and files"


@dataclass(frozen=True)
class Action:
    """One of these feeds the keyboard, a menu, tooltips, the help sheet and the manual."""

    name: str
    label: str
    keys: tuple[str, ...]  # as `chord_of` writes them
    run: Callable[["Game"], object]
    heading: str = TOOLS  # that it comes under on the help sheet
    rank: int = 100  # the lowest comes first, under its heading and in its menu
    menu: str = ""  # a menu with one action is a button for it
    on: Callable[["Game"], bool] = lambda _: False  # ticked in its menu
    enabled: Callable[["Game"], bool] = lambda _: True
    repeats: bool = False  # while its key is held
    over_cards: bool = False  # its keys work while a card is open


class Feature:
    """Something that lasts as long as the game: an overlay, a panel, or a chore. Override what it needs."""

    def actions(self, game: "Game") -> list[Action]:
        """Asked once. Other features reach this one through them: `game.do(name)` and `game.is_on(name)`."""
        return []

    def start(self, game: "Game") -> None:
        """Before the first frame."""

    def handle(self, game: "Game", event: pygame.Event) -> bool:
        """Sees each event first. True keeps it from everything else."""
        return False

    def update(self, game: "Game") -> None:
        """Every frame, drawn or not, after the world has advanced. `game.wake()` asks for it to be drawn."""

    def draw_world(self, game: "Game") -> None:
        """On `game.ui.surface`, over the cells and under the tool and all panels."""

    def draw(self, game: "Game") -> None:
        """Its panels, on `game.ui`."""

    def escape(self, game: "Game") -> bool:
        """Close something, and return True, or let Esc go on to the next feature."""
        return False

    def forget_world(self, game: "Game") -> None:
        """The world is about to be replaced, wiped out or cut down."""

    def before_quit(self, game: "Game") -> None:
        """The last chance to start a job that saves a file."""

    def close(self, game: "Game") -> None:
        """The game is ending."""


class Card:
    """A panel that has the pointer and the keyboard (`ui.inputs.keys`) until it closes. Esc closes it."""

    hides_panels = True
    fills_window = False  # so nothing behind it is drawn

    def draw(self, game: "Game") -> None:
        raise NotImplementedError

    def closed(self, game: "Game") -> None:
        """However it was closed."""


class Tool:
    """What a left drag on the world does. The pointer's cell is `game.cell`."""

    name = ""  # of the action that picks it
    icon = ""  # by its name in Lucide
    selects = False  # the selection shows, and counts, while this tool is in hand

    def actions(self) -> list[Action]:
        """Any of its own. The dock makes the one that picks it."""
        return []

    def press(self, game: "Game") -> None: ...

    def drag(self, game: "Game") -> None:
        """At each move, and in each frame, while the button is down."""

    def release(self, game: "Game") -> None: ...

    def cancel(self, game: "Game") -> bool:
        """Drop whatever is in hand. Returns whether there was anything."""
        return False

    def resize(self, notches: float) -> None:
        """Shift+wheel."""

    def reorient(self, game: "Game", how: str) -> None:
        """Turn or flip whatever is in hand: "turn", "flip-x" or "flip-y"."""

    def draw_world(self, game: "Game") -> None:
        """Its cursor or ghost, on `game.ui.surface`."""

    def draw_options(self, game: "Game") -> None:
        """Its `OptionsBar`, if it has one."""
