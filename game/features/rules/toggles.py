"""Birth and survival as two rows of toggles, each of which unfolds into Hensel's letters."""

import functools
from dataclasses import replace
from typing import Literal

from pygame import FRect

from engine.numbers import counted
from engine.rules import Rule
from engine.rules.arrangements import LETTERS, OFFSETS, Arrangements, with_counts
from game.view.theme import Colour, mix
from game.widgets.canvas import Canvas, Point
from game.widgets.controls import button, ink_on, square

Part = Literal["births", "survivals"]

LABEL = 76  # the width of the column of labels
_ROW, _LETTERS_ROW = 38, 50
_PARTS: dict[Part, tuple[str, str]] = {
    "births": ("Born", "A dead cell with {} comes alive"),
    "survivals": ("Survives", "A live cell with {} lives on"),
}
_with_count = functools.cache(lambda count, neighbourhood: with_counts([count], neighbourhood))


def row_label(ui: Canvas, words: str, left: Point) -> None:
    ui.text(words.upper(), left, 11, ui.theme.muted, "semibold")


def draw_neighbours(ui: Canvas, centre: Point, cell: float, mask: int, on: Colour, off: Colour) -> None:
    """Eight squares round an empty middle."""
    for bit, (dx, dy) in enumerate(OFFSETS):
        place = square((centre[0] + dx * (cell + 1), centre[1] + dy * (cell + 1)), cell)
        ui.box(place, on if (mask >> bit) & 1 else off, 1)


class Toggles:
    def __init__(self) -> None:
        self.unfolded = False  # while it is, a click on a number shows its letters
        self._open: tuple[Part, int] = "births", 2

    def height(self, rule: Rule) -> float:
        return 2 * _ROW + _LETTERS_ROW * self._shows_letters(rule)

    def draw(self, ui: Canvas, rect: FRect, rule: Rule) -> Rule:
        """Returns the rule as the clicks leave it."""
        changed, y = rule, rect.y
        for part in _PARTS:
            changed = self._draw_counts(ui, FRect(rect.x, y, rect.width, _ROW - 6), rule, part) or changed
            y += _ROW
            if self._shows_letters(rule) and self._open[0] == part:
                changed = self._draw_letters(ui, FRect(rect.x, y, rect.width, _LETTERS_ROW - 6), rule) or changed
                y += _LETTERS_ROW
        return changed

    def _shows_letters(self, rule: Rule) -> bool:
        return self.unfolded and not rule.neighbourhood

    def _draw_counts(self, ui: Canvas, rect: FRect, rule: Rule, part: Part) -> Rule | None:
        theme = ui.theme
        label, meaning = _PARTS[part]
        changed = None
        colour = theme.birth if part == "births" else theme.accent
        pitch = (rect.width - LABEL + 4) / 9
        row_label(ui, label, rect.midleft)
        for count in range(rule.neighbours + 1):
            place = FRect(rect.x + LABEL + pitch * count, rect.y, pitch - 4, rect.height)
            arrangements = _with_count(count, rule.neighbourhood)
            share = share_of(rule, part, arrangements)
            lit = 0.08 * ui.hovered(place)
            fill = mix(theme.panel, colour, 1 - lit if share == 1 else 0.25 + lit if share else 0.02 + 2 * lit)
            ui.box(place, fill, 8, colour if share else theme.border)
            ink = ink_on(fill) if share == 1 else theme.text if share else theme.muted
            ui.text(str(count), place.center, 15, ink, "bold", "center")
            unfolds = self._shows_letters(rule) and bool(LETTERS[count])
            if unfolds and self._open == (part, count):
                ui.icon("chevron-down", (place.centerx, place.bottom + 3), 12, theme.text)
            neighbours = counted(count, "live neighbour")
            ui.tooltip(place, meaning.format(neighbours) + (", in some shapes" if 0 < share < 1 else ""))
            if ui.clicked(place) and unfolds and self._open != (part, count):
                self._open = part, count
            elif ui.clicked(place):
                changed = toggled(rule, part, arrangements)
        return changed

    def _draw_letters(self, ui: Canvas, rect: FRect, rule: Rule) -> Rule | None:
        theme, (part, count), changed = ui.theme, self._open, None
        pitch = min((rect.width + 2) / len(LETTERS[count]), 40)
        left = rect.right + 2 - pitch * len(LETTERS[count])
        for index, (letter, arrangements) in enumerate(LETTERS[count].items()):
            place = FRect(left + pitch * index, rect.y, pitch - 2, rect.height)
            on = share_of(rule, part, arrangements) > 0
            if button(ui, place, on=on, tip=f"{count}{letter}: this shape, turned or flipped"):
                changed = toggled(rule, part, arrangements)
            ink = theme.accent if on else theme.muted
            draw_neighbours(ui, (place.centerx, place.y + 15), 5, min(arrangements), ink, mix(theme.panel, ink, 0.3))
            ui.text(letter, (place.centerx, place.bottom - 11), 13, ink, "semibold", "center")
        return changed


def share_of(rule: Rule, part: Part, arrangements: Arrangements) -> float:
    """How many of some arrangements the rule has, from 0 to 1."""
    return len(getattr(rule, part) & arrangements) / len(arrangements)


def toggled(rule: Rule, part: Part, arrangements: Arrangements) -> Rule:
    """With all of some arrangements or, if it has them all, with none."""
    had: Arrangements = getattr(rule, part)
    has = had - arrangements if arrangements <= had else had | arrangements
    return replace(rule, births=has) if part == "births" else replace(rule, survivals=has)


def in_neighbourhood(rule: Rule, neighbourhood: str) -> Rule:
    """The same counts, as far as the new neighbourhood has them."""
    births, survivals = (with_counts(rule.counts(part), neighbourhood) for part in (rule.births, rule.survivals))
    return replace(rule, births=births, survivals=survivals, neighbourhood=neighbourhood)
