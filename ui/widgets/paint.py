"""Strokes that painted widgets share."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPaintDevice, QPainter, QPen, QPolygonF

from ui.look import theme
from ui.look.theme import Type, px

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
SMOOTH = QPainter.RenderHint.Antialiasing


def painting(device: QPaintDevice) -> QPainter:
    """For a `with` block."""
    painter = QPainter(device)
    painter.setRenderHint(SMOOTH)
    return painter


def chamfered(rect: QRect | QRectF) -> QPolygonF:
    """The console's shape: a box with two corners cut."""
    box = QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5)
    cut = min(px(theme.CHAMFER), box.height() / 4)
    left, top, right, bottom = box.left(), box.top(), box.right(), box.bottom()
    corners = [
        (left + cut, top),
        (right, top),
        (right, bottom - cut),
        (right - cut, bottom),
        (left, bottom),
        (left, top + cut),
    ]
    return QPolygonF([QPointF(x, y) for x, y in corners])


def plate(
    painter: QPainter, rect: QRect | QRectF, edge: QColor = theme.LINE, fill: QColor = theme.PLATE
) -> None:
    painter.setPen(QPen(edge, 1))
    painter.setBrush(fill)
    painter.drawPolygon(chamfered(rect))


def text_width(text: str, kind: Type) -> int:
    return QFontMetrics(theme.font(kind)).horizontalAdvance(text) + 1


def write(
    painter: QPainter,
    rect: QRect | QRectF,
    text: str,
    kind: Type,
    ink: QColor,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line, cut with an ellipsis where it would overflow."""
    painter.setFont(theme.font(kind))
    painter.setPen(ink)
    room = int(rect.width()) + 1
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
    painter.drawText(QRectF(rect), align, fitted)
