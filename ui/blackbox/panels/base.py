"""What the panels share: the plate, the hand, the frame clock, and new work without end.

A point is a complex number, which is hashable and adds up as a vector should.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import ClassVar, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from blackbox.engine.clock import Millis
from sounds.cues import Cue
from ui.blackbox import words
from ui.blackbox.moments import hardware
from ui.blackbox.moments.film import Shape, group
from ui.blackbox.moments.painter import colour, paint_shape
from ui.blackbox.panels.layers import Layers, Part, Sprite, stepped
from ui.blackbox.panels.lettering import engrave
from ui.blackbox.panels.puzzles import Puzzle
from ui.desktop.keys import ENTER
from ui.look import theme
from ui.look.frames import Motion
from ui.widgets.paint import LEFT, chamfered, painting, plate

EASE_MS = 50
"""Easing and a cable's swing are given per this long, and scaled to each frame's length."""
SPARK_MS, SPARK_STEPS = 380, 24
SETTLE_MS = 700
"""How long finished work stands: as long as the settling sound takes to reach its clunk."""

LAMP_STEPS = 5

PIXEL = 0.001
"""About one, as a share of the working area."""

FULL = 1000
"""The largest number in a snapshot."""

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}

Value = TypeVar("Value", float, complex)


def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


class SpokenControl(NamedTuple):
    """One thing that can be done to a panel, for a screen reader to list and press."""

    name: str
    choice: int
    work: Callable[[], None]


class _UnseenButton(QPushButton):
    def __init__(self, panel: QWidget) -> None:
        super().__init__(panel)
        self.setFixedSize(1, 1)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # A keyboard has the arrows.
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        pass


class RepairPanel(QWidget):
    """A `mirror` is the camera's picture of one: it takes snapshots in place of input.

    A place is a point given as shares of the working area, so it suits a panel of any shape.
    """

    sounded = Signal(object)
    stirred = Signal()
    """It has begun to move."""
    told = Signal(str)

    hint: ClassVar[str]
    manual: ClassVar[str]
    """The whole instructions, for a screen reader."""
    choices: ClassVar[range]
    """What the cursor can be on: the cables, dials or breakers."""

    puzzle: Puzzle

    def __init__(self, title: str, mirror: bool, rng: Random) -> None:
        super().__init__()
        self.title = title
        self.mirror = mirror
        self.calm = False
        self.chosen = 0
        self.hand = 0.5 + 0.5j
        self._seen_hand = self.hand
        self._pointer: QPointF | None = None
        self.pace = 1.0
        """The length of this frame, in `EASE_MS`."""
        self._easing = False
        self._sparks: dict[complex, float] = {}
        """Where each burst is, and its age from 0 to 1."""
        self._layers: Layers | None = None
        self.motion = Motion(self, self._next_frame)
        self._settling = QTimer(self, interval=SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self._renew)
        self.build(rng)
        self._measure()

        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName(f"Repair panel: {title.replace(' //', ',').lower()}")
        self.setAccessibleDescription(words.ON_CAMERA if mirror else self.manual)
        self._buttons = [] if mirror else [_UnseenButton(self) for _ in self.controls()]
        for index, button in enumerate(self._buttons):
            button.clicked.connect(partial(self._work, index))
        self._name_the_buttons()
        theme.scale.changed.connect(self._measure)
        if not mirror:
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            self.setMouseTracking(True)
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def snapshot(self) -> tuple[int, ...]:
        return round(self.hand.real * FULL), round(self.hand.imag * FULL), *self.puzzle.numbers()

    def show_snapshot(self, values: Sequence[int]) -> None:
        match values:
            case [x, y, *numbers] if all(type(n) is int and 0 <= n <= FULL for n in values):
                if self.puzzle.restore(numbers):
                    self.hand = complex(x, y) / FULL
                    self.wake()

    # What each kind supplies.

    def build(self, rng: Random) -> None:
        raise NotImplementedError

    def lay_out(self) -> None:
        """Works out whatever depends on the panel's size, so that no frame has to."""
        raise NotImplementedError

    def fittings(self) -> Iterator[Shape]:
        """Whatever never changes."""
        raise NotImplementedError

    def paint_labels(self, painter: QPainter) -> None:
        pass

    def resting(self) -> list[Part]:
        """Parts that are dear to paint and seldom change. They lie under the moving ones."""
        return []

    def moving(self) -> list[Part]:
        raise NotImplementedError

    def advance(self) -> None:
        """Brings the picture one frame closer to the puzzle."""
        raise NotImplementedError

    def step(self, across: int, down: int) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        raise NotImplementedError

    def describe(self, choice: int) -> str:
        """For a player who can't see it."""
        raise NotImplementedError

    def controls(self) -> list[SpokenControl]:
        """Their number never changes, because each has a button that is made once."""
        return [SpokenControl(self.describe(each), each, self.enter) for each in self.choices]

    def hover(self, point: complex) -> None:
        raise NotImplementedError

    def press(self, point: complex) -> None:
        raise NotImplementedError

    def release(self, point: complex) -> None:
        pass

    # What each kind may use.

    @property
    def settling(self) -> bool:
        """Finished work can't be touched until the next appears."""
        return self._settling.isActive()

    def locate(self, place: complex) -> complex:
        return self._origin + complex(place.real * self._span.real, place.imag * self._span.imag)

    def ease(self, shown: Value, wanted: Value, share: float = 0.65, near: float = 0.015) -> Value:
        """One frame's step towards what is wanted, which is taken once it is `near`."""
        gap = (wanted - shown) * math.pow(1 - share, self.pace)
        if abs(gap) < near or self.calm:
            return wanted
        self._easing = True  # Frames go on even if this step is too small to show.
        return wanted - gap

    def cursor_at(self, centre: complex, width: float, height: float) -> list[Part]:
        """The cursor's sprite. A mirror has none."""
        measures = width, height, self.hasFocus()
        return [] if self.mirror else [Sprite(centre, hardware.cursor, measures)]

    def spark(self, point: complex) -> None:
        if not self.calm:
            self._sparks[point] = 0

    def check_work(self) -> None:
        if self.puzzle.solved and not self.settling:
            self._settling.start()
            self.sounded.emit(Cue.SETTLE)

    def wake(self) -> None:
        """Something has changed: draws frames until the picture is still again."""
        if not self.motion.running and self.isVisible():
            self.motion.start()
            self.stirred.emit()

    def renew(self) -> None:
        self.puzzle.renew()

    # Input.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        chord = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if self.mirror or chord or event.key() not in (*ARROWS, *ENTER):
            event.ignore()
            return
        if event.key() in ARROWS:
            self.step(*ARROWS[event.key()])
        elif event.isAutoRepeat():  # A held key would make the lamps flash.
            return
        elif not self.settling:
            self.enter()
        self._tell()

    def _work(self, index: int) -> None:
        if not self.settling:
            _, self.chosen, work = self.controls()[index]
            work()
        self._tell()

    def _tell(self) -> None:
        self.wake()
        self._name_the_buttons()
        self.told.emit(words.SOLVED if self.settling else self.describe(self.chosen))

    def _name_the_buttons(self) -> None:
        for button, control in zip(self._buttons, self.controls(), strict=False):
            button.setAccessibleName(control.name)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.mirror:
            self._pointer = event.position()  # A mouse reports far oftener than a frame is drawn.
            self.wake()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.mirror or event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif not self.settling:
            self.press(self._follow(event.position()))
            self.wake()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self.mirror and event.button() == Qt.MouseButton.LeftButton:
            self.release(self._follow(event.position()))
            self._name_the_buttons()
            self.wake()

    def _follow(self, position: QPointF) -> complex:
        self._pointer = None
        point = complex(position.x(), position.y()) / self.unit
        inside, span = point - self._origin, self._span
        self.hand = complex(
            clamp(inside.real / span.real, 0, 1), clamp(inside.imag / span.imag, 0, 1)
        )
        self.hover(point)
        return point

    def _renew(self) -> None:
        self.renew()
        self.wake()
        self._name_the_buttons()
        if self.hasFocus():
            self.told.emit(words.RENEWED.format(chosen=self.describe(self.chosen)))

    # The picture.

    def resizeEvent(self, event: QEvent) -> None:
        self._measure()

    def showEvent(self, event: QEvent) -> None:
        self.wake()

    def hideEvent(self, event: QEvent) -> None:
        self.motion.stop()
        self._layers = None  # Frees its pictures now: they take megabytes.

    def focusInEvent(self, event: QEvent) -> None:
        self.wake()

    def focusOutEvent(self, event: QEvent) -> None:
        self.wake()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._layers is None or self._layers.density != self.devicePixelRatioF():
            self._layers = Layers(self, self.unit, self._paint_backdrop)
            self._show_frame(self._layers)
        with painting(self) as painter:
            self._layers.paint(painter, event.rect())

    def _measure(self) -> None:
        width, height = max(self.width(), 1), max(self.height(), 1)
        self.unit = min(width / hardware.WIDTH, height / hardware.HEIGHT)
        foot = 28 if self.mirror else 14 + self._hint_height
        self.area = QRectF(0, 0, width / self.unit, height / self.unit).adjusted(36, 50, -36, -foot)
        self._origin = complex(self.area.x(), self.area.y())
        self._span = complex(self.area.width(), self.area.height())
        self._layers = None
        self.lay_out()

    @property
    def _hint_height(self) -> int:
        """Enlarged, it takes two lines."""
        return 64 if theme.scale.enlarged else 32

    def _next_frame(self, length: Millis) -> None:
        self.pace = min(length / EASE_MS, 1)  # A longer step would make a swing grow.
        if pointing := self._pointer is not None:
            self._follow(self._pointer)
        if self.mirror:
            self._seen_hand = self.ease(self._seen_hand, self.hand, 0.5, PIXEL)
        older = ((point, age + length / SPARK_MS) for point, age in self._sparks.items())
        self._sparks = {point: age for point, age in older if age < 1}
        self.advance()
        if self._layers is None:
            return
        if stale := self._show_frame(self._layers):
            self.update(stale)
        elif not (pointing or self._easing or self._sparks):
            self.motion.stop()
        self._easing = False

    def _show_frame(self, layers: Layers) -> QRect | None:
        moving = self.moving()
        for point, age in self._sparks.items():
            moving.append(Sprite(point, hardware.sparks, (stepped(age, SPARK_STEPS),)))
        if self.mirror:
            moving.append(Sprite(self.locate(self._seen_hand), hardware.heat))
        return layers.show(self.resting(), moving)

    def _paint_backdrop(self, painter: QPainter) -> None:
        size, area = complex(self.width(), self.height()) / self.unit, self.area
        painter.fillRect(self.rect(), theme.GROUND)
        painter.save()
        painter.setClipRegion(QRegion(chamfered(self.rect()).toPolygon()))
        painter.scale(self.unit, self.unit)
        steel = hardware.plate(size.real, size.imag, roomy=True)
        paint_shape(painter, group(hardware.at(size / 2, steel), *self.fittings()))
        title = self.title.partition(" //")[0] if self.mirror else self.title  # A mirror is small.
        engrave(painter, QRectF(42, 6, area.width() - 110, 32), title, LEFT, spacing=3)
        if not self.mirror:
            foot = QRectF(42, area.bottom() + 8, area.width(), self._hint_height)
            engrave(painter, foot, self.hint, LEFT, 0)
        self.paint_labels(painter)
        painter.restore()
        plate(painter, self.rect(), colour(hardware.steel(0.25)), theme.CLEAR)
