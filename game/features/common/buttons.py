"""Buttons that stand for rows of the table of actions."""

import sys
from typing import Any

from pygame import FRect

from game.play.game import Action, Game
from game.widgets.controls import button


def key_name(chord: str) -> str:
    return chord.replace("Ctrl", "Cmd") if sys.platform == "darwin" else chord


def first_key(action: Action) -> str:
    return key_name(action.keys[0]) if action.keys else ""


def action_button(game: Game, rect: FRect, name: str, label: str = "", **style: Any) -> None:
    """Its tooltip, key, state and effect all come from the table. `style` is passed to `button`."""
    action = game.actions[name]
    style.setdefault("on", bool(action.on and action.on(game)))
    if button(game.ui, rect, label, enabled=action.enabled(game), tip=action.label, keys=first_key(action), **style):
        game.do(name)
