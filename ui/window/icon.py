"""The icon: ten minutes and a pulse, on a plate of the console. The build draws it here too."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPen, QPolygonF

from ui.look import theme
from ui.widgets.digits import paint_digits
from ui.widgets.paint import CENTRE, painting

# The icon is drawn on a square 100 units wide.
_PLATE = ((22, 7), (93, 7), (93, 78), (78, 93), (7, 93), (7, 22))
_PULSE = ((19, 78), (38, 78), (43, 70), (50, 85), (55, 78), (76, 78))


def draw(size: int) -> QImage:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(theme.CLEAR)
    with painting(image) as painter:
        painter.scale(size / 100, size / 100)
        painter.setPen(QPen(theme.AMBER, 4))
        painter.setBrush(theme.GROUND)
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in _PLATE]))
        painter.setPen(QPen(theme.RED, 3.5))
        painter.drawPolyline([QPointF(*point) for point in _PULSE])
        figures = painter.transform().mapRect(QRectF(10, 18, 76, 46))
        painter.resetTransform()
        paint_digits(painter, figures, "10", theme.AMBER, CENTRE)
    return image
