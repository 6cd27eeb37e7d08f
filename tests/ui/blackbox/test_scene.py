from PySide6.QtCore import QTimer

from blackbox.engine.clock import Clock
from blackbox.games.blackbox.state import State
from blackbox.games.blackbox.view import view_for
from ui.blackbox.scene import Scene, Stage
from ui.seats.seat import Seat


def stage_for(name):
    """At 2 ms before a second turns, with a scene that takes 5 ms to draw."""

    class Stopwatch(Seat):
        now = 998

        def until(self, instant):
            return instant - self.now

    class Slow(Scene):
        def refresh(self):
            self.seat.now += 5

    seat = Stopwatch()
    seat.view = view_for(State(phase="running"), name, Clock(origin=0), frozenset())
    stage = Stage(seat, None, lambda: Slow)
    stage.refresh()
    return stage


def test_a_second_that_turns_while_drawing_is_still_shown(qapp):
    stage = stage_for("mech")
    assert stage.findChild(QTimer).interval() == 2


def test_bb6_nothing_ticks_for_a_pilot_with_no_hud(qapp):
    stage = stage_for("pilot")
    assert not stage.findChild(QTimer).isActive()
