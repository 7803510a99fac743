"""Colours and effects, read from the TOML files in assets/themes and in the user's own themes folder."""

import re
import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from engine.errors import GlowlifeError
from engine.folders import ASSETS, themes_folder

Colour = tuple[int, int, int]
Ramp = tuple[Colour, ...]
DEFAULT_THEME = "neon"
FORMAT = 1
_BUILT_IN = ASSETS / "themes"
_LARGEST_FILE = 100_000
_RANGES = {"age_length": (1, 250), "trail_length": (0, 250), "glow": (0, 2), "gap": (0, 0.5), "roundness": (0, 1)}


@dataclass(frozen=True)
class Theme:
    """Each field but `name` is a key of the file. docs/themes.md says what they do."""

    name: str
    # The world
    background: Colour
    ages: Ramp  # from newborn to old
    trails: Ramp  # from just dead to nearly gone
    dying: Ramp  # the states from 2 up, in a Generations rule
    density: Ramp  # zoomed out, what has settled: from sparse to crowded
    grid: Colour
    edge: Colour  # of a torus or box
    # Effects
    age_length: float  # generations
    trail_length: float
    glow: float
    gap: float  # as a share of a cell's width
    roundness: float
    # Panels
    panel: Colour
    border: Colour
    text: Colour
    muted: Colour
    accent: Colour
    record: Colour  # the Make GIF button
    graph: Colour
    birth: Colour
    death: Colour

    @property
    def is_light(self) -> bool:
        return sum(self.background) > 3 * 128


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(low + (high - low) * share) for low, high in zip(start, end, strict=True))
    return red, green, blue


def theme_names() -> list[str]:
    """The default first, then by name."""
    return sorted(_theme_files(), key=lambda name: (name != DEFAULT_THEME, name))


def load_theme(name: str = DEFAULT_THEME) -> Theme:
    """By name, or from the path of a .toml file. Keys that a file leaves out come from its `base` theme."""
    path = Path(name) if name.lower().endswith(".toml") else _theme_files().get(name.strip().lower())
    if path is None:
        raise GlowlifeError(f"there is no theme called {name!r}; choose from {', '.join(theme_names())}")
    return Theme(path.stem.lower(), **_read(path))


def _theme_files() -> dict[str, Path]:
    folders = (_BUILT_IN, themes_folder())
    return {path.stem.lower(): path for folder in folders for path in folder.glob("[!.]*.[tT][oO][mM][lL]")}


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            raise ValueError("this is too large to be a theme")
        table = tomllib.loads(data.decode("utf-8-sig"))
        if table.pop("format", FORMAT) != FORMAT:
            raise ValueError(f"this version of Glowlife reads themes with format = {FORMAT}")
        base_name = str(table.pop("base", DEFAULT_THEME)).strip().lower()
        bases = {file.stem: file for file in _BUILT_IN.glob("*.toml")}
        if base_name not in bases:
            raise ValueError(f"base must be one of {', '.join(sorted(bases))}, not {base_name!r}")
        values = {key: _value(key, value) for key, value in table.items()}
    except OSError as error:
        raise GlowlifeError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise GlowlifeError(f"{path}: a theme must be saved as UTF-8 text") from error
    except (ValueError, RecursionError) as error:
        raise GlowlifeError(f"{path}: {error}") from error
    return values if path == bases[base_name] else _read(bases[base_name]) | values


def _value(key: str, value: Any) -> Any:
    known = {entry.name: entry for entry in fields(Theme)[1:]}
    if key not in known:
        raise ValueError(f"{key!r} is not a theme setting; those are {', '.join(known)}")
    if known[key].type == Colour:
        return _colour(key, value)
    if known[key].type == Ramp:
        return tuple(_colour(key, item) for item in (value if isinstance(value, list) and value else [value]))
    low, high = _RANGES[key]
    if type(value) not in (int, float) or not low <= value <= high:
        raise ValueError(f"{key} must be a number from {low} to {high}, not {value!r}")
    return value


def _colour(key: str, value: Any) -> Colour:
    if not isinstance(value, str) or not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", value):
        raise ValueError(f'{key} takes colours written like "#40e0ff", not {value!r}')
    red, green, blue = bytes.fromhex(value[1:] if len(value) == 7 else "".join(2 * digit for digit in value[1:]))
    return red, green, blue
