"""Zooming and fitting, grid lines, full screen and themes."""

from functools import partial

from game.play.feature import VIEW, Action, Feature
from game.play.game import Game
from game.play.viewpoint import CameraMode
from game.view.theme import load_theme, theme_names


class Viewing(Feature):
    def actions(self, game: Game) -> list[Action]:
        in_view_menu = partial(Action, heading=VIEW, menu="View")
        return [
            in_view_menu("zoom-in", "Zoom in", ("]",), partial(_zoom, 1.5), rank=10, repeats=True),
            in_view_menu("zoom-out", "Zoom out", ("[",), partial(_zoom, 1 / 1.5), rank=11, repeats=True),
            in_view_menu("fit", "Fit the pattern", ("F",), lambda g: g.viewpoint.fit(g.world), rank=12),
            in_view_menu("keep-fitting", "Keep fitting", ("T",), _toggle_fitting, rank=13, on=_is_fitting),
            in_view_menu("home", "Go to the origin", ("Home",), _go_home, rank=30),
            in_view_menu("grid", "Grid lines", ("L",), _toggle_grid, rank=31, on=lambda g: g.painter.grid),
            in_view_menu("fullscreen", "Full screen", ("F11",), _toggle_full, rank=50, on=_is_full, over_cards=True),
            *map(_theme_action, theme_names()),
            Action("theme", "Next theme", ("C",), _next_theme, VIEW, 71, "Theme"),
        ]


def _zoom(factor: float, game: Game) -> None:
    width, height = game.camera.size
    game.viewpoint.zoom(factor, game.ui.inputs.pixel if game.pointing else (width / 2, height / 2))


def _is_fitting(game: Game) -> bool:
    return game.viewpoint.mode == CameraMode.FIT


def _toggle_fitting(game: Game) -> None:
    game.viewpoint.set_mode(CameraMode.FREE if _is_fitting(game) else CameraMode.FIT)
    game.toast("Keeping the whole pattern in view" if _is_fitting(game) else "The view stays put")


def _go_home(game: Game) -> None:
    game.viewpoint.fly_to(game.camera.at(0, 0))


def _toggle_grid(game: Game) -> None:
    game.painter.grid = not game.painter.grid


def _is_full(game: Game) -> bool:
    return game.window.fullscreen


def _toggle_full(game: Game) -> None:
    game.window.set_fullscreen(not game.window.fullscreen)


def _theme_action(name: str) -> Action:
    use = partial(_use_theme, name)
    return Action(f"theme-{name}", name.capitalize(), (), use, VIEW, 70, "Theme", on=lambda g: g.theme.name == name)


def _use_theme(name: str, game: Game) -> None:
    game.painter.theme = load_theme(name)


def _next_theme(game: Game) -> None:
    """A theme whose file is broken is reported and passed over."""
    names = theme_names()
    before = game.theme
    start = names.index(before.name) + 1 if before.name in names else 0
    for name in names[start:] + names[:start]:
        with game.reporting():
            _use_theme(name, game)
        if game.theme is not before:
            return
