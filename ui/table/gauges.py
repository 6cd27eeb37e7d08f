"""The pressure track, meters, and the bars of a unit."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QSizePolicy

from blackbox.engine.table.screen.faces import spoken
from blackbox.engine.table.view import Fact, Track
from ui.look import theme
from ui.look.theme import Type, px
from ui.table.text import INKS, line_height
from ui.widgets.digits import paint_digits
from ui.widgets.paint import CENTRE, RIGHT, painting, text_width, write

MOST_PIPS = 12


def paint_bar(painter: QPainter, box: QRect, bar: Fact) -> None:
    """A bar that should be full turns amber, and then red, as it empties."""
    share, ink = min(max(bar.value / bar.limit, 0), 1), INKS[bar.tone]
    if bar.tone == "good" and share <= 0.5:
        ink = theme.RED if share <= 0.25 else theme.AMBER
    painter.fillRect(box, theme.LINE)
    painter.fillRect(QRect(box.left(), box.top(), round(box.width() * share), box.height()), ink)
    for notch in range(1, bar.limit if bar.limit <= MOST_PIPS else 0):
        left = box.left() + box.width() * notch // bar.limit
        painter.fillRect(left, box.top(), 1, box.height(), theme.GROUND)


def paint_gauge(painter: QPainter, box: QRect, bar: Fact, kind: Type, all: Sequence[Fact]) -> None:
    """A bar between its label and its figures, lined up with `all` of its neighbours."""
    label = max(text_width(each.label, kind) for each in all) + px(7)
    figures = max(text_width(f"{each.value}/{each.limit}", kind) for each in all) + px(7)
    write(painter, box, bar.label, kind, theme.DIM)
    write(painter, box, f"{bar.value}/{bar.limit}", kind, theme.BONE, RIGHT)
    inset = (box.height() - line_height(kind) // 2) // 2
    paint_bar(painter, box.adjusted(label, inset, -figures, -inset), bar)


def _ink_of(track: Track) -> QColor:
    return theme.RED if track.value >= 0.75 * track.limit else theme.AMBER


def _ink_of_step(track: Track, step: int) -> QColor:
    marked = step in track.marks
    ink = theme.RED if marked else theme.AMBER
    return ink if step <= track.value else theme.tint(ink, 0.3 if marked else 0.13)


class _TrackLabel(QLabel):
    """It paints itself, but is a QLabel so that a screen reader finds its text."""

    def __init__(self) -> None:
        super().__init__()
        self.track = Track("", 0, 1)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        theme.scale.changed.connect(self.updateGeometry)

    def set(self, track: Track) -> None:
        self.track = track
        self.setText(f"{track.label}: {track.value} of {track.limit}. {track.caption}")


class TrackStrip(_TrackLabel):
    grand = False

    def sizeHint(self) -> QSize:
        return QSize(0, px(64 if self.grand else 36))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        track, box, ink = self.track, self.rect(), _ink_of(self.track)
        large, small = (Type.DISPLAY, Type.LEAD) if self.grand else (Type.FIGURE, Type.SMALL)
        with painting(self) as painter:
            for words, kind in ((str(track.value), large), (f"of {track.limit}", small)):
                write(painter, box, words, kind, ink)
                box.setLeft(box.left() + text_width(words, kind) + px(9))
            write(painter, box, track.caption, small, theme.DIM, RIGHT)
            box.setRight(box.right() - text_width(track.caption, small) - px(9))
            pitch, tall = box.width() / max(track.limit, 1), box.height() * 0.62
            for step in range(track.limit):
                cell = QRectF(box.left() + step * pitch, (box.height() - tall) / 2, pitch, tall)
                painter.fillRect(cell.adjusted(0, 0, -px(3), 0), _ink_of_step(track, step + 1))


class TrackDial(_TrackLabel):
    """For a table that has nothing but its track."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        track, centre = self.track, QRectF(self.rect()).center()
        radius = min(self.width(), self.height()) / 2 - px(24)
        ink = _ink_of(track)
        with painting(self) as painter:
            for step in range(1, track.limit + 1):
                self._paint_step(painter, centre, radius, step)
            figures = QRectF(0, 0, radius * 0.86, radius * 0.7)
            figures.moveCenter(centre - QPointF(0, radius * 0.08))
            paint_digits(painter, figures, f"{track.value:0{len(str(track.limit))}}", ink, CENTRE)
            painter.translate(centre + QPointF(0, radius * 0.42))
            painter.scale(*[max(radius, 1) / px(130)] * 2)  # The caption grows with the dial.
            below = QRectF(-px(90), -px(12), px(180), px(24))
            caption = track.caption.upper()
            write(painter, below, caption, Type.CAPTION, theme.DIM, CENTRE)

    def _paint_step(self, painter: QPainter, centre: QPointF, radius: float, step: int) -> None:
        marked, span = step in self.track.marks, 360 / self.track.limit
        ink = _ink_of_step(self.track, step)
        thickness = radius * 0.18
        middle = radius - thickness / 2
        ring = QRectF(centre.x() - middle, centre.y() - middle, 2 * middle, 2 * middle)
        painter.setPen(QPen(ink, thickness, c=Qt.PenCapStyle.FlatCap))
        painter.drawArc(ring, round((90 - step * span + 1.4) * 16), round((span - 2.8) * 16))
        if marked:
            angle = math.radians((step - 0.5) * span)
            label = QRectF(0, 0, px(30), px(20))
            outwards = QPointF(math.sin(angle), -math.cos(angle))
            label.moveCenter(centre + outwards * (radius + px(14)))
            write(painter, label, str(step), Type.SMALL, theme.RED, CENTRE)


class MeterLabel(QLabel):
    def __init__(self, meter: Fact, large: bool) -> None:
        super().__init__(spoken(meter))
        self.meter, self._kind = meter, Type.LEAD if large else Type.SMALL
        self._pips = meter.limit if meter.limit <= MOST_PIPS else 0
        share = f"{meter.value} of {meter.limit} " if meter.limit > MOST_PIPS else ""
        self._words = share + meter.text
        self.setTextFormat(Qt.TextFormat.PlainText)
        theme.scale.changed.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        line = line_height(self._kind)
        words = text_width(f"{self.meter.label} {self._words}  ", self._kind)
        return QSize(words + round(self._pips * line * 0.8), line)

    def paintEvent(self, event: QPaintEvent) -> None:
        meter, box = self.meter, self.rect()
        ink = theme.BLUE if meter.tone == "plain" else INKS[meter.tone]
        with painting(self) as painter:
            write(painter, box, meter.label, self._kind, theme.DIM)
            left, pitch = text_width(f"{meter.label} ", self._kind), box.height() * 0.8
            painter.setPen(QPen(ink, 1.3))
            for pip in range(self._pips):
                painter.setBrush(ink if pip < meter.value else theme.CLEAR)
                centre = QPointF(left + (pip + 0.4) * pitch, box.height() / 2)
                painter.drawEllipse(centre, pitch * 0.36, pitch * 0.36)
            box.setLeft(left + round(self._pips * pitch))
            write(painter, box, self._words, self._kind, ink)
