"""The things on the browser's shelves, whether they come from the library, Recent or a folder."""

import functools
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from engine.formats import load_pattern
from engine.numbers import brief, cell_count, counted
from engine.pattern import Pattern
from engine.rules import parse_rule, rule_title
from game.features.browser.folders import Listed
from game.features.browser.opening import load_named
from game.features.common.thumbnails import Subject
from game.library import Entry
from game.play.history.stored import picture_of
from game.storage.worlds import Saved

_PREVIEWED_BYTES = 2**20
_STAYING_KINDS = ("gun", "circuit", "synthesis", "oscillator", "still life")


@dataclass(frozen=True, eq=False)
class Item:
    title: str
    caption: str
    load: Callable[[], Pattern] | None = None  # None for a folder
    subject: Subject | None = None
    path: Path | None = None
    facts: str = ""
    description: str = ""  # without one, the file's own comments are shown
    credit: str = ""
    entry: Entry | None = None  # of a pattern from the library
    saved: Saved | None = None  # of a world under Recent


@functools.cache
def library_item(entry: Entry) -> Item:
    load = functools.partial(load_pattern, entry.path)
    rule = rule_title(parse_rule(entry.rule))
    kind = entry.kind.capitalize() if rule == "Life" else rule
    subject = Subject(entry.path, load, entry.speed, entry.period, stays=entry.kind in _STAYING_KINDS)
    figure = entry.facts.partition(" · ")[0].removeprefix("lasts ").replace("generations", "gen.")
    caption, facts = (" · ".join(filter(None, [kind, words])) for words in (figure, entry.facts))
    credit = entry.discoverer and f"Found by {entry.discoverer}"
    return Item(entry.name, caption, load, subject, None, facts, entry.description, credit, entry)


def recent_item(saved: Saved) -> Item:
    def load() -> Pattern:
        return picture_of(saved.load())

    state = saved.state
    when = time.strftime("%d %B %Y at %H:%M", time.localtime(saved.when)).lstrip("0")
    title = f"{state.name}, edited" if state.name and state.edited else state.name or "Untitled world"
    # Its tile stands still, so that a drawing can be recognised.
    subject = Subject((saved.path, saved.when), load, still=True) if saved.size < _PREVIEWED_BYTES else None
    size = cell_count(state.population, 7) if state.population else "died out"
    caption = f"{_ago(time.time() - saved.when)} · {size}"
    description = f"As you left it on {when}." if state.population else f"Left on {when}. Rewind it to see this again."
    return Item(title, caption, load, subject, description=description, saved=saved)


def file_item(listed: Listed) -> Item:
    if listed.is_folder:
        return Item(listed.path.name, "Folder", path=listed.path)
    load = functools.partial(load_named, listed.path)
    subject = Subject(listed.path, load) if listed.size < _PREVIEWED_BYTES else None
    size = (
        f"{brief(listed.size)}B".replace("k", " k").replace("M", " M") if listed.size > 999 else f"{listed.size} bytes"
    )
    return Item(listed.path.name, size, load, subject, listed.path)


def _ago(seconds: float) -> str:
    for unit, length in ("day", 86400), ("hour", 3600), ("minute", 60):
        if (count := int(seconds // length)) > 0:
            return f"{counted(count, unit)} ago"
    return "Just now"
