"""The browser itself: shelves on the left, tiles in the middle, the chosen pattern on the right."""

import functools
from dataclasses import replace
from pathlib import Path

from pygame import FRect

from engine.pattern import Pattern
from game.features.browser.details import Details, draw_picture
from game.features.browser.folders import Listed, draw_path_bar, is_browsed, remember_folder, typed_path
from game.features.browser.items import Item, file_item
from game.features.browser.opening import open_world, put_stamp_away, take_stamp, tell_notice
from game.features.browser.shelves import ALL, RECENT, YOUR_FILES, Shelves, library_shelves
from game.features.common.cards import card_frame
from game.features.common.thumbnails import Thumbnails
from game.play.feature import FILES, Action, Card, Feature
from game.play.framing import entry_view, saved_view
from game.play.game import Game
from game.play.history.history import History
from game.play.history.stored import history_of
from game.storage.worlds import Saved
from game.view.theme import mix
from game.widgets.controls import Scroll, button
from game.widgets.text_field import TextField
from game.widgets.tile_grid import TileGrid, label_tile, whole_tile

_DOUBLE_CLICK = 0.45  # seconds
_TILE = 150  # the least width
_ICONS = {RECENT: "history", YOUR_FILES: "folder-open"}
_PROMPTS = {RECENT: "Search recent worlds", YOUR_FILES: "Search this folder, or type a path"}


class Browsing(Feature):
    @functools.cached_property
    def _browser(self) -> "Browser":
        """Kept between showings, so that it opens again where it was left."""
        return Browser()

    def actions(self, game: Game) -> list[Action]:
        return [
            Action("patterns", "Browse the patterns", ("Tab",), self.browse, FILES, 10, "Patterns"),
            Action("open", "Open…", ("Ctrl+O",), lambda g: self.browse(g, YOUR_FILES), FILES, 31, "File"),
            Action("recent", "Recent worlds", (), lambda g: self.browse(g, RECENT), FILES, 32, "File"),
        ]

    def browse(self, game: Game, shelf: str | None = None, folder: Path | None = None) -> None:
        self._browser.open_at(game, shelf, folder)


