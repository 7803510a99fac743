"""The panel stands at the side, because each change applies at once to the world beside it."""

from dataclasses import replace

from pygame import FRect

from engine.errors import GlowlifeError
from engine.numbers import counted, parse_count
from engine.rect import Rect
from engine.rules import NAMED_RULES, PLANE, Rule, Topology, name_of, parse_rule
from engine.rules.arrangements import NEIGHBOURHOODS
from engine.rules.rule import MAX_STATES
from game.features.common.buttons import action_button
from game.features.common.thumbnails import Thumbnails
from game.features.rules.samples import sample_of
from game.features.rules.toggles import LABEL, Toggles, draw_neighbours, in_neighbourhood, row_label
from game.play.feature import FILES, Action, Card, Feature
from game.play.game import Game
from game.play.viewpoint import CameraMode
from game.view.text import sentence
from game.view.theme import mix
from game.widgets.canvas import MARGIN, Tip
from game.widgets.controls import button, square
from game.widgets.text_field import TextField
from game.widgets.tile_grid import TileGrid, label_tile, whole_tile

_WIDTH, _PADDING, _ROW = 456, 18, 38
_NEIGHBOURHOODS = {"": "All eight neighbours", "H": "Six, as on a hexagonal grid", "V": "Four: von Neumann's"}
_SURFACES = {"Plane": "No edges", "Torus": "What leaves one edge comes in at the other", "Box": "Dead beyond the edges"}
_LARGEST_SUGGESTED = 4096  # cells a side


class Rules(Feature):
    def actions(self, game: Game) -> list[Action]:
        return [Action("rule", "Change the rule", ("U",), lambda g: g.show(RulePanel()), FILES, 20, "Rule")]


