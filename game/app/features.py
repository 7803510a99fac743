"""Everything that plugs into the game. A new tool or feature is a file of its own, and a place in a list here."""

from game.features.autosave import Autosave
from game.features.browser.card import Browsing
from game.features.browser.incoming import Incoming
from game.features.browser.save_card import Saving
from game.features.editing import Editing
from game.features.go_to import GoTo
from game.features.guide.census_panel import CensusPanel
from game.features.guide.compass import Compass
from game.features.guide.hover_label import HoverLabel
from game.features.guide.identify import Identify
from game.features.guide.ride import Ride
from game.features.learn.help_sheet import Help
from game.features.learn.hint import Hint
from game.features.learn.lessons import Lessons, Reason
from game.features.learn.tour import Tour
from game.features.panel_fading import PanelFading
from game.features.preferences import Preferences
from game.features.quit_guard import QuitGuard
from game.features.rules.panel import Rules
from game.features.screensaver import Screensaver
from game.features.studio.gif_card import Gifs
from game.features.studio.recorder import Recorder, RecordingBar
from game.features.tools.brushes import Brush, Eraser, Spray
from game.features.tools.dock import Dock
from game.features.tools.hand import Hand
from game.features.tools.select import Select
from game.features.tools.slingshot import Slingshot
from game.features.tools.stamp import Stamp
from game.features.tools.symmetry import Symmetry
from game.features.top_bar.menu_bar import MenuBar
from game.features.top_bar.scoreboard import Scoreboard
from game.features.trail_replay import TrailReplay
from game.features.transport import Transport
from game.features.viewing import Viewing
from game.play.framing import View
from game.play.game import Game
from game.play.history.history import History
from game.view.theme import Theme
from game.view.window import Window


def new_game(window: Window, history: History, theme: Theme) -> Game:
    # The parts of one feature are handed to each other here.
    symmetry = Symmetry()
    lessons = Lessons()
    recorder = Recorder()
    hover_label = HoverLabel()
    ride = Ride(hover_label)
    browsing = Browsing()

    # Down the dock, on the keys 1 to 9.
    tools = [Brush(symmetry), Spray(symmetry), Eraser(symmetry), Stamp(symmetry), Slingshot(symmetry), Select(), Hand()]

    # Events and Esc go down this list, and each draws over those before it.
    features = [
        Screensaver(),
        TrailReplay(),
        PanelFading(),
        Editing(),
        Viewing(),
        symmetry,
        lessons,
        RecordingBar(recorder),
        Tour(),
        Hint(),
        Help(),
        ride,
        hover_label,
        Compass(),
        CensusPanel(ride),
        Identify(),
        Scoreboard(),
        Dock(),
        Transport(),
        GoTo(),
        Reason(lessons),
        MenuBar(),
        Rules(),
        browsing,
        Incoming(browsing),
        Saving(),
        Gifs(recorder),
        recorder,
        Autosave(),
        Preferences(),
        QuitGuard(),
    ]
    game = Game(window, history, theme, features, tools)
    game.take_view(View())
    return game
