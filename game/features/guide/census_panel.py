"""The census, at the right. The world stays in play beside it."""

import itertools
import time

from pygame import FRect

from engine.analysis.trials import to_cells
from engine.jobs import Job
from engine.numbers import readable
from game.features.common.buttons import cell_icon
from game.features.guide.census import Census, prepare_census
from game.features.guide.ride import Ride
from game.features.guide.specimens import Specimen
from game.play.feature import VIEW, Action, Feature
from game.play.game import Game
from game.view.theme import mix
from game.widgets.controls import Scroll, button, square

_WIDTH, _CLEAR_BELOW = 272, 130
_HEADING, _ROW, _FOOT, _PICTURE = 60, 42, 32, 30
_REFRESH = 0.5  # seconds, at least
_IDLE = 3  # times as long as a count took goes by before the next
_MOST_TRIED = 200  # specimens, in search of one that is still there


class CensusPanel(Feature):
    def __init__(self, ride: Ride) -> None:
        self._ride = ride
        self.open = False
        self.census: Census | None = None
        self._job: Job | None = None
        self._counted: object = None
        self._due = 0.0
        self._rect = FRect()
        self._scroll = Scroll()
        self._visited: tuple[str, int] = "", 0  # the last row to be clicked, and which of its specimens is next

    def actions(self, game: Game) -> list[Action]:
        return [Action("census", "Census", ("K",), self._toggle, VIEW, 21, "View", on=lambda _: self.open)]

    def _toggle(self, game: Game) -> None:
        self.open = not self.open
        self.forget_world(game)

    def forget_world(self, game: Game) -> None:
        """The count is of a world that is about to go."""
        self.census, self._counted, self._due = None, None, 0.0
        if self._job:
            self._job.cancel()

    def escape(self, game: Game) -> bool:
        was_open, self.open = self.open, False
        return was_open

    def update(self, game: Game) -> None:
        held_still = self.census and game.ui.inputs.inside and self._rect.collidepoint(game.ui.pointer)
        if not self.open or held_still or game.now < self._due or self._job in game.jobs:
            return
        centre = game.camera.middle_cell
        area = self.census and self.census.area
        if self._counted == game.world.moment and (not area or area.grown(-area.width // 4).contains(*centre)):
            return
        self._counted = game.world.moment
        count = prepare_census(game.world, centre)
        began = time.perf_counter()

        def show(census: Census) -> None:
            self.census = census
            self._due = game.now + max(_REFRESH, _IDLE * (time.perf_counter() - began))

        self._job = game.start_job("", lambda _: count(), show)

    def draw(self, game: Game) -> None:
        if not self.open:
            return
        ui, theme, census = game.ui, game.theme, self.census
        species = census.species if census else []
        foot = _footnote(census)
        frame = _HEADING + (_FOOT if foot else 8)
        height = min(frame + _ROW * len(species), ui.area.height - ui.side_top - _CLEAR_BELOW)
        self._rect = rect = ui.at_side(_WIDTH, height)
        ui.panel(rect, 244)
        ui.text("Census", (rect.x + 14, rect.y + 22), 18, weight="bold")
        ui.text(_scope(census), (rect.x + 14, rect.y + 44), 13, theme.muted, width=_WIDTH - 24)
        ui.text(foot, (rect.x + 14, rect.bottom - 17), 13, theme.muted, width=_WIDTH - 24)
        if button(ui, square((rect.right - 22, rect.y + 22), 28), icon="x", flat=True, tip="Close", keys="Esc"):
            self.open = False
        rows = FRect(rect.x + 6, rect.y + _HEADING, rect.width - 8, height - frame)
        with self._scroll.area(ui, rows, _ROW * len(species)) as top:
            for index, alike in enumerate(species):
                row = FRect(rows.x, top + _ROW * index, rows.width - 12, _ROW)
                if row.colliderect(rows) and _draw_row(game, row, alike):
                    self._visit(game, alike)

    def _visit(self, game: Game, alike: list[Specimen]) -> None:
        """Each click on a row goes to another of its kind."""
        label = alike[0].name + alike[0].facts
        first = self._visited[1] if self._visited[0] == label else 0
        for turn in itertools.islice(range(first, first + len(alike)), _MOST_TRIED):
            specimen = alike[turn % len(alike)]
            if specimen.is_in(game.world):
                self._visited = label, turn + 1
                zoom = min(16 * game.ui.scale, min(game.camera.size) / 2.5 / max(specimen.size))
                self._ride.begin(game, specimen, zoom)
                return
        self.census, self._due = None, 0.0
        game.toast(f"{alike[0].name}: gone since it was counted")


def _scope(census: Census | None) -> str:
    if census is None:
        return "Counting…"
    if census.area:
        return f"The middle {census.area.width:,} by {census.area.height:,} cells of the view"
    return f"At generation {readable(census.generation)}" + (" · click to visit" if census.species else "")


def _footnote(census: Census | None) -> str:
    if census and census.restless:
        return f"{census.restless:,} cell{'s have' if census.restless > 1 else ' has'} not settled"
    return "Nothing is alive here" if census and not census.species else ""


def _draw_row(game: Game, row: FRect, alike: list[Specimen]) -> bool:
    ui = game.ui
    theme = game.theme
    specimen = alike[0]
    if ui.hovered(row):
        ui.box(row, mix(theme.panel, theme.accent, 0.18), 8)
    portrait = cell_icon(to_cells(specimen.found.points), round(_PICTURE * ui.scale), theme, theme.accent)
    ui.blit(portrait, (row.x + 23, row.centery), "center")
    count = ui.text(f"{len(alike):,}", (row.right - 6, row.centery), 16, weight="bold", anchor="midright")
    room = count.left - row.x - 54
    ui.text(specimen.name, (row.x + 48, row.y + 13), 15, weight="semibold", width=room)
    ui.text(specimen.facts, (row.x + 48, row.y + 30), 12, theme.muted, width=room)
    return ui.clicked(row)
