"""Save under a name, in a folder and a format of the user's choice."""

import functools
import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary

from pygame import FRect

from engine.cells import EMPTY
from engine.formats import is_pattern_name, save_pattern
from engine.formats.limits import MAX_CELLS
from engine.formats.table import WRITABLE, extension_of
from engine.pattern import Pattern
from game.features.browser.folders import (
    Listed,
    draw_path_bar,
    is_folder,
    last_folder,
    list_folder,
    remember_folder,
    typed_path,
)
from game.features.browser.words_form import WordsForm
from game.features.common.cards import Confirm, card_frame
from game.library.credit import is_from_library
from game.play.feature import FILES, Action, Card, Feature
from game.play.game import Game
from game.play.history.timeline import Chapter
from game.view.text import sentence
from game.view.theme import mix
from game.widgets.controls import Scroll, button
from game.widgets.text_field import TextField

_ROW = 28


class Saving(Feature):
    def __init__(self) -> None:
        # For each world, known by its first chapter: its last form before any edit (False) and after one (True).
        self._forms: WeakKeyDictionary[Chapter, dict[bool, WordsForm]] = WeakKeyDictionary()

    def actions(self, game: Game) -> list[Action]:
        label = "Save the selection"
        return [
            Action("save", "Save as…", ("Ctrl+S",), self._save_world, FILES, 40, "File"),
            Action("save-selection", label, (), _save_selection, FILES, 41, enabled=lambda g: bool(g.selection)),
        ]

    def _save_world(self, game: Game) -> None:
        """The world as it is now, however long the name takes to choose."""
        snapshot = game.world.snapshot()
        extension = ".rle" if snapshot.population <= MAX_CELLS else ".mc"
        timeline = game.history.timeline
        edited = timeline.chapter_at(game.world.generation) > 0
        form = self._form_for(game, edited)
        disowned = edited and is_from_library(timeline.about)
        name = f"{timeline.about.name} edited" if disowned else timeline.about.name
        game.show(SaveCard(game, snapshot.pattern, form, name, extension))

    def _form_for(self, game: Game, edited: bool) -> WordsForm:
        """What was typed for a world is there again at its next save."""
        timeline = game.history.timeline
        forms = self._forms.setdefault(timeline.chapters[0], {})
        if edited not in forms:
            about = forms[False].words if False in forms else timeline.about
            name = "" if is_pattern_name(about.name, zips=True, images=True) else about.name  # only its file's
            forms[edited] = WordsForm(replace(about, name=name, rule=game.world.rule), edited)
        return forms[edited]


def _save_selection(game: Game) -> None:
    pattern = game.selected_pattern()

    def make(words: Pattern) -> Pattern:
        return replace(words, cells=pattern.cells, rule=pattern.rule, generation=pattern.generation)

    game.show(SaveCard(game, make, WordsForm(Pattern(EMPTY), changed=False), "selection"))


