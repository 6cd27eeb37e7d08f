"""The steel, glass and screws that every panel is built from, lit from above.

A point is a complex number, which is hashable and adds up as a vector should.
"""

import cmath
import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from random import Random

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QLinearGradient, QPainter, QPen, QRadialGradient

from ui.blackbox.panels.layers import Box, box_about, stepped
from ui.look import theme
from ui.look.theme import AMBER, BLACK, BONE, DIM, METAL, PLATE, Type, tint
from ui.widgets.paint import CENTRE

_LARGEST_TEXT = 24
"""In a panel's units. Any larger would not fit on a breaker."""
SMALLEST_TEXT = 9
"""In pixels, however small the panel."""
LAMP_STEPS = 5
SPARK_STEPS, SPARK_PATTERNS = 24, 5


def at(point: complex) -> QPointF:
    return QPointF(point.real, point.imag)


def around(centre: complex, width: float, height: float | None = None) -> QRectF:
    height = height or width
    return QRectF(centre.real - width / 2, centre.imag - height / 2, width, height)


@lru_cache(maxsize=256)
def steel(light: float) -> QColor:
    """The plate's metal, with that much light on it."""
    return tint(DIM, light, PLATE)


def veil(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def downwards(box: QRectF, *colours: QColor) -> QLinearGradient:
    gradient = QLinearGradient(box.topLeft(), box.bottomLeft())
    gradient.setStops([(n / (len(colours) - 1), colour) for n, colour in enumerate(colours)])
    return gradient


def disc(painter: QPainter, centre: complex, radius: float, *colours: QColor) -> None:
    """Flat in one colour, or shaded from top to bottom in several."""
    box = around(centre, 2 * radius)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(downwards(box, *colours) if colours[1:] else colours[0])
    painter.drawEllipse(box)


def block(painter: QPainter, box: QRectF, corner: float, *colours: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(downwards(box, *colours) if colours[1:] else colours[0])
    painter.drawRoundedRect(box, corner, corner)


def raised(painter: QPainter, box: QRectF, corner: float, light: float = 0.12) -> None:
    block(painter, box.adjusted(-2, 1, 2, 5), corner + 2, veil(BLACK, 0.5))
    block(painter, box, corner, steel(light + 0.2), steel(light), steel(light / 2))
    block(painter, box.adjusted(1, 1.5, -1, -1), corner, steel(light), steel(light / 4))


def sunken(painter: QPainter, box: QRectF, corner: float, floor: QColor = theme.GROUND) -> None:
    block(painter, box.adjusted(-1.5, -1.5, 1.5, 1.5), corner + 1, BLACK, steel(0.24))
    block(painter, box, corner, tint(floor, 0.5, BLACK), floor)


def glow(painter: QPainter, centre: complex, radius: float, colour: QColor, power: float) -> None:
    light = QRadialGradient(at(centre), radius)
    light.setStops([(0, veil(colour, power)), (0.5, veil(colour, power / 3)), (1, veil(colour, 0))])
    painter.fillRect(around(centre, 2 * radius), QBrush(light))


def line(painter: QPainter, start: complex, end: complex, colour: QColor, width: float) -> None:
    painter.setPen(QPen(colour, width, c=Qt.PenCapStyle.FlatCap))
    painter.drawLine(at(start), at(end))


def segments(points: Sequence[complex]) -> list[QLineF]:
    """A curve as separate lines, which Qt strokes many times faster than a joined path."""
    return [QLineF(a.real, a.imag, b.real, b.imag) for a, b in pairwise(points)]


def screw(painter: QPainter, centre: complex, radius: float = 7) -> None:
    disc(painter, centre, radius * 1.25, BLACK, steel(0.16))
    disc(painter, centre, radius, steel(0.45), steel(0.1))
    slot = cmath.rect(radius * 0.85, centre.real * 7 + centre.imag * 3)  # Each at its own angle.
    line(painter, centre - slot, centre + slot, BLACK, radius * 0.28)


def engrave(
    painter: QPainter,
    box: QRectF,
    text: str,
    align: Qt.AlignmentFlag = CENTRE,
    spacing: float = 2,
) -> None:
    face = QFont(theme.font(Type.SMALL))
    plain = max(12, SMALLEST_TEXT / painter.transform().m11())
    enlarged = min(plain * theme.scale.factor / theme.scale.plain, _LARGEST_TEXT)
    face.setPixelSize(round(max(plain, enlarged)))
    face.setLetterSpacing(face.SpacingType.AbsoluteSpacing, spacing)
    painter.setFont(face)
    flags = align | Qt.AlignmentFlag.AlignVCenter
    if box.height() >= 2 * painter.fontMetrics().height():
        flags |= Qt.TextFlag.TextWordWrap
    else:
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    for drop, ink in ((1.2, BLACK), (0, DIM)):
        painter.setPen(ink)
        painter.drawText(box.translated(0, drop), flags, text)


def weather(painter: QPainter, face: QRectF, wear: Random) -> None:
    """Emergency light on brushed steel that has seen some years."""
    width, height = face.width(), face.height()
    painter.fillRect(face, QBrush(downwards(face, steel(0.06), PLATE, theme.GROUND)))
    glow(painter, complex(width * 0.4, 0), width * 0.7, AMBER, 0.05)
    for _ in range(round(height)):
        start = complex(wear.uniform(-0.3, 1) * width, wear.random() * height)
        grain = veil(wear.choice((BONE, BLACK, BLACK)), wear.uniform(0.008, 0.025))
        line(painter, start, start + wear.uniform(0.1, 0.6) * width, grain, 0.8)
    for _ in range(14):
        start = complex(wear.random() * width, wear.random() * height)
        scratch = cmath.rect(wear.uniform(8, 50), wear.gauss(-0.5, 0.4))
        line(painter, start, start + scratch, veil(BONE, 0.06), 0.7)


def hazard(painter: QPainter, box: QRectF) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(veil(AMBER, 0.24))
    lean = box.height()
    for left in range(round(box.left()), round(box.right() - lean), 16):
        foot = complex(left, box.bottom())
        corners = (0, 8, complex(8 + lean, -lean), complex(lean, -lean))
        painter.drawPolygon([at(foot + corner) for corner in corners])


def lamp(painter: QPainter, centre: complex, colour: QColor, power: float) -> None:
    disc(painter, centre, 8, BLACK, steel(0.3))
    disc(painter, centre, 5.8, tint(colour, 0.14 + 0.86 * power))
    glow(painter, centre, 22, colour, 0.4 * power)
    disc(painter, centre - 1.5 - 2j, 1.7, veil(BONE, 0.3 + 0.6 * power))


class Lamp(Struct, frozen=True):
    power: float

    @property
    def box(self) -> Box:
        return box_about(0, 44, 44)

    def paint(self, painter: QPainter) -> None:
        lamp(painter, 0, theme.GREEN, self.power)


class Cursor(Struct, frozen=True):
    """Four corners around what the next key or click will work."""

    width: float
    height: float
    focused: bool

    @property
    def box(self) -> Box:
        return box_about(0, self.width + 4, self.height + 4)

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(AMBER if self.focused else METAL, 2))
        for x, y in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            corner = complex(x * self.width, y * self.height) / 2
            painter.drawLines(segments([corner - 10 * x, corner, corner - 10j * y]))


class Heat(Struct, frozen=True):
    """Where the camera sees the pilot's hand: a patch of warmth."""

    @property
    def box(self) -> Box:
        return box_about(0, 130, 130)

    def paint(self, painter: QPainter) -> None:
        glow(painter, 0, 65, AMBER, 0.45)
        painter.setPen(QPen(BONE, 3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(around(0, 44))


class Sparks(Struct, frozen=True):
    """One burst, which flies and falls as its age goes from 0 to 1."""

    centre: complex
    age: float = 0

    @property
    def box(self) -> Box:
        return box_about(self.centre + 20j, 160, 200)

    def paint(self, painter: QPainter) -> None:
        pen, streaks = _burst(hash(self.centre) % SPARK_PATTERNS, stepped(self.age, SPARK_STEPS))
        painter.translate(at(self.centre))
        painter.setPen(pen)
        painter.drawLines(streaks)


@cache
def _burst(pattern: int, age: float) -> tuple[QPen, list[QLineF]]:
    scatter, life, streaks = Random(pattern), 1 - age, []
    for _ in range(12):
        flight = cmath.rect(scatter.uniform(25, 75), scatter.uniform(0, math.tau))
        streaks += segments([flight * math.sqrt(t) + 40j * t**2 for t in (max(age - 0.14, 0), age)])
    return QPen(veil(tint(BONE, life**2, AMBER), math.sqrt(life)), 1.8), streaks
