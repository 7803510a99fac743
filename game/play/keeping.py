"""Nothing lost: the autosave and Recent, as a layer of the game."""

import concurrent.futures
import contextlib
from dataclasses import dataclass
from fractions import Fraction

import pygame

from engine.errors import GlowlifeError
from engine.pattern import Pattern
from engine.world import Snapshot
from game.cli.report import complain
from game.play.framing import track, tracking_of
from game.play.game import Game, Layer
from game.play.history.checkpoints import is_vast
from game.storage.worlds import Saved, Slot, State, prune, saved_worlds
from game.view.camera import Camera

EVERY, AFTER_A_CHANGE = 30.0, 2.0  # seconds
_QUICK_TO_SAVE = 10**6  # cells


@dataclass(frozen=True)
class Resumed:
    pattern: Pattern
    state: State
    slot: Slot | None  # None for a copy, as when another game is still playing it


def last_world(messages: list[str], copy: bool = False) -> Resumed | None:
    """The newest saved world that can be read. Those that cannot are set aside, each with a message.

    A `copy` is played on in a new file, and the old one stays under Recent.
    """
    for saved in saved_worlds(messages):
        slot = Slot(saved.path)
        ours = not copy and slot.claim()
        try:
            return Resumed(saved.load(), saved.state, slot if ours else None)
        except GlowlifeError as error:
            slot.release()
            messages.append(str(error))
    return None


def camera_of(state: State, size: tuple[int, int]) -> Camera:
    x, y, zoom = state.camera
    return Camera(size, Fraction(x), Fraction(y), zoom)


@dataclass(frozen=True)
class _Draft:
    """A world on its way to the disk."""

    about: Pattern
    snapshot: Snapshot
    state: State
    last: bool  # nothing more will go to its slot
    whole: bool  # it has every edit


