"""The manual's table of keys is the table of actions. `python -m tests.game.app.test_manual` rewrites it."""

import os
import re

from engine.folders import ROOT
from game.features.learn.help_sheet import POINTER
from tests.player import Player

PAGE = ROOT / "docs" / "playing.md"
SECTION = re.compile(r"(?<=<!-- keys -->\n).*?(?=<!-- end -->)", re.DOTALL)


def table_of_keys(actions):
    rows = [*POINTER.items(), *((" ".join(f"`{key}`" for key in each.keys), each.label) for each in actions)]
    return "| Keys | Action |\n|---|---|\n" + "".join(f"| {keys} | {label} |\n" for keys, label in rows if keys)


def test_the_manual_lists_every_key(play):
    assert SECTION.search(PAGE.read_text("utf-8"))[0] == table_of_keys(play().game.actions.values()), __doc__


def test_no_key_or_name_is_used_twice_and_wasd_is_free(play):
    game = play().game
    actions = [action for feature in game.features for action in feature.actions(game)]
    used = [*"WASD", *(word for action in actions for word in (action.name, *action.keys))]
    assert len(used) == len(set(used))


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    table = table_of_keys(Player().game.actions.values())
    PAGE.write_text(SECTION.sub(lambda _: table, PAGE.read_text("utf-8")), "utf-8")
