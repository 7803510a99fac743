"""Everything that plugs into the game: its tools, layers and actions. A new one is a file and a row here."""

from dataclasses import replace
from functools import partial

from game.play import commands
from game.play.afterglow import Afterglow
from game.play.autosave import Autosave
from game.play.game import Action, Layer, Tool
from game.play.opening import paste
from game.play.preferences import Preferences
from game.play.quit_guard import QuitGuard
from game.play.screensaver import Screensaver
from game.play.studio import Studio
from game.play.tools.brushes import Brush, Eraser, Spray
from game.play.tools.hand import Hand
from game.play.tools.select import Select, copy, select_all, selection
from game.play.tools.slingshot import Slingshot
from game.play.tools.stamp import Stamp
from game.play.tools.symmetry import FOLDS, Symmetry
from game.ui.browser.card import BrowserKeeper, browse
from game.ui.browser.save_card import save_selection, save_world
from game.ui.browser.shelves import FILES, RECENT
from game.ui.dock import Dock
from game.ui.drops import Drops
from game.ui.fading import Fading
from game.ui.gif_card import film_selection, make_gif
from game.ui.go_to_card import GoToCard
from game.ui.guide.census_panel import CensusPanel
from game.ui.guide.compass import Compass
from game.ui.guide.ride import Ride
from game.ui.guide.spotter import Spotter
from game.ui.guide.verdict import identify_selection
from game.ui.help_sheet import HelpSheet
from game.ui.hint import Hint
from game.ui.learn.lessons import Lessons, Reason
from game.ui.learn.tour import Tour
from game.ui.menu_bar import MenuBar
from game.ui.recording_bar import RecordingBar
from game.ui.rules.panel import RulePanel
from game.ui.scoreboard import Scoreboard
from game.ui.transport import Transport
from game.view.theme import theme_names

# Down the dock, on the keys 1, 2, 3...
TOOLS: tuple[type[Tool], ...] = (Brush, Spray, Eraser, Stamp, Slingshot, Select, Hand)

# Drawn from the bottom up.
LAYERS: tuple[type[Layer], ...] = (
    Screensaver,
    Afterglow,
    Fading,
    Symmetry,
    Lessons,
    RecordingBar,
    Tour,
    Hint,
    Ride,
    Spotter,
    Compass,
    CensusPanel,
    Scoreboard,
    Dock,
    Transport,
    Reason,
    MenuBar,
    BrowserKeeper,
    Drops,
    Autosave,
    Preferences,
    Studio,
    QuitGuard,
)


def _tool(number: int, kind: type[Tool]) -> Action:
    label, keys = kind.name.capitalize(), (str(number),)
    return Action(kind.name, label, keys, lambda g: g.use(g.part(kind)), on=lambda g: type(g.tool) is kind)


def _symmetry(fold: int) -> Action:
    name, label = f"symmetry-{fold}", FOLDS[fold][0]
    return Action(
        name, label, (), lambda g: g.part(Symmetry).choose(g, fold), on=lambda g: g.part(Symmetry).fold == fold
    )


def _theme(name: str) -> Action:
    use = partial(commands.use_theme, name=name)
    return Action(f"theme-{name}", name.capitalize(), (), use, "Theme", on=lambda g: g.theme.name == name)


def actions() -> list[Action]:
    return [replace(action, heading=heading) for heading, group in _groups().items() for action in group]