class Autosave(Layer):
    """The loop only takes a snapshot. One thread writes, in order, and what it cannot write is tried again."""

    def __init__(self) -> None:
        self._slot = Slot()
        self._writer = concurrent.futures.ThreadPoolExecutor(1, "autosave")
        self._writing: concurrent.futures.Future[None] | None = None
        self._unwritten: dict[Slot, _Draft] = {}  # the writer's own
        self._trouble = self._told = ""
        self._due = EVERY
        self._saved: object = None  # what the last save was of
        self._timeline: object = None
        self._edited_start: object = None  # the first chapter of a world that was edited in an earlier run
        self._holds_work = False  # whether the slot's file has cells, and the user's hand in them
        self._held_back_to: int | None = None  # the generation that the user was told of
        self._warned = self._holding_quit = False

    def resume(self, game: Game, resumed: Resumed) -> None:
        game.viewpoint.jump_to(camera_of(resumed.state, game.camera.size))
        track(game, resumed.state.tracking)
        game.pace.speed, game.pace.playing = float(resumed.state.speed), resumed.state.playing
        if resumed.slot:
            self._slot = resumed.slot
            self._edited_start = game.history.timeline.chapters[0] if resumed.state.edited else None
            self._holds_work = resumed.state.edited and resumed.state.population > 0

    def recent(self) -> list[Saved]:
        """For a job: it waits for the saves under way. The world in play is left out."""
        self._writer.submit(lambda: None).result()
        return [saved for saved in saved_worlds() if saved.state.population and saved.path != self._slot.path]

    def holds_back(self, game: Game) -> bool:
        """From quitting, once, when there is work that cannot be saved."""
        if self._warned or not (self._trouble and (self._is_edited(game) or self._unwritten)):
            return False
        self._warned = True
        game.toast(f"Your work is not saved: {self._trouble}", "Save as", lambda: game.do("save"), error=True)
        return True

    def handle(self, game: Game, event: pygame.Event) -> bool:
        """SDL follows the window's cross with a QUIT. One that comes alone is the system's, and is not held back."""
        if event.type == pygame.WINDOWCLOSE and self.holds_back(game):
            self._holding_quit = True
            return True
        if event.type == pygame.QUIT and self._holding_quit:
            self._holding_quit = False
            return True
        return False

    def update(self, game: Game) -> None:
        if game.history.timeline is not self._timeline:
            self._timeline = game.history.timeline
            if game.world.population < _QUICK_TO_SAVE:
                self._due = min(self._due, game.now + AFTER_A_CHANGE)
        if game.now >= self._due and game.history.seeking is None and (not self._writing or self._writing.done()):
            self._due = game.now + EVERY
            if self._trouble or self._saved != self._fingerprint(game):
                self._save(game)
        if self._trouble != self._told:
            self._told = self._trouble
            if self._trouble:
                game.toast(f"Autosave failed, and will try again: {self._trouble}", error=True)
            else:
                self._warned = False
                game.toast("Autosave works again")

    def save_now(self, game: Game) -> None:
        """For when the loop is about to stop for a long time."""
        self._save(game)

    def keep(self, game: Game) -> None:
        if game.world.population:
            self._save(game, last=True)
            self._slot = Slot()
        self._due = game.now + AFTER_A_CHANGE

    def close(self, game: Game) -> None:
        self._save(game, last=True)
        self._writer.shutdown()
        if self._trouble:
            complain(f"the world was not saved: {self._trouble}")

    def _fingerprint(self, game: Game) -> object:
        world = game.world
        return self._slot, id(world), world.generation, world.revision, game.camera, game.pace.speed, game.pace.playing

    def _is_edited(self, game: Game) -> bool:
        timeline = game.history.timeline
        return len(timeline.chapters) > 1 or timeline.chapters[0] is self._edited_start

    def _save(self, game: Game, last: bool = False) -> None:
        about, camera, pace = game.history.timeline.about, game.camera, game.pace
        snapshot, whole = self._snapshot(game)
        place = str(camera.x), str(camera.y), camera.zoom
        edited = self._is_edited(game)
        if self._holds_work and not snapshot.population:  # it died out or was erased: its last cells stay in Recent
            self._writer.submit(self._slot.release)
            self._slot = Slot()
        self._holds_work = edited and snapshot.population > 0 and not last
        state = State(
            about.name,
            str(snapshot.rule),
            snapshot.population,
            edited,
            place,
            str(pace.speed),
            pace.playing,
            tracking_of(game),
        )
        self._saved = self._fingerprint(game)
        self._writing = self._writer.submit(self._write, self._slot, _Draft(about, snapshot, state, last, whole))

    def _snapshot(self, game: Game) -> tuple[Snapshot, bool]:
        """And whether it has every edit. Of a world too large to save, a checkpoint: the rest follows from it."""
        if not is_vast(game.world):
            with contextlib.suppress(MemoryError):
                return game.world.snapshot(), True
        timeline, generation = game.history.timeline, game.world.generation
        chapter, snapshot = timeline.checkpoint_before(generation)
        if snapshot.generation not in (generation, self._held_back_to):
            self._held_back_to = snapshot.generation
            game.toast(f"The world is too large to autosave, so it will resume from generation {snapshot.generation:,}")
        return snapshot, chapter == timeline.chapter_at(generation)

    def _write(self, new_slot: Slot, new_draft: _Draft) -> None:
        self._unwritten[new_slot] = new_draft
        trouble = "" if new_draft.whole else "the world was too large to save when it was last edited"
        for slot, draft in list(self._unwritten.items()):
            try:
                slot.save(draft.snapshot.pattern(draft.about), draft.state)
            except (GlowlifeError, MemoryError) as error:
                trouble = str(error) if isinstance(error, GlowlifeError) else "out of memory"
                if draft.state.edited:
                    continue
            del self._unwritten[slot]
            if draft.last:
                slot.release()
        self._trouble = trouble
        if new_draft.last:
            prune()
