"""The autosave and Recent: the world in play is saved with its past, beside the loop."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from weakref import WeakKeyDictionary

from engine.errors import GlowlifeError
from engine.jobs import Job
from game.play.framing import tracking_of
from game.play.game import Feature, Game
from game.play.history.stored import prepare_past
from game.play.history.timeline import Timeline
from game.storage.past import Past
from game.storage.world_file import State
from game.storage.worlds import Saved, Slot, prune, saved_worlds
from game.view.camera import Camera

EVERY, AFTER_AN_EDIT = 30.0, 2.0  # seconds
_SHARE = 0.1  # of the time, at most, goes on writing: a vast world is saved less often


def camera_of(state: State, size: tuple[int, int]) -> Camera:
    x, y, zoom = state.camera
    return Camera(size, Fraction(x), Fraction(y), zoom)


@dataclass(frozen=True)
class _Draft:
    """A world on its way to the disk."""

    state: State
    past: Callable[[], Past]
    last: bool  # nothing more will go to its slot for now


class Autosave(Feature):
    """The loop only takes a snapshot. Jobs write in turn, and work that they cannot write is tried again."""

    def __init__(self) -> None:
        self.trouble = ""  # why the last write failed
        self._slot: Slot | None = None
        self._slots_left: WeakKeyDictionary[Timeline, Slot] = WeakKeyDictionary()  # for an undo that comes back
        self._writing: Job | None = None
        self._unwritten: dict[Slot, _Draft] = {}  # the writing job's own
        self._write_seconds = 0.0
        self._told = ""
        self._due = EVERY
        self._saved: object = None  # what the last save was of
        self._timeline: Timeline | None = None

    @property
    def has_unsaved_work(self) -> bool:
        """As of the last `flush`."""
        return bool(self._unwritten)

    def carry_on_in(self, saved: Saved) -> None:
        """The world that has just been opened goes on in the file that it came from."""
        self._slot = Slot(saved)

    def recent(self) -> list[Saved]:
        """For a job: it waits for the saves under way. The world in play is left out."""
        if self._writing:
            self._writing.wait()
        in_play = self._slot and self._slot.path
        return [saved for saved in saved_worlds() if not saved.is_blank and saved.path != in_play]

    def flush(self, game: Game) -> None:
        """Save now, and wait for it."""
        self._save_if_changed(game)
        if self._writing:
            self._writing.wait()
            self._writing.finish()

    def update(self, game: Game) -> None:
        self._slot_in_play(game)
        if game.history.timeline is not self._timeline:
            self._timeline = game.history.timeline
            self._due = min(self._due, game.now + max(AFTER_AN_EDIT, self._write_seconds / _SHARE))
        if game.now >= self._due and not (self._writing and self._writing.running):
            self._due = game.now + max(EVERY, self._write_seconds / _SHARE)
            self._save_if_changed(game)
        if self.trouble != self._told and not game.cards:  # the question on quitting says it too
            self._told = self.trouble
            if self.trouble:
                game.toast(f"Autosave failed, and will try again: {self.trouble}", error=True)
            else:
                game.toast("Autosave works again")

    def keep(self, game: Game) -> None:
        if game.world.population or _holds_work(game):
            self._save(game, last=True)
            self._slots_left[game.history.timeline] = self._slot_in_play(game)
            self._slot = None
        self._due = game.now + AFTER_AN_EDIT

    def close(self, game: Game) -> None:
        self.flush(game)
        self._slot_in_play(game).release()
        prune()
        if self.has_unsaved_work:
            raise GlowlifeError(f"the world was not saved: {self.trouble}")

    def _slot_in_play(self, game: Game) -> Slot:
        known = self._slots_left.pop(game.history.timeline, None)
        self._slot = self._slot or known or Slot()
        return self._slot

    def _state(self, game: Game) -> State:
        world, camera = game.world, game.camera
        return State(
            name=game.history.timeline.about.name,
            rule=str(world.rule),
            population=world.population,
            edited=_holds_work(game),
            camera=(str(camera.x), str(camera.y), camera.zoom),
            speed=str(game.pace.speed),
            playing=game.pace.playing,
            tracking=tracking_of(game),
        )

    def _fingerprint(self, game: Game) -> object:
        history = game.history
        return self._slot_in_play(game), history.timeline, history.generation, game.world.revision, self._state(game)

    def _save_if_changed(self, game: Game) -> None:
        if self.trouble or self._saved != self._fingerprint(game):
            self._save(game)

    def _save(self, game: Game, last: bool = False) -> None:
        slot, draft = self._slot_in_play(game), _Draft(self._state(game), prepare_past(game.history), last)
        earlier = self._writing

        def write(_: Job) -> None:
            if earlier:
                earlier.wait()
                earlier.finish()
            self._write(slot, draft)

        self._saved = self._fingerprint(game)
        self._writing = Job("", write)

    def _write(self, new_slot: Slot, new_draft: _Draft) -> None:
        self._unwritten[new_slot] = new_draft
        trouble, began = "", time.perf_counter()
        for slot, draft in list(self._unwritten.items()):
            try:
                slot.save(draft.state, draft.past())
            except (GlowlifeError, MemoryError) as error:
                trouble = str(error) if isinstance(error, GlowlifeError) else "out of memory"
                if draft.state.edited:
                    continue
            del self._unwritten[slot]
            if draft.last:
                slot.release()
        self.trouble = trouble
        self._write_seconds = 0.0 if new_draft.last else time.perf_counter() - began
        if new_draft.last:
            prune()


def _holds_work(game: Game) -> bool:
    """A world that has just been cleared holds none: what it had is already under Recent."""
    history = game.history
    last = history.timeline.chapters[-1].edit
    cleared = last.clears and not last.cells and not game.world.population and history.generation >= last.generation
    return bool(history.own_redos) or (history.timeline.is_edited and not cleared)