class SaveCard(Card):
    def __init__(
        self, game: Game, make: Callable[[Pattern], Pattern], form: WordsForm, name: str, extension: str = ".rle"
    ) -> None:
        """`make` adds the cells to the form's words, beside the loop. `name` is only a suggestion for the file's."""
        self._make, self._form, self._extension = make, form, extension
        stem = Path(name).name.partition(".")[0] if is_pattern_name(name, zips=True, images=True) else name
        self._field = TextField(re.sub(r"[^\w]+", "-", stem).strip("-").lower()[:60] or "world", "A name for the file")
        self._listed: list[Listed] = []
        self._go(game, last_folder())

    def draw(self, game: Game) -> None:
        ui, theme = game.ui, game.theme
        inside = card_frame(game, self, "Save", 620, 580)
        self._move_focus(game)
        self._form.draw(ui, FRect(inside.topleft, (inside.width, WordsForm.HEIGHT)))
        top = inside.y + WordsForm.HEIGHT + 14
        draw_path_bar(game, FRect(inside.x, top, inside.width, 30), self._folder, functools.partial(self._go, game))
        self._draw_listing(game, FRect(inside.x, top + 36, inside.width, inside.bottom - top - 160))
        width = (inside.width + 6) / len(WRITABLE)
        path = self._path()
        chosen = extension_of(path.name)
        for index, (extension, each) in enumerate(WRITABLE.items()):
            place = FRect(inside.x + width * index, inside.bottom - 112, width - 6, 32)
            if button(ui, place, f"{sentence(each.name)}  {extension}", on=extension == chosen):
                self._extension = extension
                if is_pattern_name(self._field.text.strip()):
                    self._field.set(re.sub(r"(?i)\.\w+(\.gz)?\s*$", "", self._field.text))
        advice = WRITABLE[chosen].advice if chosen in WRITABLE else ""
        ui.text(advice, (inside.x + 2, inside.bottom - 62), 13, theme.muted)
        field = FRect(inside.x, inside.bottom - 40, inside.width - 120, 40)
        self._field.draw(ui, field)
        typed = ui.text_width(self._field.text)
        if typed < field.width - 80 and self._field.text.strip() and not is_pattern_name(self._field.text.strip()):
            ui.text(self._extension, (field.x + 12 + typed, field.centery), 15, theme.muted)
        ready = bool(self._field.text.strip())
        place = FRect(inside.right - 110, field.y, 110, 40)
        clicked = button(ui, place, "Save", icon="save", fill=theme.accent, enabled=ready)
        if ready and (clicked or self._field.entered or self._form.entered):
            self._submit(game)

    def _move_focus(self, game: Game) -> None:
        """The file's name has the keyboard first, and Tab goes round."""
        ui = game.ui
        fields = [self._field, *self._form.fields]
        index = next((index for index, field in enumerate(fields) if field is ui.focus), 0)
        steps = ui.inputs.keys.count("Tab") * (-1 if ui.inputs.shift else 1)
        ui.focus = fields[(index + steps) % len(fields)]

    def _path(self) -> Path:
        name = self._field.text.strip()
        return typed_path(name if is_pattern_name(name) else name + self._extension, self._folder)

    def _go(self, game: Game, folder: Path) -> None:
        def show(listed: list[Listed]) -> None:
            if self._folder == folder:
                self._listed = listed

        self._folder = folder
        self._scroll = Scroll()
        self._listed = []
        game.start_job("", lambda _: list_folder(folder, to_open=False), show)

    def _draw_listing(self, game: Game, rect: FRect) -> None:
        ui, theme, listed = game.ui, game.theme, self._listed
        ui.box(rect, mix(theme.panel, theme.background, 0.7), 8, theme.border)
        area = rect.inflate(-8, -8)
        with self._scroll.area(ui, area, _ROW * len(listed)) as top:
            first = int((area.y - top) // _ROW)
            for index, each in enumerate(listed[first : first + int(area.height // _ROW) + 2], first):
                row = FRect(area.x, top + _ROW * index, area.width - 14, _ROW)
                if ui.hovered(row):
                    ui.box(row, mix(theme.panel, theme.accent, 0.14), 6)
                icon, tint = ("folder", theme.accent) if each.is_folder else ("file-text", theme.muted)
                ui.icon(icon, (row.x + 16, row.centery), 16, tint)
                ui.text(each.path.name, (row.x + 34, row.centery), width=row.width - 40)
                if ui.clicked(row) and each.is_folder:
                    self._go(game, each.path)
                elif ui.clicked(row):
                    self._field.set(each.path.name)

    def _submit(self, game: Game) -> None:
        text = self._field.text.strip()
        path = self._path()
        means_a_folder = text.endswith(("/", os.sep)) or text in ("~", "..")
        if means_a_folder and is_folder(folder := typed_path(text, self._folder)):
            self._field.set("")
            self._go(game, folder)
        elif os.path.lexists(path):
            words = f"{path.name} is already in {path.parent}."
            game.show(Confirm("Replace the file?", words, "Replace", lambda: self._save(game, path)))
        else:
            self._save(game, path)

    def _save(self, game: Game, path: Path) -> None:
        """The card stays open if it fails, for another name, folder or format."""

        def done(_: object) -> None:
            game.dismiss(self)
            game.toast(f"Saved {path}")
            remember_folder(game, path.parent)

        words = self._form.words
        job = game.start_job(f"Saving {path.name}", lambda job: save_pattern(self._make(words), path, job.report), done)
        job.saves = True
