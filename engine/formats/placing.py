"""Fit a pattern to a rule: onto its grid, and into its states."""

from dataclasses import replace

from engine.cells import EMPTY
from engine.numbers import counted
from engine.pattern import Pattern
from engine.rules import Rule


def under_rule(pattern: Pattern, rule: Rule | None = None) -> Pattern:
    """The pattern as it plays under its own rule, or under another. Its `notice` counts the cells left out.

    A pattern that does not fit another rule's grid where it lies moves to the middle of it.
    """
    rule = rule or pattern.rule
    cells = pattern.cells
    grid = rule.topology
    notices = []
    if grid.bounded and (box := cells.bounds) and grid.clip(box) != box:
        if grid != pattern.rule.topology:
            dx = -(box.width // 2) - box.x if grid.width else 0
            dy = -(box.height // 2) - box.y if grid.height else 0
            cells, box = cells.moved(dx, dy), box.moved(dx, dy)
        cells = cells.to_cells(area) if (area := grid.clip(box)) else EMPTY
        if lost := pattern.cells.population - cells.population:
            notices.append(f"left out {counted(lost, 'cell')} outside the {grid.width} x {grid.height} grid")
    if rule.states < pattern.rule.states:
        before = cells.population
        cells = cells.with_states_below(rule.states)
        if lost := before - cells.population:
            notices.append(f"left out {counted(lost, 'cell')} in states that the rule lacks")
    return replace(pattern, cells=cells, rule=rule).with_notice(*notices)
