"""Two independent judges of what the next generation is: a naive dictionary of cells, and Golly's `bgolly`."""

import re
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from engine.cells import Cells
from engine.rules import LIFE, Rule
from engine.rules.arrangements import LETTERS
from tests.programs import run_program

CLOCKWISE_FROM_NORTH = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
SHARED = Path(__file__).resolve().parents[2] / "shared"


def picture(text, x=0, y=0):
    """Cells drawn in `#` and `.`, with rows apart by white space."""
    rows = enumerate(text.split())
    return Cells.of((x + dx, y + dy) for dy, row in rows for dx, mark in enumerate(row) if mark == "#")


def as_dict(cells):
    return {(x, y): state for x, y, state in cells}


FAMILIES = ["life", "lifelike", "generations", "isotropic", "isotropic generations", "H", "V", "b0", "isotropic b0"]


def random_rule(random, family):
    if family == "life":
        return LIFE
    states = int(random.choice([3, 4, 5, 8, 21, 256])) if "generations" in family else 2
    neighbourhood = family if family in "HV" else ""
    if "isotropic" in family:
        groups = [masks for letters in LETTERS.values() for masks in letters.values()] + [{0}, {255}]
        births, survivals = (frozenset().union(*(g for g in groups if random.random() < 0.35)) for _ in "bs")
    else:
        counts = (np.flatnonzero(random.random(9) < 0.4) for _ in "bs")
        plain = Rule.from_counts(*counts, neighbourhood=neighbourhood)
        births, survivals = plain.births, plain.survivals
    no_neighbours = Rule.from_counts([0], [], neighbourhood=neighbourhood).births
    b0 = "b0" in family or (neighbourhood and random.random() < 0.3)
    return Rule(births | no_neighbours if b0 else births - no_neighbours, survivals, states, neighbourhood)


def random_cells(random, rule, side):
    """A soup with its corner at the origin: mostly live cells, and some in each dying state."""
    states = np.where(random.random((side, side)) < 0.8, 1, random.integers(1, rule.states, (side, side)))
    return Cells.from_array((states * (random.random((side, side)) < 0.45)).astype(np.uint8))


def _on_grid(position, size, wraps):
    """A coordinate's place on the grid, or None beyond a dead edge."""
    if not size:
        return position
    wrapped = (position + size // 2) % size - size // 2
    return wrapped if wraps or wrapped == position else None


def _next_state(state, neighbours, rule):
    if state == 0:
        return int(neighbours in rule.births)
    return 1 if state == 1 and neighbours in rule.survivals else (state + 1) % rule.states


def naive_run(cells, generations, rule=LIFE, start=0):
    """Step {(x, y): state} on from generation `start`, by the rule as it is written.

    Under B0 the endless background has a state of its own, and `cells` are those that differ from it. As in Golly, it
    fills what lies beyond a box too, and is dead at generation 0 unless it would come alive for good.
    """
    grid = rule.topology
    background = _next_state(0, 0, rule) and (_next_state(1, 255, rule) or start % 2)
    for _ in range(generations):
        differing = Counter()  # for each place, a bit for each neighbour that differs from the background
        for x, y in (place for place, state in cells.items() if state == 1):
            for bit, (dx, dy) in enumerate(CLOCKWISE_FROM_NORTH):
                place = _on_grid(x - dx, grid.width, grid.wraps), _on_grid(y - dy, grid.height, grid.wraps)
                if None not in place:
                    differing[place] += 1 << bit
        around = 255 * background
        states = {
            place: _next_state(cells.get(place, 0) ^ background, differing[place] ^ around, rule)
            for place in {*cells, *differing}
        }
        background = _next_state(background, around, rule)
        cells = {place: state ^ background for place, state in states.items() if state != background}
    return cells


def golly_run(cells, generations, rule=LIFE):
    """Step {(x, y): state} in bgolly. Its RLE has no position, so the result has its corner at the origin."""
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    width, height = max(x for x, _ in cells) - left + 1, max(y for _, y in cells) - top + 1
    symbols = [".", *(prefix + letter for prefix in ["", *"pqrstuvwxy"] for letter in "ABCDEFGHIJKLMNOPQRSTUVWX")]
    rows = ("".join(symbols[cells.get((left + x, top + y), 0)] for x in range(width)) for y in range(height))
    header = f"#CXRLE Pos={left},{top}\nx = {width}, y = {height}, rule = {rule}\n"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.rle").write_text(header + "$\n".join(rows) + "!\n")
        algorithm = "QuickLife" if rule.states == 2 else "Generations"
        command = ["bgolly", "-q", "-q", "-a", algorithm, "-m", str(generations), "-o", "out.rle", "in.rle"]
        run_program(*command, cwd=folder)
        lines = Path(folder, "out.rle").read_text().splitlines()
    body = "".join(line for line in lines if not line.startswith(("#", "x ="))).replace("b", ".").replace("o", "A")
    result, x, y = {}, 0, 0
    for digits, symbol in re.findall(r"(\d*)([p-y]?[A-X.$])", body):
        count = int(digits or 1)
        if symbol not in "$.":
            result |= {(x + step, y): symbols.index(symbol) for step in range(count)}
        x, y = (0, y + count) if symbol == "$" else (x + count, y)
    return result