def _groups() -> dict[str, list[Action]]:
    """In the order of the menus, the help sheet and the manual."""
    # fmt: off
    return {"Time": [
        Action("play", "Play or pause", ("Space", "Enter"), commands.play_or_pause),
        Action("step", "One generation on", (".",), partial(commands.step, generations=1), repeats=True),
        Action("back", "One generation back", (",",), partial(commands.step, generations=-1), repeats=True,
               enabled=commands.has_past),
        Action("restart", "Back to the start", ("Ctrl+R",), commands.restart, enabled=commands.has_past),
        Action("faster", "Faster", ("+", "="), lambda g: g.pace.faster()),
        Action("slower", "Slower", ("-",), lambda g: g.pace.slower()),
    ], "Tools": [
        *(_tool(number, kind) for number, kind in enumerate(TOOLS, 1)),
        *map(_symmetry, FOLDS),
        Action("turn", "Turn", ("R",), lambda g: g.tool.reorient(g, "turn")),
        Action("flip-x", "Flip left to right", ("X",), lambda g: g.tool.reorient(g, "flip-x")),
        Action("flip-y", "Flip top to bottom", ("Y",), lambda g: g.tool.reorient(g, "flip-y")),
        Action("phase-on", "Stamp's next phase", ("PageDown",), lambda g: g.part(Stamp).shift_phase(g, 1),
               repeats=True),
        Action("phase-back", "Stamp's previous phase", ("PageUp",), lambda g: g.part(Stamp).shift_phase(g, -1),
               repeats=True),
    ], "Editing": [
        Action("undo", "Undo", ("Ctrl+Z",), commands.undo, "Edit", enabled=lambda g: g.history.can_undo, repeats=True),
        Action("redo", "Redo", ("Ctrl+Y", "Ctrl+Shift+Z"), commands.redo, "Edit", enabled=lambda g: g.history.can_redo,
               repeats=True),
        Action("select-all", "Select all", ("Ctrl+A",), select_all, "Edit"),
        Action("cut", "Cut", ("Ctrl+X",), partial(copy, cut=True), "Edit", enabled=lambda g: bool(selection(g))),
        Action("copy", "Copy", ("Ctrl+C",), copy, "Edit"),
        Action("paste", "Paste as a stamp", ("Ctrl+V",), paste, "Edit"),
        Action("identify-selection", "Identify", ("I",), identify_selection, "Edit"),
        Action("soup", "Random soup", ("Q",), commands.soup_in_view, "Edit"),
        Action("clear", "Clear", ("Delete",), commands.clear, "Edit"),
        Action("go-to", "Go to generation", ("J",), lambda g: g.show(GoToCard()), "Edit"),
    ], "The view": [
        Action("zoom-in", "Zoom in", ("]",), partial(commands.zoom, factor=1.5), "View", repeats=True),
        Action("zoom-out", "Zoom out", ("[",), partial(commands.zoom, factor=1 / 1.5), "View", repeats=True),
        Action("fit", "Fit the pattern", ("F",), commands.fit, "View"),
        Action("keep-fitting", "Keep fitting", ("T",), commands.keep_fitting, "View",
               on=lambda g: g.viewpoint.keeps_fitting),
        Action("follow", "Follow an object", ("G",), lambda g: g.part(Ride).toggle(g), "View",
               on=lambda g: g.part(Ride).is_on(g)),
        Action("census", "Census", ("K",), lambda g: g.part(CensusPanel).toggle(), "View",
               on=lambda g: g.part(CensusPanel).open),
        Action("home", "Go to the origin", ("Home",), commands.go_home, "View"),
        Action("grid", "Grid lines", ("L",), commands.toggle_grid, "View", on=lambda g: g.painter.grid),
        Action("counts", "Neighbour counts", ("N",), lambda g: g.part(Lessons).toggle_counts(), "View",
               on=lambda g: g.part(Lessons).counts),
        Action("preview", "Preview next step", ("P",), lambda g: g.part(Lessons).toggle_preview(), "View",
               on=lambda g: g.part(Lessons).preview),
        Action("fullscreen", "Full screen", ("F11",), lambda g: g.host.set_fullscreen(not g.host.fullscreen), "View",
               on=lambda g: g.host.fullscreen, over_cards=True),
        Action("screensaver", "Screensaver", (), lambda g: g.part(Screensaver).show(g), "View"),
        *map(_theme, theme_names()),
        Action("theme", "Next theme", ("C",), commands.next_theme, "Theme"),
    ], "Patterns and files": [
        Action("patterns", "Browse the patterns", ("Tab",), browse, "Patterns"),
        Action("rule", "Change the rule", ("U",), lambda g: g.show(RulePanel()), "Rule"),
        Action("new", "New", ("Ctrl+N",), commands.new, "File"),
        Action("open", "Open…", ("Ctrl+O",), partial(browse, shelf=FILES), "File"),
        Action("recent", "Recent worlds", (), partial(browse, shelf=RECENT), "File"),
        Action("save", "Save as…", ("Ctrl+S",), save_world, "File"),
        Action("save-selection", "Save the selection", (), save_selection, enabled=lambda g: bool(selection(g))),
        Action("gif", "Make a GIF", ("Ctrl+G",), make_gif, "File"),
        Action("film-selection", "Make a GIF of the selection", (), film_selection, "File",
               enabled=lambda g: bool(selection(g))),
        Action("screenshot", "Screenshot", ("F12",), lambda g: g.part(Studio).screenshot(g), "File", over_cards=True),
        Action("quit", "Quit", ("Ctrl+Q",), lambda g: g.quit(), "File", over_cards=True),
        Action("help", "Help", ("H", "F1", "?"), lambda g: g.show(HelpSheet()), "Help"),
        Action("tour", "One-minute tour", (), lambda g: g.part(Tour).begin(g)),
        Action("escape", "Close, or drop", ("Esc",), commands.escape, over_cards=True),
    ]}
    # fmt: on
