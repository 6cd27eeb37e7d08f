"""The pressure track as a dial, and meters as pips."""

import math

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QLabel, QSizePolicy

from blackbox.engine.table.view import Meter, Tone, Track
from ui.look import theme
from ui.look.theme import Type, px
from ui.widgets.digits import paint_digits
from ui.widgets.paint import CENTRE, painting, text_width, write

INKS: dict[Tone, QColor] = {
    "plain": theme.BONE,
    "good": theme.GREEN,
    "bad": theme.RED,
    "note": theme.AMBER,
}


def spoken(meter: Meter) -> str:
    pips = f"{meter.value} of {meter.limit}" if meter.limit else ""
    return " ".join(filter(None, (meter.label, pips, meter.text)))


class Dial(QLabel):
    """A label underneath, so that a screen reader finds its text."""

    def __init__(self) -> None:
        super().__init__()
        self.track = Track("", 0, 1)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def set(self, track: Track) -> None:
        self.track = track
        self.setText(f"{track.label}: {track.value} of {track.limit}. {track.caption}")

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        track, centre = self.track, QRectF(self.rect()).center()
        radius = min(self.width(), self.height()) / 2 - px(24)
        late = track.value >= 0.75 * track.limit
        ink = theme.RED if late else theme.AMBER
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
            write(painter, below, caption, Type.CAPTION, ink if late else theme.DIM, CENTRE)

    def _paint_step(self, painter: QPainter, centre: QPointF, radius: float, step: int) -> None:
        marked, span = step in self.track.marks, 360 / self.track.limit
        ink = theme.RED if marked else theme.AMBER
        if step > self.track.value:
            ink = theme.tint(ink, 0.3 if marked else 0.11)
        thickness = radius * 0.18
        middle = radius - thickness / 2
        ring = QRectF(centre.x() - middle, centre.y() - middle, 2 * middle, 2 * middle)
        painter.setPen(QPen(ink, thickness, c=Qt.PenCapStyle.FlatCap))
        painter.drawArc(ring, round((90 - step * span + 1.4) * 16), round((span - 2.8) * 16))
        if marked:
            angle = math.radians((step - 0.5) * span)
            label = QRectF(0, 0, px(30), px(20))
            label.moveCenter(
                centre + QPointF(math.sin(angle), -math.cos(angle)) * (radius + px(14))
            )
            write(painter, label, str(step), Type.SMALL, theme.RED, CENTRE)


class MeterLine(QLabel):
    MOST_PIPS = 12

    def __init__(self, meter: Meter, large: bool) -> None:
        super().__init__(spoken(meter))
        self.meter, self._large = meter, large
        self.setTextFormat(Qt.TextFormat.PlainText)
        theme.scale.changed.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(42 if self._large else 25))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        meter, box = self.meter, self.rect()
        ink = theme.AMBER if meter.tone == "plain" else INKS[meter.tone]
        words = meter.text
        with painting(self) as painter:
            write(painter, box, meter.label.upper(), Type.CAPTION, theme.DIM)
            box.setLeft(max(text_width(meter.label, Type.CAPTION) + px(12), px(105)))
            if meter.limit > self.MOST_PIPS:
                words = f"{meter.value} of {meter.limit} {words}"
            else:
                box.setLeft(self._paint_pips(painter, box, ink))
            write(painter, box, words, Type.TITLE if self._large else Type.SMALL, ink)

    def _paint_pips(self, painter: QPainter, box: QRect, ink: QColor) -> int:
        half = px(11 if self._large else 6)
        pitch = min(3 * half, box.width() // max(self.meter.limit, 1))
        diamond = QPolygonF(
            [QPointF(0, -half), QPointF(half, 0), QPointF(0, half), QPointF(-half, 0)]
        )
        painter.setPen(QPen(ink, 1.3))
        for pip in range(self.meter.limit):
            painter.setBrush(ink if pip < self.meter.value else theme.CLEAR)
            painter.drawPolygon(
                diamond.translated(box.left() + half + pip * pitch, box.height() / 2)
            )
        return box.left() + self.meter.limit * pitch
