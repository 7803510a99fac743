"""The parts of a game in play, and the four things that plug into it: actions, layers, cards and tools.

Nothing here knows any one feature. game/app/features.py lists them.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import pygame

from engine.cells import EMPTY, Cells
from engine.edits import Edit, Mode
from engine.errors import GlowlifeError
from engine.jobs import Job
from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules import Rule
from engine.warming import Compiling
from engine.world import World
from game.play.history.footage import Footage
from game.play.history.history import History
from game.play.history.wipes import wipes_out
from game.play.pace import Pace
from game.play.viewpoint import Viewpoint
from game.view.camera import Camera
from game.view.edge import small_grid
from game.view.painter import Painter
from game.view.theme import Theme
from game.view.window import Window
from game.widgets.canvas import Canvas

Part = TypeVar("Part")


@dataclass(frozen=True)
class Action:
    """One row feeds the keyboard, a menu, tooltips, the help sheet and the manual."""

    name: str
    label: str
    keys: tuple[str, ...]  # as `chord_of` writes them
    run: Callable[["Game"], object]
    menu: str = ""  # a menu with one action is a button for it
    on: Callable[["Game"], bool] | None = None  # ticked in its menu
    enabled: Callable[["Game"], bool] = lambda _: True
    repeats: bool = False  # while its key is held
    over_cards: bool = False  # its keys work while a card is open
    heading: str = ""  # that it comes under on the help sheet


class Feature:
    """Something that lasts as long as the game: an overlay, a panel, or a chore. Override what it needs."""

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
        """Close something, and return True, or let Esc go on to the next layer."""
        return False

    def keep(self, game: "Game") -> None:
        """The world is about to be replaced, cleared or cut down."""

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
    icon = ""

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

    def draw_world(self, game: "Game") -> None: ...

    def draw_options(self, game: "Game") -> None: ...


@dataclass
class Toast:
    words: str
    until: float
    error: bool = False
    button: str = ""
    run: Callable[[], object] | None = None


class Game:
    def __init__(
        self,
        window: Window,
        history: History,
        theme: Theme,
        actions: Sequence[Action],
        layers: Sequence[Feature],
        tools: Sequence[Tool],
    ) -> None:
        self.window, self.history = window, history
        self.actions = {action.name: action for action in actions}
        self.layers, self.tools, self.tool = layers, tools, tools[0]
        self.painter = Painter(theme)
        self.ui = Canvas(window.surface, theme)
        self.pace = Pace()
        self.viewpoint = Viewpoint(Camera(window.surface.size), lambda: self.ui.scale)
        self.footage = Footage()
        self.cards: list[Card] = []
        self.jobs: list[Job] = []
        self.toasts: list[Toast] = []
        self.now = self.elapsed = 0.0  # seconds: since the start, and since the last frame
        self.awake_until = 1.0
        self.panels = 1.0  # their opacity, which falls when the pointer rests
        self.dragging = False  # with the tool
        self.running = True
        self.wants_to_quit = False  # until the quit guard has seen to it
        self.unattended = False  # the system is ending the game, so nobody is there to answer a question

    @property
    def world(self) -> World:
        """To read. Change it with `edit` and `open`; the second makes it a new object."""
        return self.history.world

    @property
    def camera(self) -> Camera:
        return self.viewpoint.camera

    @property
    def theme(self) -> Theme:
        return self.painter.theme

    @property
    def cell(self) -> tuple[int, int]:
        return self.camera.cell_at(*self.ui.inputs.pixel)

    @property
    def pointing(self) -> bool:
        """Whether the pointer is on the world, and not on a panel or outside the window."""
        return self.ui.inputs.inside and not self.cards and not self.ui.over_panel

    def part(self, kind: type[Part]) -> Part:
        """The layer or tool of a class."""
        return next(part for part in (*self.layers, *self.tools) if isinstance(part, kind))

    def do(self, name: str) -> None:
        if self.actions[name].enabled(self):
            with self.reporting():
                self.actions[name].run(self)

    def edit(
        self, cells: Cells = EMPTY, mode: Mode = "add", clears: Rect | None = None, rule: Rule | None = None
    ) -> None:
        """Change the world now, as one step of undo."""
        edit = Edit(self.world.generation, cells, mode, clears, rule)
        if wipes_out(edit, self.world, self.history.chapter.edit):
            self.keep_world()
        self.history.edit(edit)
        self.wake()

    def move(self, area: Rect, cells: Cells) -> None:
        """Like `edit`, for the cells of an area in their new places. Nothing is lost, so no copy is kept."""
        self.history.edit(Edit(self.world.generation, cells, clears=area))
        self.wake()

    def undo(self) -> None:
        if self.history.can_undo and not self.history.own_undos:
            self.keep_world()
        self.history.undo()

    def redo(self) -> None:
        if self.history.can_redo and not self.history.own_redos:
            self.keep_world()
        self.history.redo()

    def open(self, pattern: Pattern, speed: float | None = None, camera: Camera | None = None) -> None:
        """Replace the world, as one step of undo, and frame it. A large one is set up beside the loop."""

        def show(history: History) -> None:
            self.enter(history, speed, camera)

        def build(_: Job | None = None) -> History:
            return History.starting(World.of(pattern, compiling=Compiling.IF_REQUIRED), pattern)

        if isinstance(pattern.cells, Cells) and len(pattern.cells.xs) < 20_000:  # scattered cells take a chunk each
            show(build())
        else:
            self.start_job(f"Opening {pattern.name or 'the pattern'}", build, show)

    def enter(self, history: History, speed: float | None = None, camera: Camera | None = None) -> None:
        """Like `open`, for a world that is ready, with its past."""
        self.keep_world()
        self.history.open(history)
        self.painter.reset()
        self.pace.speed = speed or self.pace.speed
        self.pace.reset()
        self.viewpoint.jump_to(camera or self.opening_view())

    def quit(self) -> None:
        """Once files and the world are saved."""
        self.wants_to_quit = True

    def end(self) -> None:
        """With no more waiting or asking."""
        self.running = False

    def log_to(self, footage: Footage) -> None:
        """Add the present frame."""
        place = self.history.timeline, self.world.generation
        footage.log(self.elapsed, *place, self.camera, self.pace.playing, self.painter.ghosts)

    def opening_view(self) -> Camera:
        """Of the cells, or of all of a small torus or box."""
        return self.viewpoint.fitting(small_grid(self.world.rule.topology) or self.world.bounds)

    def keep_world(self) -> None:
        for layer in self.layers:
            layer.keep(self)

    def use(self, tool: Tool) -> None:
        if self.dragging:
            self.tool.cancel(self)
        self.tool, self.dragging = tool, False

    def show(self, card: Card) -> None:
        self.use(self.tool)
        self.cards.append(card)
        self.ui.focus = None

    def dismiss(self, card: Card) -> None:
        if card in self.cards:
            self.cards.remove(card)
            self.ui.focus = None
            card.closed(self)

    def start_job(self, label: str, work: Callable[[Job], Any], done: Callable[[Any], object] | None = None) -> Job:
        """`done(result)` runs in the loop. A GlowlifeError from either becomes a toast."""
        self.jobs.append(Job(label, work, done))
        return self.jobs[-1]

    def toast(self, words: str, button: str = "", run: Callable[[], object] | None = None, error: bool = False) -> None:
        seconds = 2 + len(words) / 20 + (5 if button or error else 0)
        others = [toast for toast in self.toasts if toast.words != words]
        self.toasts = [*others[-2:], Toast(words, self.now + seconds, error, button, run)]

    @contextlib.contextmanager
    def reporting(self) -> Iterator[None]:
        """Show bad input, or a want of memory, as a toast, and play on."""
        try:
            yield
        except GlowlifeError as error:
            self.toast(str(error), error=True)
        except MemoryError:
            self.toast("There is not enough memory for that", error=True)

    def wake(self, seconds: float = 0.1) -> None:
        """Keep drawing for a while. A paused game that nobody touches draws nothing."""
        self.awake_until = max(self.awake_until, self.now + seconds)
