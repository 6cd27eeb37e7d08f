"""Repaints only what has changed.

A panel describes each frame as parts: frozen values that can paint themselves. Comparing them
with the last frame's gives the patch to repaint. Resting parts are kept ready painted on the
backdrop, so a part that moves across them costs no more than itself.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPixmap, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from ui.widgets.paint import painting


class Part(Protocol):
    @property
    def box(self) -> QRectF:
        """It paints nothing outside this."""

    def paint(self, painter: QPainter) -> None: ...


Frame = dict[Part, QRect]
"""Parts, from the back to the front, each with the pixels that it covers."""


class Layers:
    """The picture of a widget at one size, with `unit` pixels to a unit."""

    def __init__(self, widget: QWidget, unit: float, backdrop: Callable[[QPainter], None]) -> None:
        self.density = widget.devicePixelRatioF()
        self._to_pixels = QTransform.fromScale(unit, unit)
        self._backdrop = QPixmap(widget.size() * self.density)
        self._backdrop.setDevicePixelRatio(self.density)
        with painting(self._backdrop) as painter:
            backdrop(painter)
        self._still = self._backdrop.copy()
        self._resting: Frame = {}
        self._moving: Frame = {}

    def show(self, resting: Sequence[Part], moving: Sequence[Part]) -> QRect:
        """Takes the next frame, and returns a box round where it differs from the last."""
        self._resting, stale = self._compare(self._resting, resting)
        if not stale.isEmpty():
            with painting(self._still) as painter:
                for strip in stale:  # type: ignore[attr-defined]
                    self._copy(painter, strip, self._backdrop)
                painter.setClipRegion(stale)
                self._draw(painter, stale, self._resting)
        self._moving, moved = self._compare(self._moving, moving)
        return (stale + moved).boundingRect()

    def paint(self, painter: QPainter, patch: QRect) -> None:
        self._copy(painter, patch, self._still)
        self._draw(painter, patch, self._moving)

    def _copy(self, painter: QPainter, patch: QRect, ground: QPixmap) -> None:
        """Within one rectangle Qt copies memory. Within a region it blends, many times slower."""
        painter.setClipRect(patch)
        painter.drawPixmap(0, 0, ground)

    def _draw(self, painter: QPainter, patch: QRect | QRegion, frame: Frame) -> None:
        for part, pixels in frame.items():
            if patch.intersects(pixels):
                painter.setTransform(self._to_pixels)
                part.paint(painter)

    def _compare(self, last: Frame, parts: Sequence[Part]) -> tuple[Frame, QRegion]:
        frame, gone, stale = {}, last.copy(), QRegion()
        for part in parts:
            if (pixels := gone.pop(part, None)) is None:
                pixels = self._pixels(part)
                stale += pixels
            frame[part] = pixels
        for pixels in gone.values():
            stale += pixels
        return frame, stale

    def _pixels(self, part: Part) -> QRect:
        return self._to_pixels.mapRect(part.box).toAlignedRect().adjusted(-1, -1, 1, 1)
