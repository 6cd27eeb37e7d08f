"""The map itself, which turns a finger, a mouse or keys into presses, drags and strokes."""

from typing import cast

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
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
from ui.table.map.pointer import Pointer
from ui.widgets.paint import painting
from ui.widgets.presses import Guard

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
    """The square, and whether it was pressed with a mouse."""
    dropped = Signal()
    """A drag or a stroke has ended."""
    pointed = Signal()
    """The pointer has changed, and nothing is to be sent yet."""

    def __init__(self, pointer: Pointer) -> None:
        super().__init__()
        self.camera, self._pointer = Camera(), pointer
        self.picture: QPixmap | None = None
        self.portraits: dict[str, QPixmap | None] = {}
        self.selected = ""
        self.meaning = ""
        """What a press would do. The pane keeps it."""
        self._down: QPointF | None = None
        self._last = QPointF()
        self._untouched = True
        """Until the player pans or zooms, the camera chooses for itself."""
        Guard(self, lambda: self.meaning)
        self.setAccessibleName("Map")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.grabGesture(Qt.GestureType.PinchGesture)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), px(140))

    def follow(self) -> None:
        """Brings what matters now into view."""
        camera, ground = self.camera, self._pointer.map.ground
        if (camera.columns, camera.rows) != (len(ground[0]), len(ground)):
            camera.columns, camera.rows, self._untouched = len(ground[0]), len(ground), True
            self._pointer.let_go()
        if not self._pointer.dragging:
            self._frame()
            camera.show(self._pointer.interest(), px(LEGIBLE_CELL))

    def _frame(self) -> None:
        camera = self.camera
        camera.width = max(self.width() - px(RULER) - 1, 1)
        camera.height = max(self.height() - px(RULER) - 1, 1)
        usual = camera.whole if camera.whole >= px(LEGIBLE_CELL) else px(USUAL_CELL)
        camera.zoom(usual if self._untouched else camera.cell)
        camera.show(self._pointer.interest() if self._untouched else (), px(LEGIBLE_CELL))
        self.update()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        point = None if about is None else (about.x() - px(RULER), about.y() - px(RULER))
        self.camera.zoom(self.camera.cell * factor, point)
        self._untouched = False
        self.update()

    def _square(self, at: QPointF) -> Square | None:
        return self.camera.square_at(at.x() - px(RULER), at.y() - px(RULER))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._frame()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            drawing = Drawing(painter, self.camera, self._pointer)
            drawing.draw(self.picture, self.portraits, self.selected)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last = event.position()
        self._down = self._last if event.button() == Qt.MouseButton.LeftButton else None
        if self._down is not None and self._pointer.brush:
            self._pointer.dragging, self._pointer.stroke = True, {}
            self._pointer.paint_to(self._square(self._last))
            self.pointed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer, at = self._pointer, event.position()
        if self._down is not None and not self._pointer.dragging:
            if (at - self._down).manhattanLength() < QApplication.startDragDistance():
                return
            self._begin_drag(self._square(self._down))
        if pointer.dragging:
            (pointer.paint_to if pointer.brush else pointer.point)(self._square(at))
            self.pointed.emit()
        else:
            self.camera.pan((at - self._last).x(), (at - self._last).y())
            self._untouched = False
            self.update()
        self._last = at

    def _begin_drag(self, start: Square | None) -> None:
        """From a unit that can be lifted it carries that unit, and from anywhere else it pans."""
        pointer, self._down = self._pointer, None
        if start and (token := pointer.token_at(start)) and pointer.can_lift(token):
            pointer.dragging, pointer.held, pointer.carrying = True, token.id, True

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        down, self._down = self._down, None
        if self._pointer.dragging:
            self.dropped.emit()
        elif down is not None and (square := self._square(down)):
            finger = event.deviceType() == QInputDevice.DeviceType.TouchScreen
            self.pressed.emit(square, not finger)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 240), event.position())

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QGestureEvent):
            return super().event(event)
        pinch = cast(QPinchGesture, event.gesture(Qt.GestureType.PinchGesture))
        self._pointer.dragging, self._down = False, None
        self._pointer.let_go()
        self.zoom(pinch.scaleFactor(), self.mapFromGlobal(pinch.centerPoint()))
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pointer, key = self._pointer, event.key()
        if key in ARROWS:
            self._step(*ARROWS[key], bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif key in ZOOMS:
            self.zoom(ZOOM_STEP ** ZOOMS[key])
        elif key in keys.ENTER and pointer.cursor and not event.isAutoRepeat():
            self.pressed.emit(pointer.cursor, False)
        elif key == K.Key_Escape and not pointer.aiming and (pointer.cursor or pointer.brush):
            pointer.dragging, pointer.brush = False, ""
            pointer.let_go()
            self.pointed.emit()
        else:
            event.ignore()

    def _step(self, across: int, down: int, painting: bool) -> None:
        """The first press of an arrow finds the unit whose turn it is."""
        pointer = self._pointer
        if start := pointer.cursor:
            to = self.camera.nearest(Square(start.x + across, start.y + down))
        else:
            to = next(iter(pointer.interest()), Square(0, 0))
        if painting and pointer.brush:
            pointer.stroke = pointer.stroke if pointer.dragging else {start or to: None}
            pointer.dragging, pointer.stroke[to] = True, None
        pointer.point(to)
        self.camera.show([to], px(LEGIBLE_CELL))
        self.pointed.emit()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == K.Key_Shift and self._pointer.dragging and self._pointer.brush:
            self.dropped.emit()
        event.ignore()
