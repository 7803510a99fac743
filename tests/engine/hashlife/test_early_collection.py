"""A run with time to spare collects its garbage early. The clock here is the test's own."""

import itertools
from types import SimpleNamespace

import pytest

from engine.hashlife import early_collection
from engine.hashlife.stepper import HashLifeStepper
from engine.rules import LIFE
from engine.world import MEMORY_LIMIT
from game.library.sources import open_pattern

MANY_RECORDS = 10**7


def test_a_gun_at_ease_levels_off_and_keeps_its_cells_and_snapshots(monkeypatch):
    monkeypatch.setattr(early_collection, "time", SimpleNamespace(monotonic=itertools.count(0, 0.1).__next__))
    monkeypatch.setattr(early_collection, "_LEAST_GARBAGE", 2**15)
    gun, stride = open_pattern("gosper-glider-gun").cells, 30 * 2**60
    stepper = HashLifeStepper(LIFE, MEMORY_LIMIT).load(gun, 0)
    first, used = stepper.freeze(), []
    for step in range(1, 601):
        stepper.advance(step * stride, None)
        used.append(stepper.store.used)
    assert stepper.collections > 2
    assert max(used[300:]) < 1.2 * max(used[:300])
    assert stepper.population == gun.population + 5 * stepper.generation // 30
    assert first.thaw().to_cells() == gun


@pytest.mark.parametrize(
    ("steps", "seconds_each", "used", "due"),
    [
        (600, 0.001, MANY_RECORDS, True),
        (600, 0.015, MANY_RECORDS, False),  # a hard run
        (3, 0.001, MANY_RECORDS, False),  # after a pause
        (600, 0.001, 1000, False),  # little to gain
    ],
)
def test_only_an_easy_run_gives_up_its_memo(steps, seconds_each, used, due, monkeypatch):
    monkeypatch.setattr(early_collection, "time", SimpleNamespace(monotonic=itertools.count(0, 11).__next__))
    judge = early_collection.EarlyCollection()
    for _ in range(steps):
        judge.stepped(seconds_each)
    assert judge.is_due(used) == due