class Browser(Card):
    fills_window = True

    def __init__(self) -> None:
        self._shelves = Shelves()
        self._field = TextField()
        self._grid = TileGrid(_TILE)
        self._details = Details()
        self._thumbnails = Thumbnails()
        self._listed: list[Item] | None = None
        self._chosen = 0
        self._last_click: tuple[Item | None, float] = None, 0.0

    def open_at(self, game: Game, shelf: str | None, folder: Path | None) -> None:
        """With no shelf, at the one in the library that was open last."""
        if shelf or self._shelves.shelf in (RECENT, YOUR_FILES) or not self._listed or self._field.text:
            self._show(game, shelf or ALL, folder)
        game.show(self)

    def closed(self, game: Game) -> None:
        self._thumbnails.close()

    def draw(self, game: Game) -> None:
        inside = card_frame(game, self, "Patterns", *game.ui.area.size)
        roomy = inside.width > 1000
        left, right = (172, min(inside.width * 0.25, 360)) if roomy else (140, 214)
        middle = FRect(inside.x + left + 8, inside.y, inside.width - left - right - 16, inside.height + 19)
        self._draw_shelves(game, FRect(inside.x - 8, inside.y, left + 4, inside.height + 8))
        self._draw_search(game, FRect(middle.x + 3, inside.y - 46, middle.width - 19, 36))
        if self._shelves.shelf == YOUR_FILES:
            go = functools.partial(self._show, game, YOUR_FILES)
            draw_path_bar(game, FRect(middle.x, middle.y, middle.width - 16, 30), self._shelves.folder, go)
            middle = FRect(middle.x, middle.y + 36, middle.width, middle.height - 36)
        self._take_keys(game)
        self._draw_tiles(game, middle)
        if self._listed:
            self._draw_chosen(game, FRect(inside.right - right, inside.y + 3, right, inside.height - 3))
        self._thumbnails.update(game.ui, self._grid.scrolling)

    def _show(self, game: Game, shelf: str, folder: Path | None = None) -> None:
        self._field.set("")
        self._field.placeholder = _PROMPTS.get(shelf, f"Search {len(library_shelves()[ALL])} patterns")
        self._shelves.show(game, shelf, folder)

    def _draw_shelves(self, game: Game, rect: FRect) -> None:
        ui = game.ui
        theme = game.theme
        shelves = library_shelves()
        names = [*shelves, RECENT, YOUR_FILES]
        pitch = min((rect.height - 14) / len(names), 34)
        for index, name in enumerate(names):
            row = FRect(rect.x, rect.y + pitch * index + 14 * (name in _ICONS), rect.width, pitch - 2)
            if name == RECENT:
                ui.box(FRect(row.x + 8, row.y - 8, row.width - 16, 1), theme.border, 0)
            on = name == self._shelves.shelf
            if on or ui.hovered(row):
                ui.box(row, mix(theme.panel, theme.accent if on else theme.text, 0.18 if on else 0.08), 8)
            ink = theme.accent if on else theme.text
            ui.text(name, (row.x + 9, row.centery), 15, ink, "semibold" if on else "regular", width=row.width - 34)
            if name in _ICONS:
                ui.icon(_ICONS[name], (row.right - 16, row.centery), 16, ink if on else theme.muted)
            else:
                count = str(len(shelves[name]))
                ui.text(count, (row.right - 8, row.centery), 12, ink if on else theme.muted, anchor="midright")
            if ui.clicked(row):
                self._show(game, name)

    def _draw_search(self, game: Game, rect: FRect) -> None:
        if self._field.draw(game.ui, rect):
            self._shelves.search(self._field.text)
        if not self._field.text:
            game.ui.icon("search", (rect.right - 20, rect.centery), 16, game.theme.muted)

    def _take_keys(self, game: Game) -> None:
        if self._listed is not self._shelves.items:
            self._listed = self._shelves.items
            self._chosen = 0
            self._grid.scroll = Scroll()
        grid, items = self._grid, self._shelves.items
        page = grid.columns * grid.rows_in_sight
        steps = {"Left": -1, "Right": 1, "Up": -grid.columns, "Down": grid.columns, "PageUp": -page, "PageDown": page}
        for key in game.ui.inputs.keys:
            if key in steps:
                self._chosen = max(min(self._chosen + steps[key], len(items) - 1), 0)
                grid.reveal(self._chosen)
            elif key == "Tab":
                game.dismiss(self)
            elif key == "Alt+Up" and self._shelves.shelf == YOUR_FILES:
                self._show(game, YOUR_FILES, self._shelves.folder.parent)
            elif key in ("Enter", "Ctrl+Enter") and items:
                self._use(game, items[self._chosen], stamp=key != "Enter")
            elif key == "Enter" and self._shelves.shelf == YOUR_FILES and self._field.text.strip():
                path = typed_path(self._field.text, self._shelves.folder)
                self._use(game, file_item(Listed(path, is_browsed(path), 0)))

    def _draw_tiles(self, game: Game, rect: FRect) -> None:
        ui = game.ui
        items = self._listed or []
        if not items:
            words = "Press Enter to go there" if self._field.text.startswith(("/", "~")) else self._shelves.empty_words
            for row, line in enumerate(ui.lines(words, rect.width - 40)):
                ui.text(line, (rect.centerx, rect.y + 120 + 22 * row), 15, game.theme.muted, anchor="center")
        for index, picture in self._grid.tiles(ui, rect, len(items)):
            item = items[index]
            tile = whole_tile(picture)
            draw_picture(ui, picture, item, self._thumbnails)
            label_tile(ui, picture, item.title, item.caption, index == self._chosen)
            if item.load and tile.collidepoint(ui.pointer) and self._draw_shortcuts(game, picture, item):
                continue
            if ui.clicked(tile):
                twice = self._last_click[0] is item and game.now - self._last_click[1] < _DOUBLE_CLICK
                self._chosen = index
                self._last_click = item, game.now
                if twice or not item.load:
                    self._use(game, item)

    def _draw_shortcuts(self, game: Game, picture: FRect, item: Item) -> bool:
        """Two buttons in the corner of the tile under the pointer. Returns whether it is on one."""
        ui = game.ui
        first = FRect(picture.right - 33, picture.bottom - 33, 28, 28)
        second = first.move(-32, 0)
        if button(ui, first, icon="play", fill=game.theme.accent, tip="Open"):
            self._use(game, item)
        if button(ui, second, icon="stamp", tip="Pick up as a stamp"):
            self._use(game, item, stamp=True)
        return ui.hovered(first) or ui.hovered(second)

    def _draw_chosen(self, game: Game, rect: FRect) -> None:
        ui = game.ui
        item = (self._listed or [])[self._chosen]
        self._details.draw(ui, FRect(rect.x, rect.y, rect.width, rect.height - 48), item, self._thumbnails)
        half = FRect(rect.x, rect.bottom - 40, rect.width / 2 - 4, 40)
        tip = "Put it into the present world, wherever you click"
        if button(ui, half, "Stamp", icon="stamp", enabled=bool(item.load), tip=tip, keys="Ctrl+Enter"):
            self._use(game, item, stamp=True)
        tip = "The present world is kept under Recent" if item.load else ""
        place = half.move_to(right=rect.right)
        if button(ui, place, "Open", icon="play", fill=game.theme.accent, tip=tip, keys="Enter"):
            self._use(game, item)

    def _use(self, game: Game, item: Item, stamp: bool = False) -> None:
        """The browser stays open if the pattern cannot be read."""
        load = item.load
        if load is None:
            self._show(game, YOUR_FILES, item.path)
            return
        if item.saved and not stamp:
            self._reopen(game, item.title, item.saved)
            return

        def use(pattern: Pattern) -> None:
            if stamp:
                take_stamp(game, pattern)
            else:
                open_world(game, pattern, entry_view(item.entry, pattern, game.viewpoint) if item.entry else None)
            tell_notice(game, item.title, pattern)
            if item.path:
                remember_folder(game, item.path.parent)
            game.dismiss(self)

        game.start_job(f"Opening {item.title}", lambda _: load(), use)

    def _reopen(self, game: Game, title: str, saved: Saved) -> None:
        """With its past, and seen as it was left."""

        def enter(history: History) -> None:
            game.enter(history, replace(saved_view(saved.state), playing=False))
            game.saver.carry_on_in(saved)
            put_stamp_away(game)
            game.dismiss(self)

        game.start_job(f"Opening {title}", lambda _: history_of(saved.load()), enter)
