"""What comes next: kinds of scene, their subjects and the themes, each dealt from a shuffled deck."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import TypeVar

from engine.errors import GlowlifeError
from game.screensaver.options import ShowOptions
from game.screensaver.scene import Scene, SceneOptions
from game.screensaver.scene_player import ScenePlayer
from game.screensaver.scenes import kinds_for
from game.view.theme import Theme, load_theme

Item = TypeVar("Item")
_LONGEST_TRIAL = 60  # seconds of a scene that are played unseen
_TRIAL_STEP = 0.4
_WORTH_SHOWING = 0.55  # the share of its time for which a scene must stay lively
_TRIES = 12  # subjects of one kind, of which the last is shown whatever it does


@dataclass(frozen=True)
class PreparedScene:
    kind: str
    player: ScenePlayer
    theme: Theme
    plan_afresh: Callable[[], Scene] | None  # for a scene that must be planned just as it begins


class Playlist:
    def __init__(self, options: ShowOptions, random: Random) -> None:
        self._seconds = options.seconds
        self._random = random
        self._kinds = kinds_for(options.kinds, options.folder)
        self._subjects = {name: kind.subjects() for name, kind in self._kinds.items()}
        self._decks = {name: dealt(subjects, random) for name, subjects in self._subjects.items()}
        self._order = dealt([name for name, kind in self._kinds.items() for _ in range(kind.per_round)], random)
        self._themes = dealt([load_theme(name) for name in options.themes], random)

    def next(self, size: tuple[int, int]) -> PreparedScene:
        """Planning a scene and trying it out take a moment, so call it beside a window's loop."""
        while any(self._subjects.values()):
            name = next(self._order)
            for tries_left in reversed(range(_TRIES)):
                if self._subjects[name] and (prepared := self._prepare(name, size, skip_if_dull=tries_left > 0)):
                    return prepared
        raise GlowlifeError("the screensaver has no pattern that it can show")

    def _prepare(self, name: str, size: tuple[int, int], skip_if_dull: bool) -> PreparedScene | None:
        kind = self._kinds[name]
        subject = next(self._decks[name])
        plan = partial(kind.plan, SceneOptions(Random(self._random.getrandbits(64)), size, self._seconds), subject)
        try:
            scene = plan()
            seconds = lively_seconds(scene) if kind.tried_first else scene.seconds
            if skip_if_dull and seconds < min(scene.seconds, _LONGEST_TRIAL) * _WORTH_SHOWING:
                return None
            player = ScenePlayer(replace(scene, seconds=seconds))
        except GlowlifeError as error:
            logging.getLogger("glowlife").warning("skipped %s", error)
            self._subjects[name].remove(subject)
            return None
        return PreparedScene(name, player, next(self._themes), plan if kind.planned_late else None)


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
    player = ScenePlayer(scene)
    while player.seconds < min(scene.seconds, _LONGEST_TRIAL) and not player.stale:
        player.advance(_TRIAL_STEP)
    return player.lively_at if player.stale else scene.seconds
