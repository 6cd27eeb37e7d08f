"""What the pilot's window sends to the camera and the monitor, and only while they are on.

An audience sees the panel as the camera does. The relay passes each only what it may see.
"""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from blackbox.games.blackbox.scenario import CAMERA
from blackbox.games.blackbox.signals import Glimpse, Mood, visible
from blackbox.games.blackbox.view import View
from ui.blackbox.panels import RepairPanel
from ui.seats.seat import Seat

BUSY_MS = 125
"""From one step to the next, while anything changes."""
IDLE_MS = 2000
"""Even with no change it is sent this often, for a mech who has just come back."""
_EASE = 0.04
"""How far effort moves towards the work on each step: it takes seconds to rise and to settle."""


class PilotFeed(QObject):
    def __init__(
        self, parent: QObject, seat: Seat, panel: Callable[[], RepairPanel | None]
    ) -> None:
        super().__init__(parent)
        self.mood: Mood | None = None
        self._seat, self._panel = seat, panel
        self._effort = 0.0
        self._snapshot: tuple[int, ...] = ()
        self._sent: Glimpse | None = None
        self.timer = QTimer(self)
        self.timer.timeout.connect(self.step)
        seat.changed.connect(self.rouse)
        self.rouse()

    def rouse(self) -> None:
        """There may be something new to send."""
        view: View = self._seat.view
        together = view.phase == "running" and not view.paused and not view.parting
        self._sent = None
        if together and visible(Glimpse(), _looking(view)) is not None:
            self._step_every(BUSY_MS)
        else:
            self.timer.stop()

    def step(self) -> None:
        view: View = self._seat.view
        panel = self._panel()
        before, self._snapshot = self._snapshot, panel.snapshot() if panel else ()
        work = 100 if self._snapshot != before else 30 if view.repair else 0
        self._effort += (work - self._effort) * _EASE
        effort = round(self._effort / 5) * 5
        idle = effort == work < 100 and not (panel and panel.motion.running)
        glimpse = visible(Glimpse(self._snapshot, effort, self.mood), _looking(view))
        if glimpse is not None and (idle or glimpse != self._sent):
            self._sent = glimpse
            self._seat.share(glimpse)
        self._step_every(IDLE_MS if idle else BUSY_MS)

    def _step_every(self, period: int) -> None:
        if not self.timer.isActive() or self.timer.interval() != period:  # A restart delays it.
            self.timer.start(period)


def _looking(view: View) -> tuple[str, ...]:
    return (*view.on, CAMERA) if view.audience.admitted else view.on
