"""The table of scenes. A new kind is a function that plans a `Scene`, and a row here."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine.errors import GlowlifeError
from game.screensaver.scene import SceneKind
from game.screensaver.scenes import clock, fleets, own, pull_back, ride, showpieces, soups

SCENE_KINDS: dict[str, SceneKind[Any]] = {
    "soup": SceneKind(soups.soup, soups.soups, per_round=2),
    "mandala": SceneKind(soups.mandala, soups.mandalas, per_round=3),
    "showpiece": SceneKind(showpieces.showpiece, showpieces.showpieces, per_round=2),
    "methuselah": SceneKind(showpieces.methuselah, showpieces.methuselahs),
    "fleets": SceneKind(fleets.fleets, fleets.battles),
    "ride": SceneKind(ride.ride, ride.travellers),
    "pull-back": SceneKind(pull_back.pull_back, pull_back.giants),
    "clock": SceneKind(clock.clock, clock.rules, tried_first=False, planned_late=True),
}
OWN = "own"  # the user's folder


def kinds_for(names: Sequence[str], folder: Path | None) -> dict[str, SceneKind[Any]]:
    """Those named, or all."""
    kinds = dict(SCENE_KINDS)
    if folder:
        kinds[OWN] = SceneKind(own.own_pattern, lambda: own.files_in(folder), per_round=3, tried_first=False)
    for name in names:
        if name == OWN and not folder:
            raise GlowlifeError(f"the scene {OWN!r} needs a folder: add --patterns FOLDER")
        if name not in kinds:
            raise GlowlifeError(f"there is no scene called {name!r}; choose from {', '.join([*SCENE_KINDS, OWN])}")
    return {name: kinds[name] for name in names or kinds}
