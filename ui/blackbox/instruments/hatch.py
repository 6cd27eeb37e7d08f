"""The cockpit's walls, and the hatches in them. ../moments/cabin.py has the pictures."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from blackbox.games.blackbox.script.parts import Hatch
from ui.blackbox.moments.cabin import cabin
from ui.blackbox.moments.film import SIDE, Shape, group, veil
from ui.blackbox.moments.hardware import at, screw
from ui.blackbox.moments.painter import colour, paint_frame, paint_shape
from ui.blackbox.words import CABIN
from ui.desktop.keys import KeyAction
from ui.look import theme
from ui.look.theme import Type, around_text, space
from ui.widgets.button import Button, Look
from ui.widgets.layout import Pane
from ui.widgets.paint import chamfered, overflow, painting, write

_EMBLEM, _MARGIN = 46, 14


def _painted(shape: Shape, size: QSize, density: float) -> QImage:
    image = QImage(size * density, QImage.Format.Format_RGB32)
    paint_frame(image, shape, 0)
    image.setDevicePixelRatio(density)
    return image


class Walls(Pane):
    """The picture lies behind all that this holds, and is centred on `bay`."""

    def __init__(self, layout: QLayout, bay: QWidget) -> None:
        super().__init__(layout)
        self.setAccessibleName(CABIN)
        self._bay = bay
        self._shapes: tuple[Shape, ...] = ()
        self._image = QImage()
        self._painted_for: object = None

    def light(self, lights: tuple[str, ...], at_a_hatch: bool) -> None:
        pictures = cabin()
        lit = (pictures.lights[id] for id in lights if id in pictures.lights)
        shapes = (pictures.room, *lit, *([pictures.hatch] if at_a_hatch else []))
        if shapes != self._shapes:
            self._shapes = shapes
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        bay = QRect(self._bay.mapTo(self, QPoint()), self._bay.size())
        wanted = (self._shapes, bay, self.size(), self.devicePixelRatioF())
        if wanted != self._painted_for:
            self._painted_for = wanted
            self._image = _painted(self._around(bay), self.size(), self.devicePixelRatioF())
            self.update()  # The bay may have moved, and only its part been asked for.
        outline = QPainterPath()
        outline.addPolygon(chamfered(self.rect()))
        with painting(self) as painter:
            painter.setClipPath(outline)
            painter.drawImage(0, 0, self._image)

    def _around(self, bay: QRect) -> Shape:
        unit = min(self.width(), self.height()) / SIDE
        offset = (bay.center() - self.rect().center()).toPointF() / unit
        zoom = min(bay.width() / cabin().across, bay.height() / cabin().down) / unit
        return group(*self._shapes, x=offset.x(), y=offset.y(), zoom=zoom)


class HatchDoor(Button):
    """A steel door in the wall, with a lamp that shows what is behind it."""

    def __init__(self, name: str, do: Callable[[], object], action: KeyAction) -> None:
        super().__init__(name, do, action, look=Look.TILE)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._emblem: Shape | None = None

    def draw(self, hatch: Hatch, lit: bool) -> None:
        self._emblem = cabin().emblems.get(hatch.id, cabin().emblems[""])[hatch.lamp]
        self.set(detail=hatch.detail, lit=lit)
        self.setEnabled(hatch.look is not None)
        self.update()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, max(sum(self._heights()), space(_EMBLEM)) + space(_MARGIN))

    def _heights(self) -> tuple[int, int]:
        """Of the name, and of the detail."""
        room = max(self.width(), space(200)) - space(_EMBLEM + 3 * _MARGIN)
        name = around_text(22) + overflow(self.label, Type.BODY, room)
        return name, around_text(18) + overflow(self.detail, Type.TAG, room)

    def paint_tile(self, painter: QPainter, box: QRect, ink: QColor) -> None:
        side, margin, middle = space(_EMBLEM), space(_MARGIN), self.height() // 2
        lamplight = QLinearGradient(0, 0, 0, self.height())
        lamplight.setColorAt(0, colour(veil("red", 0.16)))
        lamplight.setColorAt(1, colour(veil("black", 0.5)))
        painter.setPen(QPen(colour(veil("red", 0.22)), 1))
        painter.setBrush(lamplight)
        painter.drawPolygon(chamfered(self.rect().adjusted(2, 2, -2, -2)))
        latch = QRect(0, 0, space(44), space(4))
        latch.moveCenter(QPoint(self.width() // 2, self.height() - space(7)))
        painter.fillRect(latch, theme.METAL)
        for x in (space(9), self.width() - space(9)):
            for y in (space(12), self.height() - space(12)):
                paint_shape(painter, at(complex(x, y), screw(space(3), turn=x + y)))
        window = QRect(margin, middle - side // 2, side, side)
        if self._emblem:
            painter.drawImage(
                window, _painted(self._emblem, window.size(), self.devicePixelRatioF())
            )
        name, detail = self._heights()
        left, top = side + 2 * margin, middle - (name + detail) // 2
        words = QRect(left, top, self.width() - left - margin, name)
        write(painter, words, self.label, Type.BODY, ink)
        words = QRect(left, top + name, words.width(), detail)
        write(painter, words, self.detail, Type.TAG, theme.DIM)
        key = QRect(
            self.width() - margin - around_text(14), space(4), around_text(14), around_text(18)
        )
        write(painter, key, self.hint, Type.TAG, theme.DIM)
