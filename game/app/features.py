"""Everything that plugs into the game: its tools, layers and actions. A new one is a file and a row here."""

from dataclasses import replace
from functools import partial

from game.features import editing as commands
from game.features.autosave import Autosave
from game.features.browser.card import BrowserKeeper, browse
from game.features.browser.drops import Drops
from game.features.browser.save_card import save_selection, save_world
from game.features.browser.shelves import FILES, RECENT
from game.features.go_to import GoToCard
from game.features.guide.census_panel import CensusPanel
from game.features.guide.compass import Compass
from game.features.guide.hover_label import HoverLabel
from game.features.guide.identify import identify_selection
from game.features.guide.ride import Ride
from game.features.learn.help_sheet import HelpSheet
from game.features.learn.hint import Hint
from game.features.learn.lessons import Lessons, Reason
from game.features.learn.tour import Tour
from game.features.panel_fading import Fading
from game.features.preferences import Preferences
from game.features.quit_guard import QuitGuard
from game.features.rules.panel import RulePanel
from game.features.screensaver import Screensaver
from game.features.studio.gif_card import film_selection, make_gif
from game.features.studio.recorder import Recorder
from game.features.studio.recording_bar import RecordingBar
from game.features.tools.brushes import Brush, Eraser, Spray
from game.features.tools.dock import Dock
from game.features.tools.hand import Hand
from game.features.tools.select import Select, copy, select_all, selection
from game.features.tools.slingshot import Slingshot
from game.features.tools.stamp import Stamp
from game.features.tools.symmetry import FOLDS, Symmetry
from game.features.top_bar.menu_bar import MenuBar
from game.features.top_bar.scoreboard import Scoreboard
from game.features.trail_replay import TrailReplay
from game.features.transport import Transport
from game.play.game import Action, Feature, Tool
from game.play.opening import paste
from game.view.theme import theme_names

# Down the dock, on the keys 1, 2, 3...
TOOLS: tuple[type[Tool], ...] = (Brush, Spray, Eraser, Stamp, Slingshot, Select, Hand)

# Drawn from the bottom up.
LAYERS: tuple[type[Feature], ...] = (
    Screensaver,
    TrailReplay,
    Fading,
    Symmetry,
    Lessons,
    RecordingBar,
    Tour,
    Hint,
    Ride,
    HoverLabel,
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
    Recorder,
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
        Action("fullscreen", "Full screen", ("F11",), lambda g: g.window.set_fullscreen(not g.window.fullscreen),
               "View",
               on=lambda g: g.window.fullscreen, over_cards=True),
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
        Action("screenshot", "Screenshot", ("F12",), lambda g: g.part(Recorder).screenshot(g), "File", over_cards=True),
        Action("quit", "Quit", ("Ctrl+Q",), lambda g: g.quit(), "File", over_cards=True),
        Action("help", "Help", ("H", "F1", "?"), lambda g: g.show(HelpSheet()), "Help"),
        Action("tour", "One-minute tour", (), lambda g: g.part(Tour).begin(g)),
        Action("escape", "Close, or drop", ("Esc",), commands.escape, over_cards=True),
    ]}
    # fmt: on
