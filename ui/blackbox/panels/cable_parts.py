"""How the patch bay's parts look: marks, jacks, plugs and cables."""

import cmath
import math
from functools import cache

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ui.blackbox.panels.hardware import around, at, disc, glow, line, segments, steel, sunken
from ui.blackbox.panels.layers import Box, box_about
from ui.look.theme import AMBER, BLACK, BLUE, BONE, GREEN, RED, tint
from ui.widgets.paint import SMOOTH

COLOURS = (AMBER, RED, GREEN, BLUE, BONE)
NAMES = ("triangle", "square", "circle", "diamond", "cross")


def shade(cable: int, light: float) -> QColor:
    return tint(COLOURS[cable], light, BLACK)


def paint_mark(painter: QPainter, cable: int, centre: complex, size: float, ink: QColor) -> None:
    name = NAMES[cable]
    if name == "circle":
        disc(painter, centre, size * 0.85, ink)
    elif name == "cross":
        for arm in (size * 0.95, size * 0.95j):
            line(painter, centre - arm, centre + arm, ink, size * 0.6)
    else:
        corners = {
            "triangle": (-0.95j, 1 + 0.75j, -1 + 0.75j),
            "square": (0.75 + 0.75j, 0.75 - 0.75j, -0.75 - 0.75j, -0.75 + 0.75j),
            "diamond": (1.1j, 0.9, -1.1j, -0.9),
        }[name]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        painter.drawPolygon([at(centre + corner * size) for corner in corners])


def paint_jack(painter: QPainter, centre: complex) -> None:
    painter.setPen(QPen(BLACK, 1))
    painter.setBrush(steel(0.2))
    painter.drawPolygon([at(centre + cmath.rect(24, math.tau * n / 6)) for n in range(6)])
    disc(painter, centre, 19, steel(0.62), steel(0.2), steel(0.1))
    disc(painter, centre, 15, BLACK, steel(0.3))
    disc(painter, centre, 12, BLACK)
    disc(painter, centre, 3.5, tint(AMBER, 0.3))


class Mark(Struct, frozen=True):
    """The window beside a socket, which lights when it has the right cable."""

    cable: int
    power: float

    @property
    def box(self) -> Box:
        return box_about(0, 56, 56)

    def paint(self, painter: QPainter) -> None:
        colour = COLOURS[self.cable]
        sunken(painter, around(0, 30), 4, tint(colour, 0.25 * self.power))
        glow(painter, 0, 28, colour, 0.45 * self.power)
        paint_mark(painter, self.cable, 0, 9, tint(colour, 0.7 + 0.3 * self.power))


class Plug(Struct, frozen=True):
    cable: int
    marked: bool

    @property
    def box(self) -> Box:
        return box_about(1j, 32, 32)

    def paint(self, painter: QPainter) -> None:
        disc(painter, 1j, 15.5, shade(self.cable, 0.4))
        disc(painter, 0, 12.5, shade(self.cable, 0.92))
        if self.marked:
            paint_mark(painter, self.cable, 0, 7, shade(self.cable, 0.12))


class Cable(Struct, frozen=True):
    """A parabola, as a slack cable very nearly is. It leans towards its belly."""

    cable: int
    start: complex
    belly: complex
    end: complex
    swinging: bool

    @property
    def box(self) -> Box:
        """The curve stays within its ends, and the points half way from them to its belly."""
        start, belly, end = self.start, self.belly, self.end
        hull = (start, (start + belly) / 2, (end + belly) / 2, end)
        xs, ys = [point.real for point in hull], [point.imag for point in hull]
        return min(xs) - 8, min(ys) - 8, max(xs) + 8, max(ys) + 10

    def paint(self, painter: QPainter) -> None:
        start, belly, end = self.start, self.belly, self.end
        weights = _parabola(24 if self.swinging else 60)
        run = segments([a * start + b * belly + c * end for a, b, c in weights])
        sheath, shine = _pens(self.cable)
        painter.translate(0, 1.5)
        painter.setRenderHint(SMOOTH, not self.swinging)  # A dark edge in motion needs none.
        painter.setPen(sheath)
        painter.drawLines(run)
        painter.translate(0, -1.5)
        painter.setRenderHint(SMOOTH)
        painter.setPen(shine)
        painter.drawLines(run)


@cache
def _parabola(steps: int) -> list[tuple[float, float, float]]:
    return [((1 - t) ** 2, 2 * t * (1 - t), t * t) for t in (n / steps for n in range(steps + 1))]


@cache
def _pens(cable: int) -> tuple[QPen, QPen]:
    return QPen(shade(cable, 0.36), 11), QPen(shade(cable, 0.82), 5.5)
