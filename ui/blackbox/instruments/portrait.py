"""What the camera shows while no panel is being worked: a helmet, by the light of one red lamp."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEvent, QPen, QRadialGradient
from PySide6.QtWidgets import QWidget

from ui.blackbox import words
from ui.look import theme
from ui.widgets.paint import painting


class Portrait(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(words.ON_CAMERA)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            lamp = QRadialGradient(QPointF(self.width() * 0.62, 0), self.height() * 1.4)
            lamp.setColorAt(0, theme.tint(theme.RED, 0.34))
            lamp.setColorAt(1, theme.BLACK)
            painter.fillRect(self.rect(), lamp)
            painter.save()
            painter.translate(self.width() / 2, 0)  # From here, the picture is 100 high.
            painter.scale(self.height() / 100, self.height() / 100)
            painter.setPen(QPen(theme.tint(theme.RED, 0.5), 1))
            painter.setBrush(theme.BLACK)
            painter.drawRoundedRect(QRectF(-46, 72, 92, 60), 26, 22)
            painter.rotate(7)
            painter.drawRoundedRect(QRectF(-18, 16, 48, 56), 23, 25)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.tint(theme.AMBER, 0.4))
            painter.drawRoundedRect(QRectF(-11, 35, 34, 15), 7, 7)
            painter.restore()
            for y in range(0, self.height(), 3):
                painter.fillRect(0, y, self.width(), 1, theme.GROUND)
