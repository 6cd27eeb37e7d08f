"""The vital signs monitor: a heartbeat, and breathing beneath it.

A pen sweeps across and writes over its last pass, so each frame repaints only a narrow strip.
"""

import math
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QRect, Qt, Signal
from PySide6.QtGui import QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ui.blackbox import words
from ui.blackbox.pulse import Body
from ui.look.frames import FRAME, Motion
from ui.look.theme import BLUE, GREEN, PLATE, tint
from ui.widgets.paint import painting

STROKE = FRAME / 1000
"""Seconds that the pen writes at a time."""
SWEEP = round(5 / STROKE)
GAP = 12
"""Strokes wiped ahead of the pen."""

_LANES = ((0.54, 0.46), (0.85, 0.1))
"""Where the heart and the chest rest, and how far each reaches, as shares of the height."""

_Corners = list[tuple[float, float]]


class _Stroke(NamedTuple):
    """Each corner is a share of the way across the stroke, and a height."""

    heart: _Corners
    chest: _Corners


_WIPED = _Stroke([], [])


class Trace(QWidget):
    beat = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._body = Body()
        self._wanted: Body | None = None
        self._calm = False
        self._strokes = [_WIPED] * SWEEP
        self._pen = 0
        self._owed = 0.0
        self.motion = Motion(self, lambda length: self.advance(length / 1000))
        self._measure()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName(words.TRACE)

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
        self._owed += seconds
        while self._owed > STROKE / 2:  # Rounded, so that no frame goes without a stroke.
            self._owed -= STROKE
            stroke, spiked = _live(self._body, self._strokes[self._pen - 1])
            if spiked:
                self.beat.emit()
            if self._wanted:
                self._body.approach(self._wanted, STROKE)
            if not self._calm:
                self._write(stroke)

    def resizeEvent(self, event: QEvent) -> None:
        self._measure()

    def showEvent(self, event: QEvent) -> None:
        self.motion.start()

    def hideEvent(self, event: QEvent) -> None:
        self.motion.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        strip = event.rect()
        first = max(int((strip.left() - self._bleed) / self._pitch), 0)
        lines = self._lines[first : int((strip.right() + self._bleed) / self._pitch) + 1]
        heart, chest = ([line for stroke in lines for line in stroke[lane]] for lane in (0, 1))
        with painting(self) as painter:
            painter.fillRect(strip, PLATE)
            for pen, wave in zip(self._pens, (chest, heart, heart), strict=True):
                painter.setPen(pen)
                painter.drawLines(wave)

    def _write(self, stroke: _Stroke) -> None:
        pen, wiper = self._pen, (self._pen + GAP) % SWEEP
        self._strokes[pen], self._lines[pen] = stroke, self._lines_of(pen, stroke)
        self._strokes[wiper], self._lines[wiper] = _WIPED, ([], [])
        self._pen = (pen + 1) % SWEEP
        for first, last in [(pen, wiper)] if pen < wiper else [(pen, pen), (wiper, wiper)]:
            left, right = int(first * self._pitch), int((last + 1) * self._pitch)
            bleed = self._bleed
            self.update(QRect(left - bleed, 0, right - left + 2 * bleed + 1, self._height))

    def _draw_still(self) -> None:
        body, stroke = replace(self._wanted or self._body), _WIPED
        for n in range(SWEEP):
            stroke, _ = _live(body, stroke)
            self._strokes[n] = stroke
        if not self._calm:
            self._pen = 0
            self._strokes[:GAP] = [_WIPED] * GAP
        self._measure()
        self.update()

    def _measure(self) -> None:
        self._pitch, self._height = max(self.width(), 1) / SWEEP, self.height()
        self._lines = [self._lines_of(n, stroke) for n, stroke in enumerate(self._strokes)]
        weight = min(1.1 + self._height / 170, 2.4)
        self._bleed = math.ceil(2 * weight) + 1
        """How many pixels a line's light can spread."""
        self._pens = (
            QPen(tint(BLUE, 0.5, PLATE), weight),
            QPen(tint(GREEN, 0.1, PLATE), weight * 2.8),
            QPen(GREEN, weight),
        )

    def _lines_of(self, n: int, stroke: _Stroke) -> tuple[list[QLineF], ...]:
        pitch, height = self._pitch, self._height
        return tuple(
            [
                QLineF(
                    (n + x1) * pitch,
                    height * (rest - reach * y1),
                    (n + x2) * pitch,
                    height * (rest - reach * y2),
                )
                for (x1, y1), (x2, y2) in pairwise(corners)
            ]
            for corners, (rest, reach) in zip(stroke, _LANES, strict=True)
        )


def _live(body: Body, last: _Stroke) -> tuple[_Stroke, bool]:
    """The stroke that follows on from the last, and whether the heart beat in it."""
    chest = body.chest
    heart, spiked = body.live(STROKE)
    joined = [(0, height) for _, height in last.heart[-1:]]
    return _Stroke([*joined, *heart], [(0, chest), (1, body.chest)]), spiked
