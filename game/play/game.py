"""A game in play: all that features share, and the ways to change it. Nothing here knows any one feature."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from engine.cells import EMPTY, Cells
from engine.edits import Edit, Mode
from engine.errors import GlowlifeError
from engine.jobs import Job
from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules import Rule
from engine.world import World
from game.play.feature import HEADINGS, Card, Feature, Tool
from game.play.framing import View
from game.play.history.footage import Footage
from game.play.history.history import History
from game.play.pace import Pace
from game.play.saver import WorldSaver, wipes_out
from game.play.stamps import Stamps
from game.play.viewpoint import Viewpoint
from game.view.camera import Camera
from game.view.painter import Painter
from game.view.theme import Theme
from game.view.window import Window
from game.widgets.canvas import Canvas

_QUICK_TO_OPEN = 20_000  # strips of cells. Scattered ones take a chunk each


@dataclass
class Toast:
    words: str
    until: float
    error: bool = False
    button: str = ""
    run: Callable[[], object] | None = None


class Game:
    def __init__(
        self, window: Window, history: History, theme: Theme, features: Sequence[Feature], tools: Sequence[Tool]
    ) -> None:
        self.window = window
        self.history = history
        self.features = features
        self.tools = tools
        self.tool = tools[0]
        self.painter = Painter(theme)
        self.ui = Canvas(window.surface, theme)
        self.pace = Pace()
        self.viewpoint = Viewpoint(Camera(window.surface.size), lambda: self.ui.scale)
        self.saver = WorldSaver(history, lambda: self.view)
        self.stamps = Stamps()
        self.footage = Footage()
        self.selected_area: Rect | None = None  # kept while another tool is in hand
        self.cards: list[Card] = []
        self.jobs: list[Job] = []
        self.toasts: list[Toast] = []
        self.now = self.elapsed = 0.0  # seconds: since the start, and since the last frame
        self.awake_until = 1.0
        self.panel_opacity = 1.0  # it falls when the pointer rests
        self.dragging = False  # with the tool
        self.running = True
        self.wants_to_quit = False  # until the quit guard has seen to it
        self.unattended = False  # the system is ending the game, so nobody is there to answer a question
        actions = [action for feature in features for action in feature.actions(self)]
        actions.sort(key=lambda action: (HEADINGS.index(action.heading), action.rank))
        self.actions = {action.name: action for action in actions}

    @property
    def world(self) -> World:
        """To read. Change it with `edit` and `open`; the second makes it a new object."""
        return self.history.world

    @property
    def camera(self) -> Camera:
        return self.viewpoint.camera

    @property
    def view(self) -> View:
        return View(self.camera, self.pace.speed, self.viewpoint.mode, self.pace.playing)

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

    @property
    def selection(self) -> Rect | None:
        """It counts only while it is shown."""
        return self.selected_area if self.tool.selects else None

    def selected_pattern(self) -> Pattern:
        """What is selected, or with no selection the whole world."""
        cells = self.world.contents(self.selection)
        if not cells:
            raise GlowlifeError(f"There are no live cells{' in the selection' if self.selection else ''}")
        return Pattern(cells, self.world.rule, self.world.generation)

    # Actions

    def do(self, name: str) -> None:
        if self.actions[name].enabled(self):
            with self.reporting():
                self.actions[name].run(self)

    def is_on(self, name: str) -> bool:
        return self.actions[name].on(self)

    # Changing the world

    def edit(
        self, cells: Cells = EMPTY, mode: Mode = "add", clears: Rect | None = None, rule: Rule | None = None
    ) -> None:
        """Change the world now, as one step of undo."""
        edit = Edit(self.world.generation, cells, mode, clears, rule)
        if wipes_out(edit, self.history):
            self._put_under_recent()
        self.history.edit(edit)
        self.wake()

    def move(self, area: Rect, cells: Cells) -> None:
        """Like `edit`, for the cells of an area in their new places. Nothing is lost, so no copy is kept."""
        self.history.edit(Edit(self.world.generation, cells, clears=area))
        self.wake()

    def undo(self) -> None:
        self._travel(self.history.undo, to_another_world=not self.history.own_undos)

    def redo(self) -> None:
        self._travel(self.history.redo, to_another_world=not self.history.own_redos)

    def seek(self, generation: int) -> None:
        """Pause, and head for any generation."""
        self.pace.pause()
        self.history.seek(generation)

    def open(self, pattern: Pattern, view: View | None = None) -> None:
        """Replace the world and the view together, as one step of undo. A large world is set up beside the loop."""
        if isinstance(pattern.cells, Cells) and len(pattern.cells.xs) < _QUICK_TO_OPEN:
            self.enter(History.of(pattern), view)
        else:
            label = f"Opening {pattern.name or 'the pattern'}"
            self.start_job(label, lambda _: History.of(pattern), lambda history: self.enter(history, view))

    def enter(self, history: History, view: View | None = None) -> None:
        """Like `open`, for a world that is ready, with its past."""
        self._leave_world()
        self.history.open(history)
        self.painter.reset()
        self.pace.reset()
        self.take_view(view or View())

    def take_view(self, view: View) -> None:
        self.viewpoint.jump_to(view.camera or self.viewpoint.opening_camera(self.world), view.mode)
        self.pace.set_speed(view.speed or self.pace.speed)
        if view.playing is not None:
            self.pace.play(view.playing)

    # The window

    def use(self, tool: Tool) -> None:
        if self.dragging:
            self.tool.cancel(self)
        self.tool = tool
        self.dragging = False

    def show(self, card: Card) -> None:
        self.use(self.tool)
        self.cards.append(card)
        self.ui.focus = None

    def dismiss(self, *cards: Card) -> None:
        for card in cards:
            if card in self.cards:
                self.cards.remove(card)
                self.ui.focus = None
                card.closed(self)

    def log_to(self, footage: Footage) -> None:
        """Add the present frame."""
        footage.log(self.elapsed, self.history, self.camera, self.pace.playing, self.painter.ghosts)

    def start_job(self, label: str, work: Callable[[Job], Any], done: Callable[[Any], object] | None = None) -> Job:
        """`done(result)` runs in the loop. A GlowlifeError from either becomes a toast."""
        self.jobs.append(Job(label, work, done))
        return self.jobs[-1]

    def toast(self, words: str, button: str = "", run: Callable[[], object] | None = None, error: bool = False) -> None:
        seconds = 2 + len(words) / 20 + (5 if button or error else 0)
        others = [toast for toast in self.toasts if toast.words != words]
        self.toasts = [*others[-2:], Toast(words, self.now + seconds, error, button, run)]

    def withdraw_offer(self, button: str) -> None:
        self.toasts = [toast for toast in self.toasts if toast.button != button]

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

    def quit(self) -> None:
        """Once files and the world are saved."""
        self.wants_to_quit = True

    def end(self) -> None:
        """With no more waiting or asking."""
        self.running = False

    def _travel(self, go: Callable[[], None], to_another_world: bool) -> None:
        self.pace.pause()
        if to_another_world:
            self._leave_world()
        go()
        self.viewpoint.bring_into_view(self.world)

    def _leave_world(self) -> None:
        self._put_under_recent()
        self.use(self.tool)
        self.selected_area = None

    def _put_under_recent(self) -> None:
        self.saver.put_under_recent()
        for feature in self.features:
            feature.forget_world(self)
