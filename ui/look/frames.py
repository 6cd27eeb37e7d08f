"""Frames for whatever moves.

Qt steps every running animation on one clock, 60 times a second, so all that moves in a frame
reaches the screen together. With nothing moving, that clock is stopped.
"""

from collections.abc import Callable

from PySide6.QtCore import QAbstractAnimation, QObject

from blackbox.engine.clock import Millis

FRAME: Millis = 16
"""How long a frame lasts on a computer that keeps up."""
LONGEST_FRAME: Millis = 250
"""After a longer stall, things move on by only this much."""


class Motion(QAbstractAnimation):
    """From `start` to `stop`, `step` is called with the milliseconds that each frame covers."""

    def __init__(self, parent: QObject, step: Callable[[Millis], object]) -> None:
        super().__init__(parent)
        self.step = step
        self._stepped_at: Millis = 0

    @property
    def running(self) -> bool:
        return self.state() == self.State.Running

    def duration(self) -> Millis:
        return -1  # Until it is stopped.

    def updateCurrentTime(self, now: Millis) -> None:
        length, self._stepped_at = now - self._stepped_at, now
        if length > 0:  # A new start sets `now` back to zero, which is no frame.
            self.step(min(length, LONGEST_FRAME))
