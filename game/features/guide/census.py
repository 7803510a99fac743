"""Count what a world has settled into."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from engine.analysis.objects import pieces
from engine.cells import MAX_SPAN
from engine.jobs import throttle
from engine.pattern import Pattern
from engine.rect import Rect
from engine.world import World
from game.features.guide.specimens import LONG_WINDOW, SHORT_WINDOW, Specimen, machine, objects_in, repeating

MOST_CELLS = 150_000
_SAMPLE_SIDE = 1024  # of the square that is counted in a larger world
_FEW_CELLS = 3000  # are watched for longer
_MOST_MACHINES = 4  # with more restless groups than this, none is examined for being a gun


class Census(NamedTuple):
    species: list[list[Specimen]]  # the commonest first
    restless: int  # the cells that belong to none of them
    generation: int
    area: Rect | None  # what was counted, unless that was everything


def prepare_census(world: World, centre: tuple[int, int]) -> Callable[[], Census]:
    """Quick. What it returns is slow, and may run on any thread."""
    rule, generation = world.rule, world.generation
    box = world.bounds
    if world.population <= MOST_CELLS and (box is None or max(box.width, box.height) < MAX_SPAN // 2):
        frozen = world.snapshot().frozen
        return lambda: _count(Pattern(frozen.thaw().to_cells(), rule, generation), None)
    square = Rect(*centre, 0, 0).grown(_SAMPLE_SIDE // 2)
    contents = world.contents(square)

    def count_a_part() -> Census:
        area = square
        cells = contents.to_cells()
        while cells.population > MOST_CELLS:
            area = area.grown(-area.width // 4)
            cells = cells.clipped(area)
        return _count(Pattern(cells, rule, generation), area)

    return count_a_part


def _count(sample: Pattern, area: Rect | None) -> Census:
    objects = objects_in(sample, LONG_WINDOW if sample.cells.population <= _FEW_CELLS else SHORT_WINDOW)
    inside = area and area.grown(-3)
    specimens = []
    restless = []
    for found in objects:
        throttle()
        if not found.cycle:
            restless.append(found)
        elif not inside or inside.overlap(found.envelope) == found.envelope:  # what the edge cuts may only look whole
            specimens += [repeating(piece, sample) for piece in pieces(found)]
    machines = [machine(found, sample) for found in restless] if len(restless) <= _MOST_MACHINES else []
    named = [specimen for specimen in machines if specimen]
    species = defaultdict(list)
    for specimen in specimens + named:
        species[specimen.name, specimen.facts].append(specimen)
    unnamed = sum(len(found.points) for found in restless) - sum(len(specimen.found.points) for specimen in named)
    ranked = sorted(species.values(), key=lambda alike: (-len(alike), alike[0].name, alike[0].facts))
    return Census(ranked, unnamed, sample.generation, area)
