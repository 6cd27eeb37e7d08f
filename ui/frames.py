"""One clock for all that moves.

Waking the process and sending pixels to the screen cost more than most painting does, so
everything steps in the same frame and shares them. With nothing moving, the clock is stopped.
"""

import time
from collections.abc import Callable
from functools import cache
from math import gcd

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer
from shiboken6 import isValid

FRAME_MS = 50


class Motion(QObject):
    """While it runs, its `step` is called on the clock's frames."""

    def __init__(self, parent: QObject, step: Callable[[], object]) -> None:
        super().__init__(parent)
        self.step = step

    @property
    def running(self) -> bool:
        return self in clock().motions

    def start(self, every: int = 1) -> None:
        """On one frame in that many."""
        clock().add(self, every)

    def stop(self) -> None:
        clock().motions.pop(self, None)


class Clock:
    def __init__(self, sleep: Callable[[float], None] = time.sleep) -> None:
        self.motions: dict[Motion, int] = {}
        self._sleep = sleep
        self._frame = 0
        self._stride = 0
        """Frames from one tick to the next: it skips those that nothing steps on."""
        self._dozy = False
        self.timer = QTimer(timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.tick)

    def add(self, motion: Motion, every: int) -> None:
        if self.motions.get(motion) != every:
            self.motions[motion] = every
            self._keep_pace()

    def doze(self) -> None:
        """After this frame, sleep until the next, as a game waits for its display.

        A moving mouse would wake the window up to a thousand times a second. While it sleeps,
        Qt merges those reports into one. Everything else waits too, for a frame at most.
        """
        self._dozy = True

    def tick(self) -> None:
        stride = self._stride
        self._frame += stride
        for motion, every in list(self.motions.items()):
            if not isValid(motion):
                self.motions.pop(motion, None)
            elif self._frame % every < stride and motion in self.motions:
                motion.step()
        self._keep_pace()
        dozy, self._dozy = self._dozy, False
        if dozy and self._stride == 1:
            QCoreApplication.sendPostedEvents()  # Paint first.
            # Wake just early, so that what has waited is dealt with before the frame.
            self._sleep(max(self.timer.remainingTime() - 2, 0) / 1000)

    def _keep_pace(self) -> None:
        if (stride := gcd(*self.motions.values())) == self._stride:
            return
        self._stride = stride
        if stride:
            self.timer.start(stride * FRAME_MS)
        else:
            self.timer.stop()


@cache
def clock() -> Clock:
    return Clock()
