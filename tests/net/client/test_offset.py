import random

from net.client.offset import SAMPLES, ClockOffset


def trip(offset, at, true, out, back):
    offset.sample(at, at + out + true, at + out + back)


def test_the_quickest_trip_each_way_counts_even_from_different_pings():
    offset = ClockOffset()
    assert not offset
    trip(offset, 0, 1000, out=10, back=300)
    trip(offset, 1000, 1000, out=500, back=10)
    assert (bool(offset), offset.millis) == (True, 1000)


def test_jitter_and_drift_leave_a_small_error():
    rng, offset = random.Random(1), ClockOffset()
    for second in range(600):
        true = 420_000 + second // 10  # 100 parts in a million.
        trip(offset, second * 1000, true, 75 + rng.randint(0, 50), 75 + rng.randint(0, 50))
        assert second < SAMPLES or abs(offset.millis - true) <= 10


def test_a_jump_either_way_is_followed_at_once():
    offset = ClockOffset()
    for second, true in enumerate([0, 0, 90_000, 90_000, -3_600_000]):
        trip(offset, second * 1000, true, 20, 20)
        assert offset.millis == true


def test_a_ping_that_spans_a_step_back_is_left_out():
    offset = ClockOffset()
    trip(offset, 0, 500, 20, 20)
    offset.sample(1000, 1520, 1040 - 3_600_000)
    assert offset.millis == 500
