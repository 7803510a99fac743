"""The table of scenes. A new kind is a function that plans a `Scene`, and a row here."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine.errors import GlowlifeError
from game.screensaver.scene import Kind
from game.screensaver.scenes import clock, fleets, own, pull_back, ride, showpieces, soups

KINDS: dict[str, Kind[Any]] = {
    "soup": Kind(soups.soup, soups.fields, turns=2),
    "mandala": Kind(soups.mandala, soups.blooms, turns=3),
    "showpiece": Kind(showpieces.showpiece, showpieces.showpieces, turns=2),
    "methuselah": Kind(showpieces.methuselah, showpieces.methuselahs),
    "fleets": Kind(fleets.fleets, fleets.battles),
    "ride": Kind(ride.ride, ride.travellers),
    "pull-back": Kind(pull_back.pull_back, pull_back.giants),
    "clock": Kind(clock.clock, clock.rules, rehearsed=False, punctual=True),
}
OWN = "own"  # the user's folder


def kinds_for(names: Sequence[str], folder: Path | None) -> dict[str, Kind[Any]]:
    """Those named, or all."""
    kinds = dict(KINDS)
    if folder:
        kinds[OWN] = Kind(own.own_pattern, lambda: own.files_in(folder), turns=3, rehearsed=False)
    for name in names:
        if name == OWN and not folder:
            raise GlowlifeError(f"the scene {OWN!r} needs a folder: add --patterns FOLDER")
        if name not in kinds:
            raise GlowlifeError(f"there is no scene called {name!r}; choose from {', '.join([*KINDS, OWN])}")
    return {name: kinds[name] for name in names or kinds}
