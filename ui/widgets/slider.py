"""A value along a line: the volume, or a place in a recording."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QSlider

from ui.look import theme
from ui.look.theme import px
from ui.widgets.paint import painting


class Slider(QSlider):
    def __init__(self, name: str, top: int, step: int, marks: Sequence[int] = ()) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._marks = marks
        self.setAccessibleName(name)
        self.setRange(0, top)
        self.setSingleStep(step)
        self.setPageStep(step * 6)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        theme.scale.changed.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        return QSize(px(160), px(30))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - self._x(0)) / (self._x(self.maximum()) - self._x(0) or 1)
        self.setValue(round(min(max(share, 0), 1) * self.maximum()))

    def paintEvent(self, event: QPaintEvent) -> None:
        y, at, reach = self.height() / 2, self._x(self.value()), px(9)
        with painting(self) as painter:
            painter.fillRect(QRectF(0, y - 1, self.width(), 2), theme.METAL)
            painter.fillRect(QRectF(0, y - 1, at, 2), theme.AMBER)
            for mark in self._marks:
                ink = theme.AMBER if mark <= self.value() else theme.DIM
                painter.fillRect(QRectF(self._x(mark), y - px(6), 1, px(12)), ink)
            painter.setPen(theme.AMBER)
            painter.setBrush(theme.AMBER if self.hasFocus() else theme.GROUND)
            corners = ((-reach, 0), (0, -reach), (reach, 0), (0, reach))
            painter.drawPolygon(QPolygonF([QPointF(at + dx, y + dy) for dx, dy in corners]))

    def _x(self, value: int) -> float:
        return px(10) + (self.width() - px(20)) * value / (self.maximum() or 1)
