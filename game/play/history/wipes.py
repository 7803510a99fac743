"""Which edits destroy so much that the world before them is worth a place under Recent."""

from engine.edits import Edit
from engine.world import World

_COUNTED_UP_TO = 2**18  # live cells: counting those in an area takes about a frame


def wipes_out(edit: Edit, world: World, last_edit: Edit) -> bool:
    if edit.rule:
        old, grid = world.rule, edit.rule.topology
        if edit.rule.states < old.states or (grid.bounded and grid != old.topology):
            return True
    if edit.clears is None:
        return False
    if world.bounds is None:  # clearing what has died out still closes its story
        return not edit.cells
    if edit.cells and edit.clears == last_edit.clears:  # one soup after another
        return False
    if edit.clears.overlap(world.bounds) == world.bounds:
        cleared = world.population
    elif world.population <= _COUNTED_UP_TO:
        cleared = world.contents(edit.clears).population
    else:
        return False
    return 2 * cleared >= world.population
