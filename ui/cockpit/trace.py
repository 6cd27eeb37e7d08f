"""The vital signs monitor: a heartbeat, and breathing beneath it.

A pen sweeps across and writes over its last pass, so each frame repaints only a narrow strip.
"""

import math
from dataclasses import dataclass, replace

from PySide6.QtCore import QElapsedTimer, QEvent, QLineF, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ui.theme import BLUE, GREEN, PLATE, tint
from ui.widgets.paint import painting

FRAME_MS = 50
CALM_FRAME_MS = 100
RATE = 180
"""Samples a second: enough to catch the tip of every spike."""
SWEEP = 5 * RATE
GAP = RATE // 6
"""Samples wiped ahead of the pen."""
EASE_SECONDS = 1.5
LONGEST_FRAME = 0.25
"""Seconds. A longer stall is skipped, so that its beats don't all arrive at once."""

HEART, CHEST = range(2)
_LANES = ((0.54, 0.46), (0.85, 0.1))
"""Where each rests, and how far it reaches, as shares of the height."""

SPIKE = 0.2
WAVES = (
    (0.07, 0.022, 0.13),
    (SPIKE - 0.028, 0.008, -0.14),
    (SPIKE, 0.011, 1.0),
    (SPIKE + 0.03, 0.01, -0.3),
    (0.42, 0.042, 0.24),
)
"""The P, Q, R, S and T of a heartbeat: when and how wide, in seconds, and how high."""


@dataclass
class Body:
    bpm: float = 72
    breaths: float = 14
    strength: float = 1
    beat: float = 0
    breath: float = 0
    """Those two are shares of the way through the present one."""

    def live(self, seconds: float) -> bool:
        """Whether the heart reached its spike."""
        before = self._since_beat()
        self.beat = (self.beat + seconds * self.bpm / 60) % 1
        self.breath = (self.breath + seconds * self.breaths / 60) % 1
        return before < SPIKE <= self._since_beat()

    def sample(self) -> tuple[float, float]:
        since = self._since_beat()
        heart = sum(high * math.exp(-(((since - at) / wide) ** 2) / 2) for at, wide, high in WAVES)
        chest = -math.cos(math.tau * self.breath)
        return heart * self.strength * (1 + 0.05 * chest), chest * (0.4 + 0.6 * self.strength)

    def _since_beat(self) -> float:
        """Seconds, as a resting heart would count them: a racing one squeezes its waves."""
        return self.beat * max(60 / max(self.bpm, 1), 0.6)


class Trace(QWidget):
    beat = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._body = Body()
        self._wanted: Body | None = None
        self._calm = False
        self._samples: list[tuple[float, float] | None] = [None] * SWEEP
        self._pen = 0
        self._owed = 0.0
        self._measure()
        self._clock = QElapsedTimer()
        self._frames = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._next_frame)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("The pilot's heartbeat and breathing")

    @property
    def bpm(self) -> int:
        return round(self._body.bpm)

    @property
    def calm(self) -> bool:
        """A still trace, redrawn only when the pulse changes. Beats are signalled all the same."""
        return self._calm

    @calm.setter
    def calm(self, calm: bool) -> None:
        if calm != self._calm:
            self._calm = calm
            self._frames.setInterval(CALM_FRAME_MS if calm else FRAME_MS)
            self._draw_still()

    def set_pulse(self, bpm: int, breaths: int, strength: float) -> None:
        """The first reading is taken as it is, and later ones are eased into."""
        wanted = Body(min(max(bpm, 0), 240), min(max(breaths, 0), 90), min(max(strength, 0), 1))
        if wanted == self._wanted:
            return
        if self._wanted is None:
            self._body = replace(wanted)
        self._wanted = wanted
        if self._calm:
            self._draw_still()

    def advance(self, seconds: float) -> None:
        seconds = min(seconds, LONGEST_FRAME)
        count, self._owed = divmod(self._owed + seconds * RATE, 1)
        body, first = self._body, self._pen
        for _ in range(int(count)):
            if body.live(1 / RATE):
                self.beat.emit()
            if not self._calm:
                self._write(self._pen, body.sample())
                self._write((self._pen + GAP) % SWEEP, None)
                self._pen = (self._pen + 1) % SWEEP
        if wanted := self._wanted:
            share = 1 - math.exp(-seconds / EASE_SECONDS)
            body.bpm += (wanted.bpm - body.bpm) * share
            body.breaths += (wanted.breaths - body.breaths) * share
            body.strength += (wanted.strength - body.strength) * share
        if not self._calm:
            wiped_to = first + int(count) + GAP
            self.update(self._strip(first - 1, wiped_to))
            if wiped_to >= SWEEP:
                self.update(self._strip(0, wiped_to - SWEEP))

    def resizeEvent(self, event: QEvent) -> None:
        self._measure()

    def showEvent(self, event: QEvent) -> None:
        self._clock.start()
        self._frames.start()

    def hideEvent(self, event: QEvent) -> None:
        self._frames.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            for strip in event.region():  # type: ignore[attr-defined]
                painter.setClipRect(strip)
                painter.fillRect(strip, PLATE)
                self._paint_strip(painter, strip)

    def _next_frame(self) -> None:
        self.advance(self._clock.restart() / 1000)

    def _draw_still(self) -> None:
        body = replace(self._wanted or self._body)
        for n in range(SWEEP):
            body.live(1 / RATE)
            self._samples[n] = body.sample()
        if not self._calm:
            self._pen = 0
            self._samples[:GAP] = [None] * GAP
        self._measure()
        self.update()

    def _measure(self) -> None:
        self._width, self._height = self.width(), self.height()
        self._joins = [self._join(n) for n in range(SWEEP)]
        weight = min(1.1 + self._height / 170, 2.4)
        self._bleed = math.ceil(2 * weight) + 2
        """How many pixels a sample's light can spread."""
        self._pens = (
            (CHEST, QPen(tint(BLUE, 0.5, PLATE), weight)),
            (HEART, QPen(tint(GREEN, 0.1, PLATE), weight * 2.8)),
            (HEART, QPen(GREEN, weight)),
        )

    def _strip(self, first: int, last: int) -> QRect:
        left, right = (n * self._width // SWEEP for n in (first, last))
        return QRect(left - self._bleed, 0, right - left + 2 * self._bleed + 1, self._height)

    def _paint_strip(self, painter: QPainter, strip: QRect) -> None:
        pitch = self._width / SWEEP
        first = max(int((strip.left() - self._bleed) / pitch), 0)
        last = min(int((strip.right() + self._bleed) / pitch), SWEEP - 1)
        joins = [join for join in self._joins[first:last] if join]
        for wave, pen in self._pens:
            painter.setPen(pen)
            painter.drawLines([join[wave] for join in joins])

    def _write(self, n: int, sample: tuple[float, float] | None) -> None:
        self._samples[n] = sample
        self._joins[n - 1], self._joins[n] = self._join(n - 1), self._join(n)

    def _join(self, n: int) -> list[QLineF]:
        """Each wave's line from one sample to the next, unless either has been wiped."""
        if not (0 <= n < SWEEP - 1 and (here := self._samples[n]) and (to := self._samples[n + 1])):
            return []
        pitch, high = self._width / SWEEP, self._height
        return [
            QLineF(n * pitch, high * (rest - reach * a), (n + 1) * pitch, high * (rest - reach * b))
            for (rest, reach), a, b in zip(_LANES, here, to, strict=True)
        ]
