from PySide6.QtCore import QTimer

from blackbox.engine.clock import Clock
from blackbox.games.blackbox.script import script_for
from blackbox.games.blackbox.state import State
from blackbox.games.blackbox.view import view_for
from ui.blackbox.scene import SceneWidget
from ui.blackbox.stage import Stage
from ui.seats.seat import Seat


def stage_for(name):
    """At 2 ms before a second turns, with a scene that takes 5 ms to draw."""

    class Stopwatch(Seat):
        now = 998

        def until(self, instant):
            return instant - self.now

    class Slow(SceneWidget):
        def tick(self, left):
            seat.now += 5

    seat = Stopwatch()
    seat.view = view_for(State(phase="running"), name, Clock(origin=0), frozenset())
    stage = Stage(seat, None, lambda: script_for(seat.view, name), {"silence": Slow})
    stage.refresh()
    return stage


def test_a_second_that_turns_while_drawing_is_still_shown(qapp):
    stage = stage_for("mech")
    assert stage.findChild(QTimer).interval() == 2


def test_bb6_nothing_ticks_for_a_pilot_with_no_hud(qapp):
    stage = stage_for("pilot")
    assert not stage.findChild(QTimer).isActive()
