"""What the pilot's window sends to the camera and the monitor, and only while they are on."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer

from blackbox.games.cockpit.signals import Glimpse, Mood, visible
from blackbox.games.cockpit.view import View
from net.protocol import SIGNALS_A_SECOND
from ui.seat import Seat

_EASE = 0.03
"""How far effort moves towards the work on each step: it takes seconds to rise and to settle."""
_REPEAT_STEPS = 20
"""Even with no change it is sent this often, for a mech who has just come back."""


class Feed(QObject):
    def __init__(
        self, parent: QObject, seat: Seat, snapshot: Callable[[], tuple[int, ...]]
    ) -> None:
        super().__init__(parent)
        self.mood: Mood | None = None
        self._seat, self._snapshot = seat, snapshot
        self._effort, self._moved = 0.0, False
        self._sent: Glimpse | None = None
        self._unchanged = 0
        interval = 1000 // SIGNALS_A_SECOND + 5
        self.timer = QTimer(self, interval=interval, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self._step)
        seat.changed.connect(self._follow_view)
        self._follow_view()

    def note_work(self) -> None:
        self._moved = True

    def _follow_view(self) -> None:
        view: View = self._seat.view
        together = view.phase == "running" and not view.paused and not view.parting
        self._sent = None
        if not together or visible(Glimpse(), view.on) is None:
            self.timer.stop()
        elif not self.timer.isActive():
            self.timer.start()

    def _step(self) -> None:
        view: View = self._seat.view
        work = 100 if self._moved else 30 if view.repair else 0
        self._effort += (work - self._effort) * _EASE
        self._moved = False
        effort = round(self._effort / 5) * 5
        glimpse = visible(Glimpse(self._snapshot(), effort, self.mood), view.on)
        self._unchanged += 1
        if glimpse is not None and (glimpse != self._sent or self._unchanged >= _REPEAT_STEPS):
            self._sent, self._unchanged = glimpse, 0
            self._seat.share(glimpse)
