"""The ways that a pattern comes into the window: from the browser, a drop or the clipboard."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pygame

from engine.errors import GlowlifeError
from engine.formats import is_pattern_name, load_pattern, read_pattern
from engine.pattern import Pattern
from engine.rules import PLANE, Rule, name_of
from game.play.game import Game
from game.play.tools.stamp import Stamp
from game.view.camera import Camera


def rule_title(rule: Rule) -> str:
    return name_of(rule) or str(rule.on(PLANE))


def load_then(game: Game, name: str, load: Callable[[], Pattern], use: Callable[[Pattern], object]) -> None:
    """Read beside the loop. If that fails, a toast says why and the world is untouched."""

    def done(pattern: Pattern) -> None:
        use(pattern)
        if pattern.notice:
            game.toast(f"{name}: {pattern.notice}")

    game.start_job(f"Opening {name}", lambda _: load(), done)


def open_world(game: Game, pattern: Pattern, speed: float | None = None, camera: Camera | None = None) -> None:
    game.open(pattern, speed, camera)
    if isinstance(game.tool, Stamp):
        game.use(game.tools[0])


def take_stamp(game: Game, pattern: Pattern) -> None:
    """Take it in hand, and offer its rule if the world has another."""
    game.part(Stamp).pick_up(game, pattern.cells, pattern.name)
    if not game.ui.inputs.inside:  # so there is no ghost to see
        game.toast(f"Click in the world to put {pattern.name or 'the pattern'} down")
    title, here = rule_title(pattern.rule), game.world.rule
    if pattern.rule.on(PLANE) != here.on(PLANE):
        words = f"This pattern is meant for {title}, and the world runs {rule_title(here)}"
        game.toast(words, "Use its rule", lambda: game.edit(rule=pattern.rule.on(game.world.rule.topology)))
    elif pattern.rule.topology.bounded and pattern.rule != here:
        game.toast(f"This pattern is meant for {pattern.rule}", "Open it there", lambda: open_world(game, pattern))


def load_named(path: Path) -> Pattern:
    pattern = load_pattern(path)
    return replace(pattern, name=pattern.name or path.name)


def paste(game: Game) -> None:
    try:
        text = pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        text = ""
    if not text.strip():
        raise GlowlifeError("The clipboard has no text. Copy a pattern's RLE first")
    stamp_text(game, text, "the clipboard")


def stamp_text(game: Game, text: str, source: str) -> None:
    line = text.strip()
    if line.startswith(("http://", "https://")) and "\n" not in line:
        raise GlowlifeError("That is a link. Copy the pattern's RLE itself, or download its file")

    def load() -> Pattern:
        if "\n" not in line and line.startswith(("file://", "/")) and is_pattern_name(line):  # a file manager's copy
            return load_named(Path(url2pathname(urlsplit(line).path) if line.startswith("file") else line))
        return read_pattern(text.encode(errors="replace"), source)

    load_then(game, source, load, lambda pattern: take_stamp(game, pattern))
