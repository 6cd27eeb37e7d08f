import pytest

from blackbox.engine.clock import Clock, minutes


def test_a_stopped_clock_loses_no_time_and_names_no_instant():
    assert (Clock(held=70).read(10**9), Clock(held=70).instant_of(90)) == (70, None)


def test_a_running_clock_counts_from_its_origin():
    assert (Clock(origin=1000).read(1250), Clock(origin=1000).instant_of(600)) == (250, 1600)


@pytest.mark.parametrize(
    ("span", "text"),
    [(600_000, "10:00"), (599_001, "10:00"), (1, "0:01"), (0, "0:00"), (-5, "0:00")],
)
def test_a_countdown_reads_zero_only_at_zero(span, text):
    assert minutes(span) == text
