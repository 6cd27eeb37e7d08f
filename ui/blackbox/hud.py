"""The pilot's HUD (BB-14). While it is off, its widgets do not exist."""

from PySide6.QtCore import QPropertyAnimation
from PySide6.QtWidgets import QGraphicsOpacityEffect

from blackbox.engine.clock import minutes
from blackbox.games.blackbox.view import View
from ui.blackbox.countdown import Countdown, repair_left, spoken_time
from ui.blackbox.diagnostic import Diagnostic
from ui.desktop.announcer import announce
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type
from ui.seats.seat import Seat
from ui.widgets.label import TickingLabel
from ui.widgets.layout import Column, Grow, Pane, Plate, Row

# It catches, fails, and catches again: twice in 1.4 s, well under the 3 Hz that is safe.
_FLICKER = ((0.0, 0.0), (0.15, 0.7), (0.4, 0.15), (0.6, 0.9), (0.75, 0.5), (1.0, 1.0))
_FLICKER_MS = 1400


class _Readout(Plate):
    def __init__(self, view: View) -> None:
        self.countdown = Countdown(height=100)
        self.countdown.title.set("REACTOR")
        self.repair = TickingLabel(kind=Type.BODY, ink=theme.AMBER)
        self.diagnostic = Diagnostic(view, send=None)
        clock = Column(Grow(), self.countdown, self.repair, Grow(), gap=6)
        super().__init__(
            Row(Grow(clock, 1), Grow(self.diagnostic, 5), gap=8, margin=(14, 10)), height=200
        )
        self.light(theme.AMBER)
        if not settings.calm:
            glow = QGraphicsOpacityEffect(self, opacity=0)
            self.setGraphicsEffect(glow)
            flicker = QPropertyAnimation(glow, b"opacity", self)
            flicker.setDuration(_FLICKER_MS)
            flicker.setKeyValues(list(_FLICKER))
            flicker.finished.connect(self._steady)
            flicker.start()

    def _steady(self) -> None:
        self.setGraphicsEffect(None)  # type: ignore[arg-type]


class Hud(Pane):
    def __init__(self, seat: Seat) -> None:
        self._seat, self._frame = seat, Row()
        self.readout: _Readout | None = None
        super().__init__(self._frame)

    def refresh(self) -> None:
        view: View = self._seat.view
        left = self._seat.left(view.deadline, view.left_ms)
        self.setHidden(left is None)
        if left is None:
            self.readout = None
            self._frame.refill([])
            return
        if self.readout is None:
            self.readout = _Readout(view)
            self._frame.add(self.readout)
            announce(self, f"The HUD comes on. {spoken_time(left)} left.")
        self.readout.diagnostic.refresh(view)
        self.tick()

    def tick(self) -> None:
        if self.readout is None:
            return
        view: View = self._seat.view
        left = self._seat.left(view.deadline, view.left_ms) or 0
        self.readout.countdown.read(left)
        self.readout.repair.set(f"Repair {minutes(repair_left(view, left))}" if view.repair else "")
