"""Writing the world in play, with its past, to its file under Recent. The autosave feature says when."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from engine.edits import Edit
from engine.errors import GlowlifeError
from engine.jobs import Job
from game.play.framing import View
from game.play.history.history import History
from game.play.history.stored import prepare_past
from game.play.history.timeline import Timeline
from game.storage.past import Past
from game.storage.world_file import State
from game.storage.worlds import Saved, Slot, prune, saved_worlds

_COUNTED_UP_TO = 2**18  # live cells: counting those in an area takes about a frame


@dataclass(frozen=True)
class _Draft:
    """A world on its way to the disk."""

    state: State
    past: Callable[[], Past]
    last: bool  # nothing more will go to its slot for now


class WorldSaver:
    """The loop only takes a snapshot. Jobs write in turn, and work that they cannot write is tried again."""

    def __init__(self, history: History, view: Callable[[], View]) -> None:
        self.trouble = ""  # why the last write failed
        self.write_seconds = 0.0  # that the world in play last took
        self._history = history
        self._view = view
        self._slot: Slot | None = None
        self._slots_left: WeakKeyDictionary[Timeline, Slot] = WeakKeyDictionary()  # for an undo that comes back
        self._writing: Job | None = None
        self._unwritten: dict[Slot, _Draft] = {}  # the writing job's own
        self._saved: object = None  # what the last save was of

    @property
    def busy(self) -> bool:
        return self._writing is not None and self._writing.running

    @property
    def has_unsaved_work(self) -> bool:
        """As of the last `flush`."""
        return bool(self._unwritten)

    def find_slot(self) -> Slot:
        """Of the world in play: its old one if an undo has just come back to it, or else a new one."""
        known = self._slots_left.pop(self._history.timeline, None)
        self._slot = self._slot or known or Slot()
        return self._slot

    def carry_on_in(self, saved: Saved) -> None:
        """The world that has just been opened goes on in the file that it came from."""
        self._slot = Slot(saved)

    def recent(self) -> list[Saved]:
        """For a job: it waits for the saves under way. The world in play is left out."""
        if self._writing:
            self._writing.wait()
        in_play = self._slot and self._slot.path
        return [saved for saved in saved_worlds() if not saved.is_blank and saved.path != in_play]

    def save_if_changed(self) -> None:
        if self.trouble or self._saved != self._fingerprint():
            self._save()

    def flush(self) -> None:
        """Save now, and wait for it."""
        self.save_if_changed()
        if self._writing:
            self._writing.wait()
            self._writing.finish()

    def put_under_recent(self) -> None:
        """What follows goes to another file."""
        if self._history.world.population or self._holds_work():
            self._save(last=True)
            self._slots_left[self._history.timeline] = self.find_slot()
            self._slot = None

    def close(self) -> None:
        self.flush()
        self.find_slot().release()
        prune()
        if self.has_unsaved_work:
            raise GlowlifeError(f"the world was not saved: {self.trouble}")

    def _holds_work(self) -> bool:
        """A world that has just been cleared holds none: what it had is already under Recent."""
        history = self._history
        last = history.timeline.chapters[-1].edit
        cleared = last.clears and not last.cells and history.generation >= last.generation
        if cleared and not history.world.population:
            return bool(history.own_redos)
        return history.timeline.is_edited or bool(history.own_redos)

    def _state(self) -> State:
        world = self._history.world
        view = self._view()
        assert view.camera
        return State(
            name=self._history.timeline.about.name,
            rule=str(world.rule),
            population=world.population,
            edited=self._holds_work(),
            camera=(str(view.camera.x), str(view.camera.y), view.camera.zoom),
            speed=str(view.speed),
            playing=bool(view.playing),
            tracking=view.mode,
        )

    def _fingerprint(self) -> object:
        history = self._history
        return self.find_slot(), history.timeline, history.generation, history.world.revision, self._state()

    def _save(self, last: bool = False) -> None:
        slot = self.find_slot()
        draft = _Draft(self._state(), prepare_past(self._history), last)
        earlier = self._writing

        def write(_: Job) -> None:
            if earlier:
                earlier.wait()
            self._write(slot, draft)

        self._saved = self._fingerprint()
        self._writing = Job("", write)

    def _write(self, new_slot: Slot, new_draft: _Draft) -> None:
        self._unwritten[new_slot] = new_draft
        trouble = ""
        began = time.perf_counter()
        for slot, draft in list(self._unwritten.items()):
            try:
                slot.save(draft.state, draft.past())
            except Exception as error:  # whatever the cause, the user must hear that the work is not saved
                trouble = "out of memory" if isinstance(error, MemoryError) else str(error) or repr(error)
                if draft.state.edited:
                    continue
            del self._unwritten[slot]
            if draft.last:
                slot.release()
        self.trouble = trouble
        self.write_seconds = 0.0 if new_draft.last else time.perf_counter() - began
        if new_draft.last:
            prune()


def wipes_out(edit: Edit, history: History) -> bool:
    """Whether an edit destroys so much that the world before it is worth a place under Recent."""
    world = history.world
    if edit.rule:
        old, grid = world.rule, edit.rule.topology
        if edit.rule.states < old.states or (grid.bounded and grid != old.topology):
            return True
    if edit.clears is None:
        return False
    if world.bounds is None:  # clearing what has died out still closes its story
        return not edit.cells
    if edit.cells and edit.clears == history.chapter.edit.clears:  # one soup after another
        return False
    if edit.clears.overlap(world.bounds) == world.bounds:
        return True
    return world.population <= _COUNTED_UP_TO and 2 * world.contents(edit.clears).population >= world.population
