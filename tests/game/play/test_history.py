import random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from engine.cells import Cells
from engine.edits import Edit
from engine.errors import MemoryLimitError
from engine.pattern import Pattern
from engine.rect import Rect
from engine.rules import parse_rule
from engine.world import World
from game.features.studio.replay import film_of_footage
from game.library.sources import soup
from game.play.history import checkpoints, history
from game.play.history.footage import Footage
from game.play.history.history import History
from game.view.camera import Camera
from tests.oracle import as_dict, naive_run, picture

RULES = st.sampled_from(["Life", "HighLife:T14,11", "Life:P12,12", "345/2/4:T12,12", "B013/S23:T16,16", "B2-a/S12"])
SPOTS = st.dictionaries(st.tuples(st.integers(-5, 5), st.integers(-5, 5)), st.integers(1, 3), min_size=8, max_size=50)


def playable(cells, life):
    on_grid = {place for place in cells if life.topology.clip(Rect(*place, 1, 1))}
    return {place: state for place, state in cells.items() if place in on_grid and state < life.states}


def cells_of(spots):
    return Cells.of((x, y, state) for (x, y), state in spots.items())


def started(cells, **options):
    return History.starting(World(cells, **options), Pattern(cells))


def arrive(played):
    if played.seeking is not None:
        played.advance(played.seeking)
    assert played.seeking is None


class AgainstANaiveModel(RuleBasedStateMachine):
    """The model keeps whole copies: each world made by hand, by generation. It runs the oracle on from the latest."""

    @initialize(
        spots=SPOTS, name=RULES, start=st.sampled_from([0, 7, 10**100]), budget=st.sampled_from([0, 4000, 10**8])
    )
    def begin(self, spots, name, start, budget):
        life = parse_rule(name)
        self.history = started(cells_of(spots), rule=life, generation=start, engine=self.engine)
        self.history.checkpoints.budget = budget
        self.made, self.now = {start: (playable(spots, life), life)}, start
        self.undos, self.redos = [], []

    def expected(self):
        made = max(generation for generation in self.made if generation <= self.now)
        cells, life = self.made[made]
        return naive_run(cells, self.now - made, life, made), life

    def change(self, made, now):
        self.undos.append((self.made, self.now))
        self.made, self.now, self.redos = made, now, []

    def edit(self, cells, life, /, **edit):
        self.history.edit(Edit(self.now, **edit))
        earlier = {generation: world for generation, world in self.made.items() if generation < self.now}
        self.change(earlier | {self.now: (playable(cells, life), life)}, self.now)

    @rule(generations=st.integers(1, 9))
    def run(self, generations):
        self.now += generations
        self.history.advance(self.now)

    @rule(generations=st.integers(-12, 6))
    def seek(self, generations):
        self.history.seek(self.now + generations)
        self.now = max(self.now + generations, min(self.made))

    @rule(spots=SPOTS)
    def paint(self, spots):
        cells, life = self.expected()
        self.edit(cells | playable(spots, life), life, cells=cells_of(spots))

    @rule(spots=SPOTS)
    def erase(self, spots):
        cells, life = self.expected()
        kept = {place: state for place, state in cells.items() if place not in spots}
        self.edit(kept, life, cells=Cells.of(spots), mode="erase")

    @rule(x=st.integers(-6, 2))
    def clear(self, x):
        (cells, life), area = self.expected(), Rect(x, -3, 5, 7)
        self.edit({place: state for place, state in cells.items() if not area.contains(*place)}, life, clears=area)

    @rule(name=RULES)
    def change_rule(self, name):
        self.edit(self.expected()[0], parse_rule(name), rule=parse_rule(name))

    @rule(spots=SPOTS, name=RULES, start=st.integers(0, 20))
    def open(self, spots, name, start):
        life = parse_rule(name)
        self.history.open(History.starting(World(cells_of(spots), life, start, self.engine), Pattern(cells_of(spots))))
        self.change({start: (playable(spots, life), life)}, start)

    @precondition(lambda self: self.undos)
    @rule()
    def undo(self):
        self.history.undo()
        self.redos.append((self.undos[-1], (self.made, self.now)))
        self.made, self.now = self.undos.pop()

    @precondition(lambda self: self.redos)
    @rule()
    def redo(self):
        self.history.redo()
        before, (self.made, self.now) = self.redos.pop()
        self.undos.append(before)

    @invariant()
    def agrees(self):
        arrive(self.history)
        world = self.history.world
        assert (as_dict(world.extract()), world.rule, world.generation) == (*self.expected(), self.now)
        assert (self.history.can_undo, self.history.can_redo) == (bool(self.undos), bool(self.redos))
        assert self.history.checkpoints.nbytes <= self.history.checkpoints.budget


