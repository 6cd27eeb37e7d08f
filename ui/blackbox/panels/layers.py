"""Repaints only what has changed.

A panel describes each frame as parts: frozen values that say what to paint. Comparing them
with the last frame's gives the patch to repaint. Two things keep that patch cheap. Resting parts
are kept ready painted on the backdrop, so a part that moves across them costs no more than itself.
And a sprite's figure is painted once, and from then on only copied.

Boxes are plain tuples here, since a call into Qt costs more than the sum that it would do.
"""

from collections.abc import Callable, Sequence
from math import ceil, floor, hypot
from typing import Protocol, cast

from msgspec import Struct
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from ui.blackbox.moments.film import Shape, value
from ui.blackbox.moments.painter import paint_shape
from ui.widgets.paint import painting

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in a panel's units."""
_Pixels = tuple[int, int, int, int]


def stepped(share: float, steps: int) -> float:
    """To the nearest of that many steps in 1, to limit a sprite's forms."""
    return round(share * steps) / steps


class Painted(Protocol):
    """What has a new form in each frame, and so paints itself."""

    @property
    def box(self) -> Box:
        """It paints nothing outside this."""

    def paint(self, painter: QPainter) -> None: ...


class Sprite(Struct, frozen=True):
    """A figure of moments/hardware.py, with few enough forms to keep a picture of each."""

    centre: complex
    figure: Callable[..., Shape]
    measures: tuple[float, ...] = ()


Part = Painted | Sprite


class _Layer:
    """Parts, from the back to the front."""

    def __init__(self, unit: float, density: float) -> None:
        self._unit, self._density = unit, density
        self._to_pixels = QTransform.fromScale(unit, unit)
        self._parts: Sequence[Part] = []
        self._placed: dict[Part, tuple[_Pixels, QPixmap | Painted]] = {}
        self._pictures: dict[object, tuple[_Pixels, QPixmap]] = {}

    def change_to(self, parts: Sequence[Part]) -> list[_Pixels]:
        """Returns the patches that are now stale."""
        if parts == self._parts:
            return []
        gone, self._placed, self._parts, stale = self._placed, {}, parts, []
        for part in parts:
            if (placed := gone.pop(part, None)) is None:
                placed = self._place(part)
                stale.append(placed[0])
            self._placed[part] = placed
        return stale + [pixels for pixels, _ in gone.values()]

    def paint(self, painter: QPainter, patch: QRect, ground: QPixmap) -> None:
        painter.drawPixmap(0, 0, ground)
        x1, y1, x2, y2 = cast(_Pixels, patch.getCoords())
        for (left, top, right, bottom), look in self._placed.values():
            if left > x2 or top > y2 or right <= x1 or bottom <= y1:
                continue
            if isinstance(look, QPixmap):
                painter.drawPixmap(left, top, look)
            else:
                painter.setTransform(self._to_pixels)
                look.paint(painter)
                painter.resetTransform()

    def _place(self, part: Part) -> tuple[_Pixels, QPixmap | Painted]:
        if not isinstance(part, Sprite):
            return self._pixels(part.box), part
        if (drawn := self._pictures.get(form := (part.figure, part.measures))) is None:
            drawn = self._pictures[form] = self._picture(part.figure(*part.measures))
        (left, top, right, bottom), picture = drawn
        x, y = round(part.centre.real * self._unit), round(part.centre.imag * self._unit)
        return (left + x, top + y, right + x, bottom + y), picture

    def _picture(self, shape: Shape) -> tuple[_Pixels, QPixmap]:
        across, down = _reach(shape)
        left, top, right, bottom = pixels = self._pixels((-across, -down, across, down))
        picture = QPixmap(QSize(right - left, bottom - top) * self._density)
        picture.setDevicePixelRatio(self._density)
        picture.fill(Qt.GlobalColor.transparent)
        with painting(picture) as painter:
            painter.translate(-left, -top)
            painter.scale(self._unit, self._unit)
            paint_shape(painter, shape)
        return pixels, picture

    def _pixels(self, box: Box) -> _Pixels:
        (left, top, right, bottom), unit = box, self._unit
        return (
            floor(left * unit) - 1,
            floor(top * unit) - 1,
            ceil(right * unit) + 1,
            ceil(bottom * unit) + 1,
        )


class Layers:
    """The picture of a widget at one size, with `unit` pixels to a unit."""

    def __init__(self, widget: QWidget, unit: float, backdrop: Callable[[QPainter], None]) -> None:
        self.density = widget.devicePixelRatioF()
        self._backdrop = QPixmap(widget.size() * self.density)
        self._backdrop.setDevicePixelRatio(self.density)
        with painting(self._backdrop) as painter:
            backdrop(painter)
        self._still = QPixmap(self._backdrop)  # They share memory until a part rests on it.
        self._resting, self._moving = _Layer(unit, self.density), _Layer(unit, self.density)

    def show(self, resting: Sequence[Part], moving: Sequence[Part]) -> QRect | None:
        """Takes the next frame, and returns a box round where it differs from the last."""
        if stale := self._resting.change_to(resting):
            with painting(self._still) as painter:
                # Within one rectangle Qt copies memory. Within a region it blends, far slower.
                painter.setClipRect(patch := _round_all(stale))
                self._resting.paint(painter, patch, self._backdrop)
        stale += self._moving.change_to(moving)
        return _round_all(stale) if stale else None

    def paint(self, painter: QPainter, patch: QRect) -> None:
        self._moving.paint(painter, patch, self._still)


def _reach(shape: Shape) -> tuple[float, float]:
    """How far from the origin a still shape can paint, across and down."""
    if not shape.light:
        return 0, 0
    own = (1, 1) if shape.kind == "glow" else (shape.size[0] / 2, shape.size[1] / 2)
    points = [own, *shape.points, *map(_reach, shape.parts)]
    if shape.turn:
        points = [(hypot(*point),) * 2 for point in points]
    across, down = (
        max(map(abs, axis)) * value(shape.zoom, 0) for axis in zip(*points, strict=True)
    )
    return across + shape.width + abs(value(shape.x, 0)), down + shape.width + abs(
        value(shape.y, 0)
    )


def _round_all(patches: list[_Pixels]) -> QRect:
    lefts, tops, rights, bottoms = zip(*patches, strict=True)
    left, top = min(lefts), min(tops)
    return QRect(left, top, max(rights) - left, max(bottoms) - top)
