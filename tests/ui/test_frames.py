import pytest
import shiboken6
from PySide6.QtCore import QObject

from ui.frames import FRAME_MS, Clock, Motion


@pytest.fixture
def naps():
    return []


@pytest.fixture
def clock(qapp, naps, monkeypatch):
    """It ticks only when a test says so."""
    clock = Clock(sleep=naps.append)
    clock.timer.blockSignals(True)
    monkeypatch.setattr("ui.frames.clock", lambda: clock)
    return clock


class Mover(QObject):
    def __init__(self, every=1):
        super().__init__()
        self.steps = 0
        self.motion = Motion(self, self.step)
        self.motion.start(every)

    def step(self):
        self.steps += 1


def test_motions_of_one_pace_share_their_frames_whenever_they_began(clock):
    quick, first = Mover(), Mover(every=2)
    clock.tick()
    second = Mover(every=2)
    for _ in range(7):
        clock.tick()
        assert first.steps == second.steps
    assert (quick.steps, first.steps) == (8, 4)


def test_the_clock_wakes_no_oftener_than_it_must(clock):
    slow, slower = Mover(every=4), Mover(every=40)
    assert clock.timer.interval() == 4 * FRAME_MS
    for _ in range(10):
        clock.tick()
    assert (slow.steps, slower.steps) == (10, 1)
    slow.motion.stop()
    clock.tick()
    assert clock.timer.interval() == 40 * FRAME_MS
    slower.motion.stop()
    clock.tick()
    assert not clock.timer.isActive()


def test_a_slow_motion_is_not_starved_by_one_that_keeps_stopping(clock):
    slow, fidget = Mover(every=4), Mover()
    fidget.motion.step = fidget.motion.stop
    for _ in range(8):
        fidget.motion.start()
        clock.tick()
    assert slow.steps == 2


def test_a_motion_ends_with_its_owner(clock):
    mover = Mover()
    shiboken6.delete(mover)
    clock.tick()
    assert (mover.steps, clock.timer.isActive()) == (0, False)


def test_a_doze_is_for_one_frame_and_never_longer(clock, naps):
    mover = Mover()
    clock.doze()
    clock.tick()
    clock.tick()
    [nap] = naps
    assert 0 <= nap < FRAME_MS / 1000

    mover.motion.start(every=40)
    clock.doze()
    clock.tick()
    assert naps == [nap]
