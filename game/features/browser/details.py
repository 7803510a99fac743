"""The browser's right-hand pane: a large picture of the chosen pattern, and what there is to say about it."""

from dataclasses import replace

from pygame import FRect

from engine.numbers import cell_count, readable
from engine.pattern import Pattern
from engine.rules import rule_title
from game.features.browser.items import Item
from game.features.common.thumbnails import Thumbnails
from game.view.theme import Colour, mix
from game.widgets.canvas import Canvas
from game.widgets.controls import Scroll
from game.widgets.tile_grid import RADIUS

_MOST_WORDS = 2000  # characters of a file's comments


def draw_picture(ui: Canvas, rect: FRect, item: Item, thumbnails: Thumbnails) -> None:
    if item.subject:
        thumbnails.draw(ui, rect, item.subject)
    else:
        tint = ui.theme.muted if item.load else ui.theme.accent
        ui.box(rect, mix(ui.theme.panel, tint, 0.07), RADIUS)
        icon = "file-text" if item.load else "folder"
        ui.icon(icon, rect.center, min(rect.size) * 0.38, mix(ui.theme.panel, tint, 0.8))


class Details:
    def __init__(self) -> None:
        self._scroll = Scroll()
        self._shown: object = None
        self._lines: list[tuple[str, float, Colour]] = []

    def draw(self, ui: Canvas, rect: FRect, item: Item, thumbnails: Thumbnails) -> None:
        picture = FRect(rect.x, rect.y, rect.width, round(min(rect.width * 0.8, rect.height * 0.5)))
        large = item.subject and replace(item.subject, key=("large", item.subject.key), still=False)
        draw_picture(ui, picture, replace(item, subject=large), thumbnails)
        ui.box(picture, None, RADIUS, ui.theme.border)
        size = 20 if ui.text_width(item.title, 20, "bold") <= rect.width else 16
        ui.text(item.title, (rect.x, picture.bottom + 24), size, weight="bold", width=rect.width)
        pattern = thumbnails.pattern_of(large) if large else None
        trouble = thumbnails.trouble_with(large) if large else ""
        if self._shown != (showing := (item, pattern is None, trouble, rect.width, ui.scale, ui.theme)):
            self._shown = showing
            self._scroll = Scroll()
            self._lines = [
                (line, size, colour)
                for words, size, colour in _paragraphs(ui, item, pattern, trouble)
                if words
                for line in [*ui.lines(words, rect.width - 4, size), ""]
            ]
        area = FRect(rect.x, picture.bottom + 40, rect.width + 12, rect.bottom - picture.bottom - 40)
        heights = [size * 1.36 if line else 7 for line, size, _ in self._lines]
        with self._scroll.area(ui, area, sum(heights)) as y:
            for (line, letters, colour), height in zip(self._lines, heights, strict=True):
                if line and area.y - height < y < area.bottom:
                    ui.text(line, (rect.x, y), letters, colour, anchor="topleft")
                y += height


def _paragraphs(ui: Canvas, item: Item, pattern: Pattern | None, trouble: str) -> list[tuple[str, float, Colour]]:
    theme, facts, description, credit, figures = ui.theme, item.facts, item.description, item.credit, ""
    if trouble:
        return [(trouble.removeprefix(f"{item.path}: "), 15, theme.death)]
    if pattern:
        box = pattern.cells.bounds
        figures = cell_count(pattern.cells.population)
        figures += f" · {readable(box.width, 7)} × {readable(box.height, 7)}" if box else ""
        figures += f" · generation {readable(pattern.generation)}" if pattern.generation else ""
        facts = facts or rule_title(pattern.rule)
        if not description:
            name = [f"{pattern.name}."] if pattern.name != item.title else []
            description = " ".join([*name, *pattern.comments])[:_MOST_WORDS]
            credit = pattern.author[:_MOST_WORDS]
    elif item.load and not item.subject:
        figures = f"{item.caption}: too large for a preview"
    soft = mix(theme.text, theme.muted, 0.25)
    return [(facts, 14, theme.accent), (description, 15, soft), (credit, 13, theme.muted), (figures, 13, theme.muted)]
