"""What comes next: kinds of scene, their subjects and the themes, each dealt from a shuffled deck."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from engine.errors import GlowlifeError
from game.screensaver.options import Options
from game.screensaver.scene import Brief, Kind, Scene
from game.screensaver.scenes import kinds_for
from game.screensaver.take import Take
from game.view.theme import Theme, load_theme

Item = TypeVar("Item")
_REHEARSAL_SHARE, _REHEARSAL_STEP = 0.7, 0.4
_TRIES = 12  # subjects of one kind, before its turn passes to the next


@dataclass(frozen=True)
class Booking:
    name: str
    kind: Kind[Any]
    subject: Any
    seed: int
    scene: Scene
    theme: Theme


class Programme:
    def __init__(self, options: Options, random: Random) -> None:
        self._seconds, self._random = options.seconds, random
        self._kinds = kinds_for(options.kinds, options.folder)
        self._subjects = {name: kind.subjects() for name, kind in self._kinds.items()}
        self._decks = {name: dealt(subjects, random) for name, subjects in self._subjects.items()}
        self._order = dealt([name for name, kind in self._kinds.items() for _ in range(kind.turns)], random)
        self._themes = dealt([load_theme(name) for name in options.themes], random)

    def next(self, size: tuple[int, int]) -> Booking:
        """Planning and rehearsing may take a moment, so call it beside a window's loop."""
        while any(self._subjects.values()):
            name = next(self._order)
            kind, subjects = self._kinds[name], self._subjects[name]
            for tries_left in reversed(range(_TRIES)):
                if not subjects:
                    break
                subject, seed = next(self._decks[name]), self._random.getrandbits(64)
                try:
                    scene = kind.plan(Brief(Random(seed), size, self._seconds), subject)
                    if not (kind.rehearsed and tries_left) or _holds_up(scene):
                        return Booking(name, kind, subject, seed, scene, next(self._themes))
                except GlowlifeError as error:
                    logging.getLogger("glowlife").warning("skipped %s", error)
        raise GlowlifeError("there is nothing to show")


def dealt(items: Sequence[Item], random: Random) -> Iterator[Item]:
    """All the items, shuffled, again and again, and where it can be helped never the same twice running."""
    last = None
    while items:
        deck = random.sample(items, len(items))
        while deck:
            last = deck.pop(next((place for place, item in enumerate(deck) if item != last), 0))
            yield last


def _holds_up(scene: Scene) -> bool:
    take = Take(scene)
    while take.seconds < min(scene.seconds * _REHEARSAL_SHARE, 30) and not take.stale:
        take.advance(_REHEARSAL_STEP)
    return not take.stale
