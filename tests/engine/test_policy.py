"""The policy on a made-up clock. The chunk engine takes a millisecond a generation throughout."""

from engine.auto.policy import EnginePolicy

POPULATION, NBYTES = 10_000, 100_000


def measured():
    policy = EnginePolicy()
    for _ in range(2):
        policy.chunks_ran(0.008, 8, NBYTES)
    return policy


def seconds_of_trial(policy, remaining, speed):
    """How long HashLife keeps the world at so many generations a second, up to 1000 s."""
    policy.trial_begins(POPULATION)
    for tick in range(100_000):
        policy.hashlife_ran(0.01, speed // 100, POPULATION)
        if policy.wants_chunks(remaining, 0):
            policy.trial_ends()
            return tick / 100
    return 1000


def test_only_a_long_run_is_worth_a_trial():
    assert not measured().wants_hashlife(10)
    assert measured().wants_hashlife(100_000)
    assert measured().wants_hashlife(None)


def test_a_faster_hashlife_keeps_the_world():
    assert seconds_of_trial(measured(), 100_000, speed=2000) == 1000


def test_a_slower_one_loses_it_and_must_wait_for_its_next_trial():
    policy = measured()
    assert 1 < seconds_of_trial(policy, 100_000, speed=100) < 40  # of the 100 s at stake
    for _ in range(2):
        policy.chunks_ran(0.008, 8, NBYTES)
    assert not policy.wants_hashlife(100_000)
    policy.chunks_ran(300, 300_000, NBYTES)
    assert policy.wants_hashlife(100_000)


def test_a_long_lead_does_not_delay_the_way_back():
    policy = measured()
    seconds_of_trial(policy, None, speed=10**9)
    assert seconds_of_trial(policy, None, speed=0) < 2
