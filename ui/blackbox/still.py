"""A seat at a game whose clock stands wherever it is put: for the rehearsal and the replay."""

from blackbox.engine.clock import Clock, Millis
from blackbox.games.blackbox.state import OTHER, State
from blackbox.games.blackbox.view import view_for
from ui.seats.seat import Seat


class StillSeat(Seat):
    def put(self, state: State, at: Millis) -> None:
        self.view = view_for(state, self.name, Clock(held=at), frozenset(OTHER))
        self.changed.emit()
