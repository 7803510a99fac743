"""How a pattern moves as a whole, which is what a camera needs to know of it."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from engine.analysis.periods import AT_REST, Repeat, Velocity, find_repeat
from engine.rect import Rect
from engine.world import World


class Motion(NamedTuple):
    """A camera stays on what is fixed, rides with what is travelling, and draws back from what is growing."""

    kind: Literal["fixed", "travelling", "growing"]
    area: Rect  # to show at first
    repeat: Repeat | None = None  # of the whole, or else of its engine: a puffer grows, and has a velocity too

    @classmethod
    def repeating(cls, area: Rect, repeat: Repeat) -> "Motion":
        return cls("travelling" if repeat.moves else "fixed", area, repeat)

    @property
    def velocity(self) -> Velocity:
        return self.repeat.velocity if self.repeat else AT_REST


def observe_motion(world: World, keep_going: Callable[[int], bool]) -> Motion:
    """Step a world that has cells until it repeats or dies, or until `keep_going`, told its age, says no.

    The area holds every phase, as seen by a camera that keeps up. What is not seen to repeat counts as growing.
    """
    first = world.extract()
    assert first.bounds
    start = first.bounds
    boxes = [start]  # one for each generation

    def likely_periods() -> Iterator[int]:
        while keep_going(len(boxes) - 1):
            world.step()
            if not (box := world.bounds):
                return
            boxes.append(box)
            if box.moved(start.x - box.x, start.y - box.y) == start and world.population == first.population:
                yield len(boxes) - 1

    repeat = find_repeat(first, world.rule, likely_periods(), lambda _: world.extract())
    if repeat is None:
        return Motion("growing", Rect.around(boxes) or start)
    dx, dy = repeat.velocity
    held = (box.moved(-round(dx * age), -round(dy * age)) for age, box in enumerate(boxes))
    return Motion.repeating(Rect.around(held) or start, repeat)
