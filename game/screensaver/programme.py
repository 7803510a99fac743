"""What comes next: kinds of scene, their subjects and the themes, each dealt from a shuffled deck."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import TypeVar

from engine.errors import GlowlifeError
from game.screensaver.options import Options
from game.screensaver.scene import Brief, Scene
from game.screensaver.scenes import kinds_for
from game.screensaver.take import Take
from game.view.theme import Theme, load_theme

Item = TypeVar("Item")
_LONGEST_REHEARSAL, _REHEARSAL_STEP = 60, 0.4  # seconds of the scene
_WORTH_SHOWING = 0.55  # the share of its time for which a scene must stay lively
_TRIES = 12  # subjects of one kind, of which the last is shown whatever it does


@dataclass(frozen=True)
class Booking:
    kind: str
    take: Take
    theme: Theme
    plan_afresh: Callable[[], Scene] | None


class Programme:
    def __init__(self, options: Options, random: Random) -> None:
        self._seconds, self._random = options.seconds, random
        self._kinds = kinds_for(options.kinds, options.folder)
        self._subjects = {name: kind.subjects() for name, kind in self._kinds.items()}
        self._decks = {name: dealt(subjects, random) for name, subjects in self._subjects.items()}
        self._order = dealt([name for name, kind in self._kinds.items() for _ in range(kind.turns)], random)
        self._themes = dealt([load_theme(name) for name in options.themes], random)

    def next(self, size: tuple[int, int]) -> Booking:
        """Planning and rehearsing take a moment, so call it beside a window's loop."""
        while any(self._subjects.values()):
            name = next(self._order)
            for tries_left in reversed(range(_TRIES)):
                if self._subjects[name] and (booking := self._book(name, size, fussy=tries_left > 0)):
                    return booking
        raise GlowlifeError("the screensaver has no pattern that it can show")

    def _book(self, name: str, size: tuple[int, int], fussy: bool) -> Booking | None:
        kind, subject = self._kinds[name], next(self._decks[name])
        plan = partial(kind.plan, Brief(Random(self._random.getrandbits(64)), size, self._seconds), subject)
        try:
            scene = plan()
            seconds = lively_seconds(scene) if kind.rehearsed else scene.seconds
            if fussy and seconds < min(scene.seconds, _LONGEST_REHEARSAL) * _WORTH_SHOWING:
                return None
            take = Take(replace(scene, seconds=seconds))
        except GlowlifeError as error:
            logging.getLogger("glowlife").warning("skipped %s", error)
            self._subjects[name].remove(subject)
            return None
        return Booking(name, take, next(self._themes), plan if kind.punctual else None)


def dealt(items: Sequence[Item], random: Random) -> Iterator[Item]:
    """All the items, shuffled, again and again, and where it can be helped never the same twice running."""
    last = None
    while items:
        deck = random.sample(items, len(items))
        while deck:
            last = deck.pop(next((place for place, item in enumerate(deck) if item != last), 0))
            yield last


def lively_seconds(scene: Scene) -> float:
    """Play it unseen, to find how long it can run and still be moving as it fades."""
    take = Take(scene)
    while take.seconds < min(scene.seconds, _LONGEST_REHEARSAL) and not take.stale:
        take.advance(_REHEARSAL_STEP)
    return take.lively_at if take.stale else scene.seconds