@pytest.fixture
def every_step_is_a_checkpoint(monkeypatch):
    monkeypatch.setattr(checkpoints, "_SPACING", 0)
    monkeypatch.setattr(checkpoints, "_SHARE", float("inf"))


@pytest.mark.usefixtures("every_step_is_a_checkpoint")
@pytest.mark.parametrize("engine", ["chunks", "hashlife"])
def test_edits_steps_rewinds_and_undos(engine):
    machine = type("Machine", (AgainstANaiveModel,), {"engine": engine})
    machine.TestCase.settings = settings(
        max_examples=40, stateful_step_count=40, phases=[Phase.generate]
    )  # shrinking takes minutes
    machine.TestCase().runTest()


@pytest.mark.usefixtures("every_step_is_a_checkpoint")
def test_old_checkpoints_thin_out_within_the_budget():
    played = started(soup(96, 96, seed=1).moved(-48, -48), rule=parse_rule("Seeds:T96,96"))
    played.checkpoints.budget = 24 * played.world.snapshot().frozen.nbytes
    for generation in range(1, 601):
        played.advance(generation)
    kept = sorted(played.timeline.chapters[0].checkpoints)
    assert 10 < len(kept) < 60 and kept[0] == 0 and kept[-1] == 599
    assert sum(generation > 400 for generation in kept) > sum(0 < generation <= 200 for generation in kept)


def test_the_graph_stays_small_and_true():
    played = started(picture(".## ##. .#."))
    for generation in range(1, 3001):
        played.advance(generation)
    graph = played.timeline.graph
    assert 300 < len(graph) <= 801 and graph == sorted(graph)
    assert (graph[0], graph[-1]) == ((0, 5), (3000, 116))


def test_old_worlds_leave_undo_past_its_budget(monkeypatch):
    played = started(soup(64, 64, seed=0))
    monkeypatch.setattr(history, "UNDO_BUDGET", 2.5 * played.world.snapshot().frozen.nbytes)
    for seed in range(1, 6):
        played.open(started(soup(64, 64, seed=seed)))
    for _ in range(9):
        played.undo()
    assert played.world.extract() == soup(64, 64, seed=3)


def test_the_last_ten_seconds_replay_through_edits_and_rewinds():
    played, footage, seen, dice = started(soup(20, 20, seed=2)), Footage(), [], random.Random(1)
    for frame in range(60):
        [
            lambda: played.advance(played.generation + 3),
            lambda: played.edit(Edit(played.generation, soup(6, 6, seed=dice.randrange(99)))),
            lambda: played.seek(played.generation - 2),
            played.undo,
        ][dice.choice([0, 0, 0, 1, 1, 2, 3])]()
        arrive(played)
        camera = Camera((64, 64), x=frame)
        footage.log(0.24, played, camera, playing=True)
        seen.append((played.world.extract(), frame))
    film = film_of_footage(list(footage.frames))
    world_in, frames = film.start_playback(lambda: None), range(3, film.length, 6)  # one in each shot
    assert [(world_in(frame).extract(), film.shot(frame).camera.x) for frame in frames] == seen[-42:-1]


def test_an_edit_that_runs_out_of_memory_half_way_changes_nothing():
    played = started(soup(30, 30, seed=1), engine="chunks", memory_limit=2**20)
    played.advance(50)
    before = played.world.extract()
    with pytest.raises(MemoryLimitError):
        played.edit(Edit(50, soup(4000, 4000, seed=1), clears=before.bounds))
    arrive(played)
    assert (played.world.extract(), played.world.generation, played.can_undo) == (before, 50, False)


def test_undo_does_not_repeat_the_leap_that_led_to_an_edit(monkeypatch):
    monkeypatch.setattr(checkpoints, "_SPACING", 1e9)
    glider = picture(".#. ..# ###")
    past = History.starting(World(glider, engine="hashlife"), Pattern(glider))
    past.advance(4000)
    past.edit(Edit(4000, picture("## ##")))
    past.undo()
    assert past.seeking is None and past.world.generation == 4000
    assert as_dict(past.world.extract()) == as_dict(glider.moved(1000, 1000))
