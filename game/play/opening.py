"""The ways that a pattern comes into the window: from the browser, a drop or the clipboard."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pygame

from engine.errors import GlowlifeError
from engine.formats import is_pattern_name, load_pattern, read_pattern
from engine.pattern import Pattern
from engine.rules import LIFE, PLANE, Rule
from game.features.browser.folders import is_browsed
from game.features.tools.stamp import USE_ITS_RULE, Stamp, rule_title, withdraw_offer
from game.play.game import Game
from game.view.camera import Camera
from game.widgets import clipboard

BROWSE = pygame.event.custom_type()  # an event that asks for the browser, which is built on this module, at a `folder`
_LONGEST_PATH = 8192  # bytes


def load_then(game: Game, name: str, load: Callable[[], Pattern | Path], use: Callable[[Pattern], object]) -> None:
    """Read beside the loop. If that fails, a toast says why and the world is untouched.

    A path in place of a pattern is a folder or a zip to browse.
    """

    def done(found: Pattern | Path) -> None:
        if isinstance(found, Path):
            pygame.event.post(pygame.Event(BROWSE, folder=found))
            return
        use(found)
        if found.notice:
            game.toast(f"{name}: {found.notice}")

    game.start_job(f"Opening {name}", lambda _: load(), done)


def open_world(game: Game, pattern: Pattern, speed: float | None = None, camera: Camera | None = None) -> None:
    game.open(pattern, speed, camera)
    withdraw_offer(game)
    if isinstance(game.tool, Stamp):
        game.use(game.tools[0])


def take_stamp(game: Game, pattern: Pattern, pasted: bool = False) -> None:
    """Take it in hand, and offer its rule. An empty world simply takes the rule of what is `pasted`."""
    own = pattern.rule if pattern.stated_rule or pattern.rule != LIFE else None  # bare cells are read as Life
    game.part(Stamp).pick_up(game, pattern.cells, pattern.name, own)
    withdraw_offer(game)
    if not game.ui.inputs.inside:  # so there is no ghost to see
        game.toast(f"Click in the world to put {pattern.name or 'the pattern'} down")
    title, here = rule_title(pattern.rule), game.world.rule
    if own and pasted and not game.world.population:
        _take_rule(game, own if own.topology.bounded else own.on(here.topology))
    elif own and own.on(PLANE) != here.on(PLANE):
        words = f"This pattern is meant for {title}, and the world runs {rule_title(here)}"
        game.toast(words, USE_ITS_RULE, lambda: game.edit(rule=pattern.rule.on(game.world.rule.topology)))
    elif pattern.rule.topology.bounded and pattern.rule != here:
        game.toast(f"This pattern is meant for {pattern.rule}", "Open it there", lambda: open_world(game, pattern))


def load_named(path: Path) -> Pattern:
    pattern = load_pattern(path)
    return replace(pattern, name=pattern.name or path.name)


def load_or_browse(path: Path) -> Pattern | Path:
    """For `load_then`."""
    return path if is_browsed(path) else load_named(path)


def paste(game: Game) -> None:
    read = clipboard.reader()

    def load() -> Pattern | Path:
        data = read()
        if not data or data.isspace():
            raise GlowlifeError("The clipboard has no text. Copy a pattern's RLE first")
        return _read_pasted(data, "the clipboard")

    load_then(game, "the clipboard", load, lambda pattern: take_stamp(game, pattern, pasted=True))


def stamp_text(game: Game, text: str, source: str) -> None:
    data = text.encode(errors="replace")
    load_then(game, source, lambda: _read_pasted(data, source), lambda pattern: take_stamp(game, pattern, pasted=True))


def _read_pasted(data: bytes, source: str) -> Pattern | Path:
    line = data.decode(errors="surrogateescape").strip().strip("\"'") if len(data) < _LONGEST_PATH else ""
    if "\n" not in line and line.startswith(("http://", "https://")):
        raise GlowlifeError("That is a link. Copy the pattern's RLE itself, or download its file")
    path = None if "\n" in line else _path_in(line)
    return load_or_browse(path) if path else read_pattern(data, source)


def _path_in(line: str) -> Path | None:
    """As a file manager or a terminal copies one."""
    if line.startswith("file://"):
        return Path(url2pathname(urlsplit(line).path))
    path = Path(os.path.expanduser(line)) if "\0" not in line else Path()  # noqa: PTH111 (Path raises on ~nobody)
    is_meant = os.path.lexists(path) or is_pattern_name(path, zips=True, images=True)
    return path if path.is_absolute() and is_meant else None


def _take_rule(game: Game, rule: Rule) -> None:
    old = game.world.rule
    if rule != old:
        game.edit(rule=rule)
        game.toast(f"The world now runs the pattern's rule, {rule if rule.topology.bounded else rule_title(rule)}")
    if rule.topology != old.topology:
        game.viewpoint.jump_to(game.opening_view())
