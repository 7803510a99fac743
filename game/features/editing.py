"""What the simpler actions do."""

import math

from engine.cells import EMPTY
from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules.topology import MAX_SIZE
from game.features.tools.select import selection
from game.play.game import Game
from game.play.pace import DEFAULT_SPEED
from game.play.placing import MAX_FILL, fill
from game.view.camera import Camera
from game.view.theme import load_theme, theme_names

_LARGEST_SOUP = math.isqrt(MAX_FILL)


def play_or_pause(game: Game) -> None:
    game.pace.playing = not game.pace.playing


def step(game: Game, generations: int) -> None:
    game.pace.playing = False
    game.history.seek(game.history.generation + generations)


def has_past(game: Game) -> bool:
    return game.history.generation > game.history.timeline.start


def restart(game: Game) -> None:
    step(game, game.history.timeline.start - game.history.generation)
    _bring_into_view(game)


def undo(game: Game) -> None:
    game.pace.playing = False
    game.undo()
    _bring_into_view(game)


def redo(game: Game) -> None:
    game.pace.playing = False
    game.redo()
    _bring_into_view(game)


def clear(game: Game) -> None:
    """The selection, or else everything."""
    if area := selection(game):
        game.edit(clears=area)
    elif bounds := game.world.bounds:
        game.edit(clears=bounds)
        game.painter.reset()


def new(game: Game) -> None:
    speed = min(game.pace.speed, DEFAULT_SPEED)  # at a breeder's pace a drawing would be over in a frame
    game.open(Pattern(EMPTY, game.world.rule), speed, Camera(game.camera.size, zoom=16 * game.ui.scale))
    game.pace.playing = False


def soup_in_view(game: Game) -> None:
    """In the selection, or all of a torus or box that is in view, or the middle of the view, with room to spread."""
    view, grid = game.camera.visible, game.world.rule.topology
    whole = grid.width and grid.height and grid.clip(view) == grid.clip(view.grown(1))
    across, down = (0, 0) if whole else (view.width // 5, view.height // 5)
    if not whole and view.width < 64 * _LARGEST_SOUP:  # further out than that, it would be a speck
        across, down = (
            max(across, (view.width - _LARGEST_SOUP + 1) // 2),
            max(down, (view.height - _LARGEST_SOUP + 1) // 2),
        )
    middle = Rect.between(view.x + across, view.y + down, view.right - across, view.bottom - down)
    fill(game, selection(game) or middle)


def fit(game: Game) -> None:
    """The cells or, with none, the torus or box."""
    grid = game.world.rule.topology
    edge = grid.clip(Rect(0, 0, 0, 0).grown(MAX_SIZE)) if grid.width and grid.height else None
    game.viewpoint.fly_to(game.viewpoint.fitting(game.world.bounds or edge))


def keep_fitting(game: Game) -> None:
    was_on = game.viewpoint.keeps_fitting
    game.viewpoint.stop()
    game.viewpoint.keeps_fitting = not was_on
    game.toast("The view stays put" if was_on else "Keeping the whole pattern in view")


def go_home(game: Game) -> None:
    game.viewpoint.fly_to(game.camera.at(0, 0))


def zoom(game: Game, factor: float) -> None:
    width, height = game.camera.size
    game.viewpoint.zoom(factor, game.ui.inputs.pixel if game.pointing else (width / 2, height / 2))


def toggle_grid(game: Game) -> None:
    game.painter.grid = not game.painter.grid


def use_theme(game: Game, name: str) -> None:
    game.painter.theme = load_theme(name)


def next_theme(game: Game) -> None:
    """A theme whose file is broken is reported and passed over."""
    names, before = theme_names(), game.theme
    start = names.index(before.name) + 1 if before.name in names else 0
    for name in names[start:] + names[:start]:
        with game.reporting():
            use_theme(game, name)
        if game.theme is not before:
            return


def escape(game: Game) -> None:
    if game.cards:
        game.dismiss(game.cards[-1])
    elif game.history.seeking is not None:
        game.history.seeking = None
    elif not (any(layer.escape(game) for layer in game.layers) or game.tool.cancel(game)) and game.window.fullscreen:
        game.window.set_fullscreen(False)


def _bring_into_view(game: Game) -> None:
    """After a jump in time the cells may be somewhere else altogether."""
    bounds, view = game.world.bounds, game.camera.visible
    if bounds and (not bounds.overlap(view) or view.width > 1000 * max(bounds.width, bounds.height, 100)):
        fit(game)