class RulePanel(Card):
    def __init__(self) -> None:
        self._field = TextField(placeholder="B3/S23, 345/2/4, Day & Night…")
        self._sizes = TextField(), TextField()
        self._toggles = Toggles()
        self._grid = TileGrid(120, 0.68)
        self._thumbnails = Thumbnails()
        self._shown: Rule | None = None
        self._trouble = ""
        self._aside = 0.0  # the pixels by which the world has moved out from under the panel

    def closed(self, game: Game) -> None:
        if self._aside:
            game.viewpoint.fly_to(game.camera.panned(self._aside, 0))
        self._thumbnails.close()

    def draw(self, game: Game) -> None:
        ui, rule = game.ui, game.world.rule
        self._take_keys(game)
        sheet = FRect(ui.area.right - MARGIN - _WIDTH, MARGIN, _WIDTH, ui.area.height - 2 * MARGIN)
        if self._shown is None:
            self._toggles.unfolded = not rule.totalistic
            if sheet.x < 0.6 * ui.area.width and game.viewpoint.mode == CameraMode.FREE:
                self._aside = _WIDTH / 2 * ui.scale
                game.viewpoint.fly_to(game.camera.panned(-self._aside, 0))
        if game.world.rule != self._shown:
            self._follow(game.world.rule)
        outside = ui.inputs.pressed and ui.hovered(ui.area) and not sheet.collidepoint(ui.pointer)
        ui.panel(sheet, 255)
        row = FRect(sheet.x + _PADDING, sheet.y + 14, sheet.width - 2 * _PADDING, _ROW - 6)
        if self._draw_title(game, row) or outside:
            game.dismiss(self)
        bottom = self._draw_controls(game, row.move(0, 42))
        ui.box(FRect(row.x, bottom, row.width, 1), game.theme.border, 0)
        self._draw_gallery(game, FRect(row.x - 3, bottom + 9, row.width + 19, sheet.bottom - bottom - 13))
        self._thumbnails.update(ui, self._grid.scrolling)

    def _take_keys(self, game: Game) -> None:
        """Undo and redo work here too, and so does Space unless a rule is being typed."""
        inputs = game.ui.inputs
        for name in ("undo", "redo"):
            if set(game.actions[name].keys) & set(inputs.keys):
                game.do(name)
        if inputs.keys == ["Space"] and self._field.text == str(self._shown):
            inputs.typing = []
            game.do("play")

    def _follow(self, rule: Rule) -> None:
        """Make the fields and the gallery show the world's rule."""
        if name := name_of(rule):
            self._grid.reveal(list(NAMED_RULES).index(name))
        self._shown, self._trouble = rule, ""
        self._field.set(str(rule))
        for field, size in zip(self._sizes, (rule.topology.width, rule.topology.height), strict=True):
            field.set(str(size))

    def _apply(self, game: Game, rule: Rule) -> None:
        if rule != game.world.rule:
            before = game.world.population
            game.edit(rule=rule)
            if lost := before - game.world.population:
                words = f"{counted(lost, 'cell')} did not fit. The old world is under Recent"
                game.toast(words, "Undo", lambda: game.do("undo"))
        self._follow(rule)

    def _draw_title(self, game: Game, row: FRect) -> bool:
        ui = game.ui
        title = ui.text("Rule", row.midleft, 21, weight="bold")
        name = name_of(game.world.rule) or ""
        ui.text(name, (title.right + 10, row.centery), 21, game.theme.accent, "bold", width=row.width - 220)
        icon = "pause" if game.pace.playing else "play"
        action_button(game, FRect(row.right - 158, row.y, 32, row.height), "play", icon=icon)
        action_button(game, FRect(row.right - 120, row.y, 84, row.height), "soup", "Soup", icon="dices")
        return button(ui, square((row.right - 12, row.centery), 32), icon="x", flat=True, tip="Close", keys="Esc")

    def _draw_controls(self, game: Game, row: FRect) -> float:
        """Returns the y below them."""
        rule = game.world.rule
        toggles = row.move(0, _ROW + 24)
        family = toggles.move(0, self._toggles.height(rule))
        controls = self._draw_field, self._draw_toggles, self._draw_family, self._draw_surface
        for draw, place in zip(controls, (row, toggles, family, family.move(0, _ROW)), strict=True):
            try:
                if (changed := draw(game, place, rule)) is not None:
                    self._apply(game, changed)
            except GlowlifeError as error:  # such as B0 with three states
                self._trouble = str(error)
        return family.y + 2 * _ROW + 4

    def _draw_field(self, game: Game, row: FRect, rule: Rule) -> Rule | None:
        """A typed rule waits for Enter: on the way to B3/S23 lies B3/S2, which would ruin the world."""
        ui, theme, field = game.ui, game.theme, self._field
        pending = field.text != str(rule)
        if field.draw(ui, FRect(row.x, row.y, row.width - 82 * pending, row.height + 2), wrong=bool(self._trouble)):
            self._trouble = ""
        clicked = pending and button(ui, FRect(row.right - 76, row.y, 76, row.height + 2), "Apply", fill=theme.accent)
        words = self._trouble.rpartition("': ")[2] or "Type a rule in any notation, or its name, and press Enter"
        colour = theme.death if self._trouble else theme.muted
        ui.text(sentence(words), (row.x + 2, row.bottom + 15), 12.5, colour, width=row.width)
        return parse_rule(field.text) if field.entered or clicked else None

    def _draw_toggles(self, game: Game, row: FRect, rule: Rule) -> Rule | None:
        changed = self._toggles.draw(game.ui, row, rule)
        return changed if changed != rule else None

    def _draw_family(self, game: Game, row: FRect, rule: Rule) -> Rule | None:
        ui, theme, wanted, states = game.ui, game.theme, rule.neighbourhood, rule.states
        row_label(ui, "Counts", row.midleft)
        for index, (neighbourhood, tip) in enumerate(_NEIGHBOURHOODS.items()):
            place = FRect(row.x + LABEL + 39 * index, row.y, 35, row.height)
            on = neighbourhood == rule.neighbourhood
            wanted = neighbourhood if button(ui, place, on=on, tip=tip) else wanted
            ink = theme.accent if on else theme.muted
            draw_neighbours(ui, place.center, 5, NEIGHBOURHOODS[neighbourhood], ink, mix(theme.panel, ink, 0.15))
        place = FRect(row.x + LABEL + 117, row.y, 72, row.height)
        unfolded = self._toggles.unfolded
        tip = "Tell apart the shapes that the neighbours make (Hensel's letters)"
        if button(ui, place, "Shapes", on=unfolded and not rule.neighbourhood, enabled=not rule.neighbourhood, tip=tip):
            self._toggles.unfolded = not unfolded
        less, more = FRect(row.right - 140, row.y, 32, row.height), FRect(row.right - 32, row.y, 32, row.height)
        tip = "With more than two states, a cell fades for a while before it is gone"
        states -= button(ui, less, icon="minus", enabled=rule.states > 2, tip=tip)
        states += button(ui, more, icon="plus", enabled=rule.states < MAX_STATES, tip=tip)
        ui.text(f"{rule.states} states", less.union(more).center, 15, weight="semibold", anchor="center")
        if wanted != rule.neighbourhood:
            return in_neighbourhood(rule, wanted)
        return replace(rule, states=states) if states != rule.states else None

    def _draw_surface(self, game: Game, row: FRect, rule: Rule) -> Rule | None:
        ui, grid, wanted = game.ui, rule.topology, None
        row_label(ui, "Surface", row.midleft)
        now = "Torus" if grid.wraps else "Box" if grid.bounded else "Plane"
        for index, (name, tip) in enumerate(_SURFACES.items()):
            if button(ui, FRect(row.x + LABEL + 64 * index, row.y, 61, row.height), name, on=name == now, tip=tip):
                sizes = (grid.width, grid.height) if grid.bounded else _suggested_size(game)
                wanted = PLANE if name == "Plane" else Topology(*sizes, wraps=name == "Torus")
        if grid.bounded:
            places = FRect(row.right - 140, row.y, 62, row.height), FRect(row.right - 62, row.y, 62, row.height)
            for field, place in zip(self._sizes, places, strict=True):
                field.draw(ui, place)
            ui.text("×", (row.right - 70, row.centery), 15, game.theme.muted, anchor="center")
            if "Tab" in ui.inputs.keys:
                ui.focus = self._sizes[ui.focus is self._sizes[0]]
            if any(field.entered for field in self._sizes):
                width, height = (parse_count(field.text) for field in self._sizes)
                wanted = Topology(width, height, grid.wraps)
            elif [field.text for field in self._sizes] != [str(grid.width), str(grid.height)] and not ui.tip:
                ui.tip = Tip("Set the size", "Enter", places[0].union(places[1]))
        return rule.on(wanted) if wanted else None

    def _draw_gallery(self, game: Game, rect: FRect) -> None:
        ui = game.ui
        names = list(NAMED_RULES)
        rule = game.world.rule
        chosen = name_of(rule)
        for index, picture in self._grid.tiles(ui, rect, len(names)):
            name = names[index]
            self._thumbnails.draw(ui, picture, sample_of(name))
            label_tile(ui, picture, name, NAMED_RULES[name], name == chosen)
            if ui.clicked(whole_tile(picture)):
                with game.reporting():
                    self._apply(game, parse_rule(name).on(rule.topology))


def _suggested_size(game: Game) -> tuple[int, int]:
    """A grid lies about the origin. This one holds every cell, if they are not too far out, and fills the view."""
    view = game.camera.visible
    cells = game.world.bounds or Rect(0, 0, 1, 1)
    across = max(view.width * 4 // 5, 2 * max(-cells.x, cells.right) + 2)
    down = max(view.height * 4 // 5, 2 * max(-cells.y, cells.bottom) + 2)
    return min(-(-across // 10) * 10, _LARGEST_SUGGESTED), min(-(-down // 10) * 10, _LARGEST_SUGGESTED)
