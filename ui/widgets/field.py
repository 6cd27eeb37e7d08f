"""A line to type in."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent, QPalette
from PySide6.QtWidgets import QLineEdit

from ui.desktop import keys
from ui.look import theme
from ui.look.theme import Type, around_text, px, space
from ui.widgets.paint import painting, plate


class Field(QLineEdit):
    focus_changed = Signal()

    def __init__(self, name: str, placeholder: str = "", kind: Type = Type.BODY) -> None:
        """`name` is what a screen reader calls it."""
        super().__init__()
        self._kind, self._pressed = kind, 0
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setFrame(False)
        palette = self.palette()
        palette.setColor(QPalette.ColorRole.Base, theme.CLEAR)
        palette.setColor(QPalette.ColorRole.Text, theme.AMBER)
        palette.setColor(QPalette.ColorRole.PlaceholderText, theme.DIM)
        self.setPalette(palette)
        self._rescale()
        theme.scale.changed.connect(self._rescale)

    def sizeHint(self) -> QSize:
        return QSize(px(160), around_text(theme.CONTROL))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(50), around_text(28))

    def enter(self) -> None:
        self.returnPressed.emit()
        self.editingFinished.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in keys.ENTER:
            event.ignore()  # The window's keyboard calls `enter`, once for each press.
        elif not event.isAutoRepeat():
            self._pressed = event.key()
            super().keyPressEvent(event)
        elif event.key() == self._pressed:  # Only a key pressed in this field may repeat.
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._pressed = 0
        super().focusInEvent(event)
        self.focus_changed.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.focus_changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            plate(
                painter, self.rect(), theme.AMBER if self.hasFocus() else theme.METAL, theme.BLACK
            )
        super().paintEvent(event)

    def _rescale(self) -> None:
        self.setFont(theme.font(self._kind))
        self.setTextMargins(space(12), 0, space(12), 0)
        self.updateGeometry()
