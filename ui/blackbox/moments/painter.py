"""Paints shapes, and the frames of films. ui/web/blackbox/moments/painter.js is its twin."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QLinearGradient, QPainter, QPen, QRadialGradient

from ui.blackbox.moments.film import SIDE, Ink, Shape, channels, value, veil
from ui.look import theme
from ui.widgets.paint import fill_polygon, painting

_GLOW_PIXELS, _GLOW_STOPS = 256, 8


def paint_frame(image: QImage, shape: Shape, now: float) -> None:
    size = image.size()
    unit = min(size.width(), size.height()) / SIDE
    image.fill(theme.BLACK)
    with painting(image) as painter:
        painter.translate(size.width() / 2, size.height() / 2)
        painter.scale(unit, unit)
        paint_shape(painter, shape, now)


def paint_shape(painter: QPainter, shape: Shape, now: float = 0) -> None:
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    _paint(painter, shape, now, unit=painter.deviceTransform().m11())


@cache
def colour(ink: Ink) -> QColor:
    return QColor(*channels(ink))


def _paint(painter: QPainter, shape: Shape, now: float, unit: float) -> None:
    light, zoom = value(shape.light, now), value(shape.zoom, now)
    if light <= 0 or zoom <= 0:
        return
    painter.save()
    painter.setOpacity(painter.opacity() * light)
    painter.translate(value(shape.x, now), value(shape.y, now))
    painter.rotate(value(shape.turn, now))
    painter.scale(zoom, zoom * value(shape.tall, now))
    if shape.kind == "glow":
        painter.drawImage(QRectF(-1, -1, 2, 2), _glow(shape.ink))
    elif shape.kind == "fill":
        fill_polygon(painter, colour(shape.ink), shape.points)
    elif shape.kind == "block":
        (width, height), corner = shape.size, shape.corner
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_shading(shape.shades))
        painter.drawRoundedRect(QRectF(-width / 2, -height / 2, width, height), corner, corner)
    elif shape.kind == "line" and (drawn := value(shape.drawn, now)) > 0:
        pen = QPen(colour(shape.ink), shape.width * unit, c=Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        pen.setCosmetic(True)
        painter.setPen(pen)
        painter.drawPolyline(_part_of(shape, drawn))
    for part in shape.parts:
        _paint(painter, part, now, unit)
    painter.restore()


def _part_of(line: Shape, drawn: float) -> list[QPointF]:
    passed, share = divmod(drawn * (len(line.points) - 1), 1)
    points = [QPointF(*point) for point in line.points[: int(passed) + 2]]
    if drawn < 1:
        points[-1] = points[-2] + (points[-1] - points[-2]) * share
    return points


@cache
def _shading(shades: tuple[Ink, ...]) -> QBrush:
    if len(shades) == 1:
        return QBrush(colour(shades[0]))
    gradient = QLinearGradient(0, 0, 0, 1)
    gradient.setCoordinateMode(gradient.CoordinateMode.ObjectMode)
    gradient.setStops([(n / (len(shades) - 1), colour(ink)) for n, ink in enumerate(shades)])
    return QBrush(gradient)


@cache
def _glow(ink: Ink) -> QImage:
    """Stretching a picture of one is several times quicker than a gradient."""
    radius = _GLOW_PIXELS / 2
    light = QRadialGradient(radius, radius, radius)
    for n in range(_GLOW_STOPS + 1):
        light.setColorAt(n / _GLOW_STOPS, colour(veil(ink, (1 - n / _GLOW_STOPS) ** 2)))
    image = QImage(_GLOW_PIXELS, _GLOW_PIXELS, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with painting(image) as painter:
        painter.fillRect(image.rect(), light)
    return image
