"""A shut hatch, as the pilot sees it by the emergency light."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF, QRadialGradient

from ui.look import theme
from ui.look.theme import Type, space
from ui.widgets.label import Label, Prose
from ui.widgets.layout import Column, Grow, Pane
from ui.widgets.paint import CENTRE, chamfered, painting, plate


class Hatch(Pane):
    def __init__(self) -> None:
        self._lit = False
        self._number = Label(kind=Type.CAPTION, ink=theme.DIM, align=CENTRE)
        self.title = Prose(kind=Type.FIGURE, align=CENTRE)
        self._words = Prose(kind=Type.LEAD, ink=theme.DIM, align=CENTRE)
        body = Column(Grow(), self._number, self.title, self._words, Grow(), margin=(110, 30))
        super().__init__(body)

    def read(self, number: str, title: str, words: str, lit: bool) -> None:
        self._number.tell(number.upper())
        self.title.tell(title, theme.AMBER)
        self._words.tell(words)
        if lit != self._lit:
            self._lit = lit
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = QRectF(self.rect())
        with painting(self) as painter:
            plate(painter, whole)
            lamp = QRadialGradient(QPointF(whole.center().x(), 0), whole.height() * 1.15)
            lamp.setColorAt(0, theme.tint(theme.AMBER if self._lit else theme.RED, 0.12))
            lamp.setColorAt(1, theme.GROUND)
            painter.setBrush(lamp)
            painter.drawPolygon(chamfered(whole))
            if self._lit:
                self._paint_door(
                    painter, whole.adjusted(space(44), space(36), -space(44), -space(36))
                )

    def _paint_door(self, painter: QPainter, door: QRectF) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(theme.BLACK, space(7)))
        painter.drawPolygon(chamfered(door))
        painter.setPen(QPen(theme.METAL, 1))
        painter.drawPolygon(chamfered(door.adjusted(space(3), space(3), -space(3), -space(3))))
        painter.setBrush(theme.PLATE)
        for share in (0.25, 0.75):  # Hinges.
            y = door.top() + door.height() * share
            painter.drawRoundedRect(
                QRectF(door.left() - space(9), y - space(24), space(18), space(48)), 3, 3
            )
        latch = QRectF(
            door.right() - space(44), door.center().y() - space(46), space(20), space(92)
        )
        painter.setBrush(theme.BLACK)
        painter.drawRoundedRect(latch, space(10), space(10))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tint(theme.AMBER, 0.6))
        painter.drawRoundedRect(
            latch.adjusted(space(6), space(8), -space(6), -space(8)), space(4), space(4)
        )

        stripe, band = (
            space(14),
            door.adjusted(space(20), door.height() - space(32), -space(20), -space(18)),
        )
        painter.setClipRect(band)
        painter.setBrush(theme.tint(theme.AMBER, 0.3))
        for x in range(int(band.left()) - stripe, int(band.right()), stripe * 2):
            corners = ((0, band.bottom()), (1, band.bottom()), (2, band.top()), (1, band.top()))
            painter.drawPolygon(QPolygonF([QPointF(x + n * stripe, y) for n, y in corners]))
