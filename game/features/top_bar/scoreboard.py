"""Generation, population and rule, at the top left."""

from typing import NamedTuple

from pygame import FRect

from engine.numbers import readable
from engine.rules import name_of
from game.features.common.buttons import first_key
from game.features.top_bar.menu_bar import bar_rect
from game.play.feature import Feature
from game.play.game import Game
from game.view.theme import Colour
from game.widgets.canvas import MARGIN, Canvas

_DIGIT = 12.6  # the width of one, so that the columns hold still while the numbers run


class _Figure(NamedTuple):
    label: str
    value: str
    in_full: str
    colour: Colour
    action: str = ""  # behind a click on it


class Scoreboard(Feature):
    def draw(self, game: Game) -> None:
        ui, theme = game.ui, game.theme
        figures = _figures(game)
        rule = figures[-1]
        room = bar_rect(game).left - MARGIN - 10
        widths = [max(108, _DIGIT * len(figure.value) + 14) for figure in figures[:2]]
        rule_width = min(ui.text_width(rule.value, 24, "bold"), 260)
        aside = min(ui.text_width(rule.in_full, 14, "semibold"), 170) + 8  # a named rule's digits
        has_aside = rule.value != rule.in_full and sum(widths) + rule_width + aside + 32 <= room
        widths.append(max(rule_width + (aside if has_aside else 0), 40))
        stacked = sum(widths) + 32 > room
        rect = FRect(MARGIN, MARGIN, min(room, 260) if stacked else sum(widths) + 32, 58)
        if game.panel_opacity < 1:  # the figures outlast their panel, and must not be lost among the cells
            ui.box(rect, theme.background, 12, alpha=215)
        with ui.faded(0.6 + 0.4 * game.panel_opacity):
            with ui.faded(game.panel_opacity):
                ui.panel(rect)
            for index, figure in enumerate(figures):
                if stacked:
                    shown = _draw_row(ui, figure, rect, rect.y + 12 + 17 * index)
                else:
                    shown = _draw_column(ui, figure, rect, rect.x + 16 + sum(widths[:index]))
                _answer_pointer(game, figure, shown)
            if has_aside and not stacked:
                ui.text(rule.in_full, (shown.right + 8, rect.y + 41), 14, theme.muted, "semibold", width=171)


def _figures(game: Game) -> list[_Figure]:
    world, theme = game.world, game.theme
    # A power of ten hides single steps, so its last digits go beside the heading.
    heading = "GENERATION" if world.generation < 10**12 else f"GENERATION …{world.generation % 1000:03}"
    return [
        _Figure(heading, readable(world.generation), readable(world.generation, 60), theme.accent, "go-to"),
        _Figure("POPULATION", readable(world.population), readable(world.population, 60), theme.text),
        _Figure("RULE", name_of(world.rule) or str(world.rule), str(world.rule), theme.text, "rule"),
    ]


def _draw_row(ui: Canvas, figure: _Figure, rect: FRect, y: float) -> FRect:
    label = ui.text(figure.label, (rect.x + 12, y), 11, ui.theme.muted, "semibold")
    room = rect.right - 18 - label.right
    size = 15 if ui.text_width(figure.value, 15, "bold") <= room else 13
    return ui.text(figure.value, (rect.right - 12, y), size, figure.colour, "bold", "midright", room)


def _draw_column(ui: Canvas, figure: _Figure, rect: FRect, x: float) -> FRect:
    ui.text(figure.label, (x, rect.y + 16), 11, ui.theme.muted, "semibold")
    return ui.text(figure.value, (x, rect.y + 38), 24, figure.colour, "bold", width=261)


def _answer_pointer(game: Game, figure: _Figure, shown: FRect) -> None:
    action = game.actions.get(figure.action) if game.panel_opacity else None
    if figure.in_full != figure.value:
        game.ui.tooltip(shown, figure.in_full)
    elif action:
        game.ui.tooltip(shown, action.label, first_key(action))
    if action and game.ui.clicked(shown):
        game.do(action.name)
