import pytest
from msgspec.structs import replace

from blackbox.engine.clock import Clock, minutes
from blackbox.games.blackbox.script import script_for
from blackbox.games.blackbox.script.prompter import repair_left
from blackbox.games.blackbox.state import State
from blackbox.games.blackbox.view import SeenRepair, view_for

ZERO, REPAIR = 600_000, 240_000


def repairing(since, paused_at=None):
    clock = Clock(origin=0) if paused_at is None else Clock(held=paused_at)
    view = view_for(State(phase="running"), "mech", clock, frozenset())
    ends = since + REPAIR
    timer = {"deadline": ends} if paused_at is None else {"left_ms": max(ends - paused_at, 0)}
    view = replace(view, repair=SeenRepair(subsystem="hud", stage="working", **timer))
    return script_for(view, "mech").repair


def reading(since, now):
    return minutes(repair_left(repairing(since), ZERO - now))


@pytest.mark.parametrize("since", [8000, 8001, 8003, 8500, 8999])
def test_the_repair_turns_with_the_countdown_however_late_a_seat_draws(since):
    assert reading(since, since) == "4:00"
    for second, expected in ((9, "3:59"), (10, "3:58"), (13, "3:55")):
        assert {reading(since, second * 1000 + late) for late in (0, 2, 5, 999)} == {expected}


def test_a_repair_reads_zero_only_once_it_is_over():
    readings = [reading(8500, now) for now in (248_000, 248_499, 248_500, 255_000)]
    assert readings == ["0:01", "0:01", "0:00", "0:00"]


@pytest.mark.parametrize(("since", "now"), [(8500, 13_700), (400_300, 599_900)])
def test_a_pause_keeps_the_reading(since, now):
    held = repair_left(repairing(since, paused_at=now), ZERO - now)
    assert minutes(held) == reading(since, now)
