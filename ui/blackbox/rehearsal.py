"""Practice on the real screens: the rehearsal, and the preview of a scenario."""

import secrets
from collections.abc import Callable, Sequence
from typing import cast

from msgspec import Struct

from blackbox.games.blackbox.editor.preview import preview
from blackbox.games.blackbox.rehearsal import HEADING, Move, rehearse
from blackbox.games.blackbox.scenario import Scenario
from blackbox.games.blackbox.script.parts import Script
from blackbox.games.blackbox.view import View
from ui.blackbox.stage import Stage
from ui.desktop import keys
from ui.seats.seat import Seat
from ui.widgets.button import Button, Look
from ui.widgets.cue import CueBar
from ui.widgets.header import FullPage, Header
from ui.widgets.layout import Grow
from ui.window.main import Window

After = Callable[[Sequence[Move]], tuple[View, Script]]
"""What there is to show after the moves so far."""


class _PracticeSeat(Seat):
    def __init__(self, name: str, after: After) -> None:
        super().__init__()
        self.name, self._after = name, after
        self._moves: list[Move] = []
        self.view, self.script = after(self._moves)

    def send(self, command: Struct) -> None:
        self._moves.append(cast(Move, command))
        self.view, self.script = self._after(self._moves)
        self.changed.emit()


class _Practice(FullPage):
    def __init__(self, seat: _PracticeSeat, window: Window, heading: str, way_back: str) -> None:
        self._window = window
        self.stage, self.cue = Stage(seat, window, lambda: seat.script), CueBar()
        back = Button(way_back, self._finish, keys.PAUSE, look=Look.BARE)
        super().__init__(Header(heading, back), Grow(self.stage), self.cue)
        seat.setParent(self)
        self.setFocusProxy(self.stage)
        self.stage.prompted.connect(lambda: self.stage.perform(self.cue))
        self.stage.errand.connect(self._finish)
        self.stage.refresh()

    def _finish(self) -> None:
        self._window.close_over(self)


class Rehearsal(_Practice):
    def __init__(self, seat_name: str, window: Window) -> None:
        seed = secrets.randbits(32)
        seat = _PracticeSeat(seat_name, lambda moves: rehearse(seat_name, moves, seed))
        super().__init__(seat, window, HEADING, "Back to the lobby")


class Preview(_Practice):
    def __init__(self, scenario: Scenario, seat_name: str, window: Window) -> None:
        view, scripts = preview(scenario, seat_name)
        seat = _PracticeSeat(seat_name, lambda moves: (view, scripts[: len(moves) + 1][-1]))
        super().__init__(seat, window, f"Preview // The {seat_name}", "Back")
