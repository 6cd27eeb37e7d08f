"""Strokes that painted widgets share."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPaintDevice, QPainter, QPen, QPolygonF

from ui.look import theme
from ui.look.theme import Type, space

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
SMOOTH = QPainter.RenderHint.Antialiasing


def painting(device: QPaintDevice) -> QPainter:
    """A painter to use in a `with` block, which ends it."""
    painter = QPainter(device)
    painter.setRenderHint(SMOOTH)
    return painter


def fill_polygon(painter: QPainter, ink: QColor, corners: Iterable[tuple[float, float]]) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    painter.drawPolygon([QPointF(*corner) for corner in corners])


def chamfered(rect: QRect | QRectF) -> QPolygonF:
    """The console's shape: a box with two corners cut."""
    box = QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5)
    cut = min(space(theme.CHAMFER), box.height() / 4)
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
    return _text_width(text, kind, theme.scale.factor)


@lru_cache(maxsize=4096)
def _text_width(text: str, kind: Type, scale: float) -> int:
    """Cached, because layouts measure the same few texts again and again."""
    return QFontMetrics(theme.font(kind)).horizontalAdvance(text) + 1


class Wrapping(NamedTuple):
    height: int
    flag: Qt.TextFlag


def wrapping(text: str, kind: Type, width: int) -> Wrapping:
    """Wraps between words, or anywhere if one word is too long for the line."""
    return _wrapping(text, theme.font(kind), max(width, 1))


@lru_cache(maxsize=512)
def _wrapping(text: str, font: QFont, width: int) -> Wrapping:
    for flag in (Qt.TextFlag.TextWordWrap, Qt.TextFlag.TextWrapAnywhere):
        box = QFontMetrics(font).boundingRect(QRect(0, 0, width, 0), flag, text)
        if box.width() <= width + 1:
            break
    return Wrapping(box.height(), flag)


def overflow(text: str, kind: Type, width: int) -> int:
    """The height that the text needs beyond its first line."""
    if text_width(text, kind) <= width + 2:
        return 0
    return wrapping(text, kind, width).height - QFontMetrics(theme.font(kind)).height()


def write(
    painter: QPainter,
    rect: QRect | QRectF,
    text: str,
    kind: Type,
    ink: QColor,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line. If that is too long it wraps or, with no room to, is cut with an ellipsis."""
    painter.setFont(theme.font(kind))
    painter.setPen(ink)
    room = int(rect.width())
    if text_width(text, kind) <= room + 2:
        painter.drawText(QRectF(rect), align | Qt.TextFlag.TextDontClip, text)
    elif (lines := wrapping(text, kind, room)).height <= rect.height() + 1:
        painter.drawText(QRectF(rect), align | lines.flag, text)
    else:
        painter.drawText(QRectF(rect), align, _cut(painter, text, room))


def _cut(painter: QPainter, text: str, room: int) -> str:
    return painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
