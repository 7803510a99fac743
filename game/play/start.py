"""From the command line's options to a game that is ready for its first frame."""

from argparse import Namespace

from engine.formats import load_pattern
from engine.world import World
from game.cli.options import pattern_from
from game.folders import ASSETS
from game.host import Host
from game.play.game import Game
from game.play.history.history import History
from game.play.tables import LAYERS, TOOLS, actions
from game.view.camera import Camera
from game.view.theme import Theme


def first_history(args: Namespace) -> History:
    """The slow part, for a thread beside the progress screen."""
    pattern = pattern_from(args.pattern, args) if args.pattern else load_pattern(ASSETS / "opening.rle", args.rule)
    return History(World(pattern.cells, pattern.rule, pattern.generation), pattern)


def new_game(host: Host, history: History, theme: Theme) -> Game:
    game = Game(host, history, theme, actions(), [layer() for layer in LAYERS], [tool() for tool in TOOLS])
    game.viewpoint.jump_to(game.viewpoint.fitting(history.world.bounds))
    return game


def apply_options(game: Game, args: Namespace) -> None:
    if not args.pattern:
        game.viewpoint.jump_to(Camera(game.camera.size, zoom=min(game.camera.size[0] / 160, game.camera.size[1] / 90)))
    game.pace.speed = args.speed or game.pace.speed
    game.pace.playing = not args.paused
