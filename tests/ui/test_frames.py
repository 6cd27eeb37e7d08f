import pytest
import shiboken6
from PySide6.QtCore import QObject

from ui.look.frames import FLUID, QUICKEST, SHARE, SLOWEST, Clock, Motion


class Computer:
    def __init__(self):
        self.naps, self.cpu_s = [], 0.0


@pytest.fixture
def computer():
    return Computer()


@pytest.fixture
def clock(qapp, computer, monkeypatch):
    """It ticks only when a test says so."""
    clock = Clock(computer.naps.append, lambda: computer.cpu_s)
    clock.timer.blockSignals(True)
    monkeypatch.setattr("ui.look.frames.clock", lambda: clock)
    yield clock
    clock.timer.stop()


class Mover(QObject):
    def __init__(self, period):
        super().__init__()
        self.steps = []
        self.motion = Motion(self, self.steps.append)
        self.motion.start(period)


def test_motions_of_one_period_share_their_ticks_whenever_they_began(clock):
    quick, first = Mover(50), Mover(100)
    clock.tick()
    second = Mover(100)
    for _ in range(7):
        clock.tick()
        assert first.steps == second.steps
    assert (quick.steps, first.steps) == ([50] * 8, [100] * 4)


def test_the_clock_wakes_no_oftener_than_it_must(clock):
    slow, slower = Mover(200), Mover(2000)
    assert clock.timer.interval() == 200
    for _ in range(10):
        clock.tick()
    assert (len(slow.steps), len(slower.steps)) == (10, 1)
    slow.motion.stop()
    clock.tick()
    assert clock.timer.interval() == 2000
    slower.motion.stop()
    clock.tick()
    assert not clock.timer.isActive()


@pytest.mark.parametrize(
    ("cost_ms", "interval"), [(0.1, QUICKEST), (SHARE * 36, 36), (SHARE * 54, 54), (9, SLOWEST)]
)
def test_a_fluid_motion_is_as_smooth_as_the_computer_affords(clock, computer, cost_ms, interval):
    fluid, steady = Mover(FLUID), Mover(200)
    for _ in range(200):
        computer.cpu_s += cost_ms / 1000
        clock.tick()
    assert fluid.steps[-1] == clock.timer.interval() == interval
    assert len(steady.steps) == sum(fluid.steps) // 200


def test_work_done_at_other_times_does_not_slow_a_fluid_motion(clock, computer):
    steady, fluid = Mover(200), Mover(FLUID)
    before = clock.timer.interval()
    fluid.motion.stop()
    for _ in range(5):
        clock.tick()
        computer.cpu_s += 1
    fluid.motion.start(FLUID)
    clock.tick()
    assert steady.steps
    assert clock.timer.interval() == before


def test_a_slow_motion_is_not_starved_by_one_that_keeps_stopping(clock):
    slow, fidget = Mover(200), Mover(50)
    fidget.motion.step = lambda length: fidget.motion.stop()
    for _ in range(8):
        fidget.motion.start(50)
        clock.tick()
    assert len(slow.steps) == 2


def test_a_motion_ends_with_its_owner(clock):
    mover = Mover(50)
    shiboken6.delete(mover)
    clock.tick()
    assert (mover.steps, clock.timer.isActive()) == ([], False)


def test_a_doze_is_for_one_fluid_tick_and_never_longer(clock, computer):
    mover = Mover(FLUID)
    clock.doze()
    clock.tick()
    clock.tick()
    [nap] = computer.naps
    assert 0 <= nap < SLOWEST / 1000

    mover.motion.start(2000)
    clock.doze()
    clock.tick()
    assert computer.naps == [nap]
