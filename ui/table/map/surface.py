"""The map itself, which turns a finger, a mouse or keys into presses, drags and strokes."""

from typing import cast

from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QGestureEvent, QPinchGesture, QSizePolicy, QWidget

from blackbox.engine.table.map import Square
from ui.desktop import keys
from ui.look.theme import px
from ui.table.map.camera import Camera
from ui.table.map.drawing import RULER, Drawing
from ui.table.map.hand import Hand
from ui.widgets.paint import painting

K = Qt.Key
ARROWS: dict[int, tuple[int, int]] = {
    K.Key_Left: (-1, 0),
    K.Key_Right: (1, 0),
    K.Key_Up: (0, -1),
    K.Key_Down: (0, 1),
}
ZOOMS: dict[int, int] = {K.Key_Plus: 1, K.Key_Equal: 1, K.Key_Minus: -1}
ZOOM_STEP = 1.3
LEGIBLE_CELL, USUAL_CELL = 20, 28
"""A map that is not legible whole starts at the usual size, with only a part in view."""


class Surface(QWidget):
    pressed = Signal(Square, bool)
    """With whether it was a mouse, which seldom misses."""
    dropped = Signal()
    stroked = Signal()
    pointed = Signal()
    """The hand has changed, and nothing is to be sent yet."""

    def __init__(self, hand: Hand) -> None:
        super().__init__()
        self.camera, self._hand = Camera(), hand
        self.picture: QPixmap | None = None
        self.selected = ""
        self.busy = False
        """A drag or a stroke is under way."""
        self._down: QPointF | None = None
        self._last = QPointF()
        self._untouched = True
        """Until the player pans or zooms, the camera chooses for itself."""
        self.setAccessibleName("Map")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.grabGesture(Qt.GestureType.PinchGesture)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), px(140))

    def follow(self) -> None:
        """Brings what matters now into view."""
        camera, ground = self.camera, self._hand.map.ground
        if (camera.columns, camera.rows) != (len(ground[0]), len(ground)):
            camera.columns, camera.rows, self._untouched = len(ground[0]), len(ground), True
            self._hand.let_go()
        if not self.busy:
            self._frame()
            camera.show(self._hand.interest(), px(LEGIBLE_CELL))

    def _frame(self) -> None:
        camera = self.camera
        camera.width, camera.height = (
            max(n - px(RULER) - 1, 1) for n in (self.width(), self.height())
        )
        usual = camera.whole if camera.whole >= px(LEGIBLE_CELL) else px(USUAL_CELL)
        camera.zoom(usual if self._untouched else camera.cell)
        camera.show(self._hand.interest() if self._untouched else (), px(LEGIBLE_CELL))
        self.update()

    def zoom(self, steps: float, about: QPointF | None = None) -> None:
        self._scale(ZOOM_STEP**steps, about)

    def _scale(self, factor: float, about: QPointF | None) -> None:
        point = None if about is None else (about.x() - px(RULER), about.y() - px(RULER))
        self.camera.zoom(self.camera.cell * factor, point)
        self._untouched = False
        self.update()

    def centre_of(self, square: Square) -> QPoint:
        camera = self.camera
        corner = QPointF(camera.left + px(RULER), camera.top + px(RULER))
        return (corner + QPointF(square.x + 0.5, square.y + 0.5) * camera.cell).toPoint()

    def _square(self, at: QPointF) -> Square | None:
        x, y = at.x() - px(RULER), at.y() - px(RULER)
        within = 0 <= x < self.camera.width and 0 <= y < self.camera.height
        return self.camera.square_at(x, y) if within else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._frame()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            Drawing(painter, self.camera, self._hand).draw(self.picture, self.selected)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last = event.position()
        self._down = self._last if event.button() == Qt.MouseButton.LeftButton else None
        if self._down is not None and self._hand.brush:
            self.busy, self._hand.stroke = True, {}
            self._extend(self._square(self._last))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        hand, at = self._hand, event.position()
        if self._down is not None and not self.busy:
            if (at - self._down).manhattanLength() < QApplication.startDragDistance():
                return
            self._begin_drag(self._square(self._down))
        if self.busy and hand.brush:
            self._extend(self._square(at))
        elif self.busy:
            hand.point(self._square(at))
            self.pointed.emit()
        else:
            self.camera.pan((at - self._last).x(), (at - self._last).y())
            self._untouched = False
            self.update()
        self._last = at

    def _begin_drag(self, start: Square | None) -> None:
        """From a unit that can be lifted it carries that unit, and from anywhere else it pans."""
        hand, self._down = self._hand, None
        if start and (token := hand.token_at(start)) and hand.can_lift(token):
            self.busy, hand.held, hand.carrying = True, token.id, True

    def _extend(self, to: Square | None) -> None:
        hand = self._hand
        if to:
            joined = hand.cursor.stroke(to) if hand.cursor and hand.stroke else ()
            hand.stroke |= dict.fromkeys((*joined, to))
        hand.point(to)
        self.pointed.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        down, self._down = self._down, None
        if self.busy:
            self.busy = False
            (self.stroked if self._hand.brush else self.dropped).emit()
        elif down is not None and (square := self._square(down)):
            finger = event.deviceType() == QInputDevice.DeviceType.TouchScreen
            self.pressed.emit(square, not finger)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(event.angleDelta().y() / 240, event.position())

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QGestureEvent):
            return super().event(event)
        pinch = cast(QPinchGesture, event.gesture(Qt.GestureType.PinchGesture))
        self.busy, self._down = False, None
        self._hand.let_go()
        self._scale(pinch.scaleFactor(), self.mapFromGlobal(pinch.centerPoint()))
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        hand, key = self._hand, event.key()
        if key in ARROWS:
            self._step(*ARROWS[key], bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif key in ZOOMS:
            self.zoom(ZOOMS[key])
        elif key in keys.ENTER and hand.cursor and not event.isAutoRepeat():
            self.pressed.emit(hand.cursor, False)
        elif key == K.Key_Escape and not hand.aiming and (hand.cursor or hand.brush):
            self.busy, hand.brush = False, ""
            hand.let_go()
            self.pointed.emit()
        else:
            event.ignore()

    def _step(self, across: int, down: int, painting: bool) -> None:
        """The first press of an arrow finds the unit whose turn it is."""
        hand = self._hand
        if start := hand.cursor:
            to = self.camera.nearest(Square(start.x + across, start.y + down))
        else:
            to = next(iter(hand.interest()), Square(0, 0))
        if painting and hand.brush:
            hand.stroke = hand.stroke if self.busy else {start or to: None}
            self.busy, hand.stroke[to] = True, None
        hand.point(to)
        self.camera.show([to], px(LEGIBLE_CELL))
        self.pointed.emit()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == K.Key_Shift and self.busy and self._hand.brush:
            self.busy = False
            self.stroked.emit()
        event.ignore()
