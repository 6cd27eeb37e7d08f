"""Buttons. Keys are buttons too: the window presses whichever visible one has the key's action."""

from collections.abc import Callable
from enum import Enum, auto

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from ui.desktop.keys import KeyAction
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type, around_text, px, space
from ui.widgets.paint import CENTRE, chamfered, overflow, painting, plate, text_width, write
from ui.widgets.presses import Guard

HOLD_MS = 900
_LONGEST_WORD = 14
"""A longer one may be broken, so that no name can push a layout out of the window."""


class Look(Enum):
    BARE = auto()
    """Words alone, for a header."""
    BOXED = auto()
    TILE = auto()
    """A large choice, with a line of detail."""


class Button(QPushButton):
    triggered = Signal()
    meaning = ""
    """What a press does, where the label does not say, or changes while that stays the same."""

    def __init__(
        self,
        label: str,
        do: Callable[[], object] | None = None,
        action: KeyAction | None = None,
        *,
        look: Look = Look.BOXED,
        ink: QColor = theme.AMBER,
        lit: bool = False,
        detail: str = "",
        hold: bool = False,
        repeatable: bool = False,
    ) -> None:
        """`hold` is for what is final. A double tap is one press, unless it is `repeatable`."""
        super().__init__()
        self.action, self.look, self.hold, self.repeatable = action, look, hold, repeatable
        self.label, self.detail, self.ink, self.lit = label, detail, ink, lit
        self._first_label = label
        self.guard = Guard(self, self._means)
        self._given = 0
        self._held_for = ""
        self._held: QVariantAnimation | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        if hold:
            self._held = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=HOLD_MS)
            self._held.valueChanged.connect(self._repaint)
            self._held.finished.connect(self._complete)
            self.pressed.connect(self.press)
            self.released.connect(self.release)
        else:
            self.clicked.connect(self.triggered)
        if do:
            self.triggered.connect(lambda: do())
        if action:
            settings.changed.connect(self._describe)
        theme.scale.changed.connect(self.updateGeometry)
        self._describe()

    def set(
        self, label: str | None = None, *, detail: str | None = None, lit: bool | None = None
    ) -> None:
        before = (self.label, self.detail, self.lit)
        self.label = self.label if label is None else label
        self.detail = self.detail if detail is None else detail
        self.lit = self.lit if lit is None else lit
        if before != (self.label, self.detail, self.lit):
            self._describe()

    def press(self) -> None:
        """Its key has gone down."""
        if self._held:
            self._held_for = self._means()
            self._held.start()
        else:
            self.click()

    def release(self) -> None:
        if self._held:
            self._held.stop()
            self.update()

    def _complete(self) -> None:
        self.update()
        if self._means() == self._held_for:
            self.triggered.emit()

    def _means(self) -> str:
        label = self._first_label if self.repeatable else self.label  # Pressing may relabel it.
        return f"{self.hint} {self.meaning or label}"

    def _repaint(self) -> None:
        self.update()

    def _describe(self) -> None:
        # Not `setText`, which would swallow an ampersand and bind a key to the next letter.
        key = self.action.key if self.action else ""
        self.hint = f"{'hold' if self.hold else ''} {key}".strip().upper()
        how = f"Hold {key or 'Enter'}" if self.hold else f"Key {key}" if key else ""
        self.setAccessibleName(self.label)
        self.setAccessibleDescription(". ".join(filter(None, (self.detail, how))))
        self.guard.changed()
        self.updateGeometry()
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Right):
            self.focusNextChild()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Left):
            self.focusPreviousChild()
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.isDown() and not self.hold:
            self.guard.used(self.repeatable)
        super().mouseReleaseEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.release()

    def changeEvent(self, event: QEvent) -> None:
        if not self.isEnabled():
            self.release()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        before, self._given = self.sizeHint(), self.width()
        if self.sizeHint() != before:
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        """Wide enough for one line. If it was given less, tall enough for the wrapped label."""
        more = sum(self._overflows())
        if self.look is Look.TILE:
            return QSize(px(280), (around_text(68, 2) if self.detail else around_text(50)) + more)
        words = text_width(self.label, self._kind) + self._hint_width
        width, height = (18, 30) if self.look is Look.BARE else (36, theme.CONTROL)
        return QSize(words + space(width), around_text(height) + more)

    def minimumSizeHint(self) -> QSize:
        longest = max(self.label.split(), key=len, default="")[:_LONGEST_WORD]
        width = text_width(longest, self._kind) + self._hint_width + space(10)
        if self.look is Look.TILE:
            return QSize(width, sum(self._tile_lines()))
        return QSize(min(width, self.sizeHint().width()), px(20))

    def _overflows(self) -> tuple[int, int]:
        """The extra height that the label needs to wrap in, and that the detail does."""
        if not self._given:
            return 0, 0
        if self.look is not Look.TILE:
            return overflow(self.label, self._kind, self._given - space(8) - self._hint_width), 0
        room = self._given - space(32) - self._tile_indent
        return overflow(self.label, self._kind, room), overflow(self.detail, Type.SMALL, room)

    def _tile_lines(self) -> tuple[int, int]:
        """The height of the label, and of the detail."""
        label, detail = self._overflows()
        return label + around_text(22), detail + around_text(18)

    @property
    def _tile_indent(self) -> int:
        return self._hint_width + space(6) if self.hint else 0

    @property
    def _kind(self) -> Type:
        return Type.LEAD if self.look is Look.TILE else Type.SMALL

    @property
    def _hint_width(self) -> int:
        return text_width(self.hint, Type.STATUS) + space(10) if self.hint else 0

    def paintEvent(self, event: QPaintEvent) -> None:
        roused = self.isEnabled() and (self.underMouse() or self.hasFocus())
        quiet = theme.DIM if self.look is Look.BARE or not self.isEnabled() else theme.BONE
        ink = self.ink if self.lit or roused else quiet
        with painting(self) as painter:
            self._paint_body(painter, roused)
            if self.look is Look.TILE:
                self.paint_tile(painter, self.rect().adjusted(space(18), 0, -space(14), 0), ink)
            else:
                self._paint_line(painter, ink)

    def _paint_body(self, painter: QPainter, roused: bool) -> None:
        if self.lit or self.isDown():
            fill = theme.tint(self.ink, 0.14 if roused else 0.1)
            plate(painter, self.rect(), theme.tint(self.ink, 0.8), fill)
        elif self.look is not Look.BARE:
            edge = theme.METAL if self.look is Look.BOXED and self.isEnabled() else theme.LINE
            plate(painter, self.rect(), theme.tint(self.ink, 0.5) if roused else edge)
        if self._held and self._held.state() == QVariantAnimation.State.Running:
            painter.setClipRect(0, 0, int(self.width() * self._held.currentValue()), self.height())
            plate(painter, self.rect(), self.ink, theme.tint(self.ink, 0.4))
            painter.setClipping(False)
        if self.hasFocus():
            painter.setPen(QPen(self.ink, 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(chamfered(self.rect().adjusted(1, 1, -1, -1)))

    def _paint_line(self, painter: QPainter, ink: QColor) -> None:
        words = min(text_width(self.label, self._kind) + self._hint_width, self.width() - space(8))
        line = QRect((self.width() - words) // 2, 0, words, self.height())
        write(painter, line, self.hint, Type.STATUS, ink if self.lit else theme.DIM)
        write(
            painter, line.adjusted(self._hint_width, 0, 0, 0), self.label, self._kind, ink, CENTRE
        )

    def paint_tile(self, painter: QPainter, box: QRect, ink: QColor) -> None:
        write(painter, box, self.hint, Type.SMALL, theme.DIM)
        box = box.adjusted(self._tile_indent, 0, 0, 0)
        label, detail = self._tile_lines()
        if self.detail and self.height() >= label + detail:
            box.setTop((self.height() - label - detail) // 2)
            box.setHeight(label)
            below = QRect(box.left(), box.bottom() + 1, box.width(), detail)
            write(painter, below.adjusted(0, -2, 0, 2), self.detail, Type.SMALL, theme.DIM)
            box.adjust(0, -2, 0, 2)
        write(painter, box, self.label, self._kind, ink)


class Hotkey(QObject):
    """A key with no button. It works while its parent is on screen."""

    def __init__(self, parent: QWidget, action: KeyAction, do: Callable[[], object]) -> None:
        super().__init__(parent)
        self.action, self.do, self.owner = action, do, parent
