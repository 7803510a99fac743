"""A history as the `Past` that is saved, and back."""

import math
import time
from collections.abc import Callable

from engine.edits import Edit
from engine.pattern import Pattern
from engine.world import World
from game.play.history.history import History, Place, Redo
from game.play.history.playhead import Playhead
from game.play.history.timeline import Chapter, Timeline
from game.storage.past import Branch, Past, Step, Stop

_FULL_GRAPHS = 20  # the timelines nearest to the present keep every point of their graphs
_FEW_POINTS = 16  # and the others about so many
_PATIENCE = 2.0  # seconds, for finding a picture


def prepare_past(history: History) -> Callable[[], Past]:
    """Quick. What it returns is slow, and may run on any thread. Worlds opened before this one are left out."""
    timeline = history.timeline
    here = Place(timeline, min(history.generation, timeline.end))
    undos, redos = history.own_undos, history.own_redos
    try:
        present = history.world.snapshot()
        chapter = history.chapter
    except MemoryError:  # the present follows from any checkpoint
        index, present = timeline.checkpoint_before(here.generation)
        chapter = timeline.chapters[index]

    def past() -> Past:
        tree = _Numbering(timeline.chapters[0])
        stop = tree.stop(here)
        return Past(
            about=timeline.about,
            start=timeline.first_snapshot,
            steps=tree.steps,
            branches=tree.branches,
            here=stop,
            undos=[tree.stop(place) for place in reversed(undos)][::-1],  # the nearest are numbered first
            redos=[(tree.stop(led_to), tree.stop(made_at)) for led_to, made_at in redos],
            present=present,
            present_step=tree.step_of[chapter],
        )

    return past


def history_of(past: Past) -> History:
    first = Chapter(Edit(past.start.generation), {past.start.generation: past.start})
    later = [Chapter(step.edit) for step in past.steps]

    def chapters_to(step: int) -> tuple[Chapter, ...]:
        chapters = []
        while step:
            chapters.append(later[step - 1])
            step = past.steps[step - 1].after
        return first, *reversed(chapters)

    timelines = [Timeline(past.about, chapters_to(each.last_step), each.end, each.graph) for each in past.branches]

    def place(stop: Stop) -> Place:
        return Place(timelines[stop.branch], stop.generation)

    world = World.at(past.present)
    playhead = Playhead(world, timelines[past.here.branch], len(chapters_to(past.present_step)) - 1)
    undos = [place(stop) for stop in past.undos]
    history = History(playhead, undos, [Redo(place(led_to), place(made_at)) for led_to, made_at in past.redos])
    history.seek(past.here.generation)
    return history


def picture_of(past: Past) -> Pattern:
    """The cells to know a saved world by: the present or, if that is empty, the world as it was last drawn in."""
    if past.present.population:
        return past.present.pattern(past.about)
    timeline = history_of(past).timeline
    drawn = [chapter.edit for chapter in timeline.chapters if chapter.edit.cells and chapter.edit.mode == "add"]
    generation = drawn[-1].generation if drawn else timeline.start
    playhead = Playhead.before(timeline, generation)
    playhead.advance(generation, time.perf_counter() + _PATIENCE)
    return playhead.world.snapshot().pattern(past.about)


class _Numbering:
    """Gives each chapter and each timeline its number when it is first met."""

    def __init__(self, first: Chapter) -> None:
        self.steps: list[Step] = []
        self.branches: list[Branch] = []
        self.step_of = {first: 0}
        self._branch_of: dict[Timeline, int] = {}

    def stop(self, place: Place) -> Stop:
        timeline = place.timeline
        if timeline not in self._branch_of:
            self._branch_of[timeline] = len(self.branches)
            self.branches.append(Branch(self._last_step(timeline.chapters), timeline.end, self._graph(timeline)))
        return Stop(self._branch_of[timeline], place.generation)

    def _last_step(self, chapters: tuple[Chapter, ...]) -> int:
        known = len(chapters)
        while chapters[known - 1] not in self.step_of:
            known -= 1
        step = self.step_of[chapters[known - 1]]
        for chapter in chapters[known:]:
            self.steps.append(Step(step, chapter.edit))
            step = self.step_of[chapter] = len(self.steps)
        return step

    def _graph(self, timeline: Timeline) -> list[tuple[int, int]]:
        graph = timeline.graph.copy()
        if len(self.branches) < _FULL_GRAPHS:
            return graph
        return [*graph[: -1 : math.ceil(len(graph) / _FEW_POINTS)], graph[-1]]
