"""One clock for all that moves.

Waking the process and sending pixels to the screen cost more than most painting does, so
everything steps on the same ticks and shares them. With nothing moving, the clock is stopped.
"""

import time
from collections.abc import Callable
from functools import cache
from math import gcd

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer
from shiboken6 import isValid

from blackbox.engine.clock import Millis

FLUID: Millis = 0
"""In place of a period: as often as the computer can afford."""
SHARE = 0.032
"""Of a core, for the window's thread during a fluid motion. The voice call needs the rest."""
QUICKEST, SLOWEST = 24, 66
"""Milliseconds from one fluid step to the next, whatever they cost."""
_MEMORY = 24
"""Roughly how many ticks the cost of one is averaged over."""


class Motion(QObject):
    """While it runs, `step` is called with the milliseconds that it is to cover."""

    def __init__(self, parent: QObject, step: Callable[[Millis], object]) -> None:
        super().__init__(parent)
        self.step = step

    @property
    def running(self) -> bool:
        return self in clock().motions

    def start(self, period: Millis) -> None:
        """Keep to multiples of 50 ms, so that motions can share their ticks."""
        clock().add(self, period)

    def stop(self) -> None:
        clock().motions.pop(self, None)


class Clock:
    def __init__(
        self,
        sleep: Callable[[float], None] = time.sleep,
        cpu_s: Callable[[], float] = time.thread_time,
    ) -> None:
        self.motions: dict[Motion, Millis] = {}
        self._sleep, self._cpu_s = sleep, cpu_s
        self._now = self._interval = 0
        self._cost = SHARE * (QUICKEST + SLOWEST) / 2
        """Milliseconds of work from one fluid tick to the next."""
        self._spent: float | None = None
        self._dozy = False
        self.timer = QTimer(timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.tick)

    def add(self, motion: Motion, period: Millis) -> None:
        if self.motions.get(motion) != period:
            self.motions[motion] = period
            self._keep_pace()

    def doze(self) -> None:
        """After this tick, sleep until the next, as a game waits for its display.

        A moving mouse would wake the window up to a thousand times a second. While it sleeps,
        Qt merges those reports into one. Everything else waits too, for `SLOWEST` at most.
        """
        self._dozy = True

    def tick(self) -> None:
        interval = self._interval
        self._now += interval
        self._count_cost()
        for motion, period in list(self.motions.items()):
            if not isValid(motion):
                self.motions.pop(motion, None)
            elif motion in self.motions and (period == FLUID or self._now % period < interval):
                motion.step(period or interval)
        self._keep_pace()
        dozy, self._dozy = self._dozy, False
        if dozy and FLUID in self.motions.values():
            QCoreApplication.sendPostedEvents()  # Paint first.
            # Wake just early, so that what has waited is dealt with before the tick.
            self._sleep(max(self.timer.remainingTime() - 2, 0) / 1000)

    def _count_cost(self) -> None:
        before, self._spent = self._spent, self._cpu_s() * 1000
        if before is not None:
            self._cost += (self._spent - before - self._cost) / _MEMORY

    def _keep_pace(self) -> None:
        if FLUID in self.motions.values():
            # In steps, since each change restarts the timer.
            interval = min(max(3 * round(self._cost / SHARE / 3), QUICKEST), SLOWEST)
        else:
            interval, self._spent = gcd(*self.motions.values()), None
        if interval == self._interval:
            return
        self._interval = interval
        if interval:
            self.timer.start(interval)
        else:
            self.timer.stop()


@cache
def clock() -> Clock:
    return Clock()
