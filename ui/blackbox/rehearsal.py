"""The rehearsal, over the lobby."""

import secrets
from typing import cast

from msgspec import Struct

from blackbox.games.blackbox.rehearsal import HEADING, Move, rehearse
from ui.blackbox.stage import Stage
from ui.desktop import keys
from ui.seats.seat import Seat
from ui.widgets.button import Button, Look
from ui.widgets.cue import CueBar
from ui.widgets.header import Header, page
from ui.widgets.layout import Grow, Pane
from ui.window.main import Window


class _PracticeSeat(Seat):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self._seed = name, secrets.randbits(32)
        self._moves: list[Move] = []
        self.view, self.script = rehearse(name, self._moves, self._seed)

    def send(self, command: Struct) -> None:
        self._moves.append(cast(Move, command))
        self.view, self.script = rehearse(self.name, self._moves, self._seed)
        self.changed.emit()


class Rehearsal(Pane):
    def __init__(self, seat_name: str, window: Window) -> None:
        self._window, seat = window, _PracticeSeat(seat_name)
        self.stage, self.cue = Stage(seat, window, lambda: seat.script), CueBar()
        back = Button("Back to the lobby", self._finish, keys.PAUSE, look=Look.BARE)
        super().__init__(page(Header(HEADING, back), Grow(self.stage), self.cue))
        seat.setParent(self)
        self.setFocusProxy(self.stage)
        self.stage.prompted.connect(lambda: self.stage.perform(self.cue))
        self.stage.errand.connect(self._finish)
        self.stage.refresh()

    def _finish(self) -> None:
        self._window.close_over(self)
