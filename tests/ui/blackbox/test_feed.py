from random import Random

import pytest
from PySide6.QtCore import QObject, Qt

from blackbox.engine.clock import Clock
from blackbox.games.blackbox.state import State
from blackbox.games.blackbox.view import view_for
from net.protocol import SIGNALS_A_SECOND
from ui.blackbox.feed import BUSY_MS, IDLE_MS, PilotFeed
from ui.blackbox.panels import make_panel
from ui.seats.seat import Seat


class Pilot(Seat):
    name = "pilot"

    def __init__(self, *on):
        super().__init__()
        self.sent = []
        self.switch(*on)

    def switch(self, *on):
        state = State(phase="running", on=frozenset(on))
        self.view = view_for(state, self.name, Clock(held=0), frozenset())
        self.changed.emit()

    def share(self, signal):
        self.sent.append(signal)


@pytest.fixture
def panel(qtbot):
    panel = make_panel("breakers", "", rng=Random(1))
    qtbot.addWidget(panel)
    return panel


@pytest.fixture
def owner():
    owner = QObject()
    yield owner
    owner.findChild(PilotFeed).timer.stop()


def test_bb15_it_keeps_within_ten_signals_a_second():
    assert BUSY_MS > 1000 / SIGNALS_A_SECOND


def test_bb16_work_raises_the_pulse_which_then_settles_and_is_seldom_sent(qtbot, panel, owner):
    seat = Pilot("vitals")
    feed = PilotFeed(owner, seat, lambda: panel)
    for _ in range(30):
        qtbot.keyClick(panel, Qt.Key.Key_Right)
        feed.step()
    assert seat.sent[-1].effort > 60
    assert feed.timer.interval() == BUSY_MS
    for _ in range(90):
        feed.step()
    assert seat.sent[-1].effort == 0
    assert feed.timer.interval() == IDLE_MS

    seat.sent.clear()
    feed.step()
    assert len(seat.sent) == 1  # For a mech who has just come back.
    feed.rouse()
    assert feed.timer.interval() == BUSY_MS


def test_bb15_it_runs_only_while_something_is_on(panel, owner):
    seat = Pilot()
    feed = PilotFeed(owner, seat, lambda: panel)
    feed.rouse()
    assert not feed.timer.isActive()
    seat.switch("camera")
    feed.step()
    assert [glimpse.panel for glimpse in seat.sent] == [panel.snapshot()]
    seat.switch()
    assert not feed.timer.isActive()
