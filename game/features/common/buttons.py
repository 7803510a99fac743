"""Buttons that stand for actions, and icons that stand for cells."""

import functools
from typing import Any

import pygame
from pygame import FRect

from engine.cells import Cells
from game.play.feature import Action
from game.play.game import Game
from game.view.camera import Camera
from game.view.painter import Painter
from game.view.theme import Colour, Theme
from game.widgets.controls import button
from game.widgets.keys import shown


def first_key(action: Action) -> str:
    return shown(action.keys[0]) if action.keys else ""


def action_button(game: Game, rect: FRect, name: str, label: str = "", **style: Any) -> None:
    """Its tooltip, key, state and effect all come from the table. `style` is passed to `button`."""
    action = game.actions[name]
    style.setdefault("on", action.on(game))
    if button(game.ui, rect, label, enabled=action.enabled(game), tip=action.label, keys=first_key(action), **style):
        game.do(name)


@functools.lru_cache(maxsize=256)
def cell_icon(cells: Cells, side: int, theme: Theme, colour: Colour) -> pygame.Surface:
    """Painted at three times the size and shrunk, for smooth edges."""
    image = pygame.Surface((3 * side, 3 * side), pygame.SRCALPHA)
    camera = Camera.fitting(cells.bounds, image.size, margin=0.02, max_zoom=side * 0.75)
    Painter(theme).paint_ghost(image, cells, camera, colour, 1)
    return pygame.transform.smoothscale(image, (side, side))
