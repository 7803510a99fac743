"""The table of scenes. A new kind is a function that plans a `Scene`, and a row here."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine.errors import GlowlifeError
from game.screensaver.scene import SceneKind
from game.screensaver.scenes import clock, fleets, own, pull_back, ride, showpieces, soups

SCENE_KINDS: dict[str, SceneKind[Any]] = {
    "soup": SceneKind(soups.soup, soups.soups, turns=2),
    "mandala": SceneKind(soups.mandala, soups.mandalas, turns=3),
    "showpiece": SceneKind(showpieces.showpiece, showpieces.showpieces, turns=2),
    "methuselah": SceneKind(showpieces.methuselah, showpieces.methuselahs),
    "fleets": SceneKind(fleets.fleets, fleets.battles),
    "ride": SceneKind(ride.ride, ride.travellers),
    "pull-back": SceneKind(pull_back.pull_back, pull_back.giants),
    "clock": SceneKind(clock.clock, clock.rules, rehearsed=False, punctual=True),
}
OWN = "own"  # the user's folder


def kinds_for(names: Sequence[str], folder: Path | None) -> dict[str, SceneKind[Any]]:
    """Those named, or all."""
    kinds = dict(SCENE_KINDS)
    if folder:
        kinds[OWN] = SceneKind(own.own_pattern, lambda: own.files_in(folder), turns=3, rehearsed=False)
    for name in names:
        if name == OWN and not folder:
            raise GlowlifeError(f"the scene {OWN!r} needs a folder: add --patterns FOLDER")
        if name not in kinds:
            raise GlowlifeError(f"there is no scene called {name!r}; choose from {', '.join([*SCENE_KINDS, OWN])}")
    return {name: kinds[name] for name in names or kinds}
