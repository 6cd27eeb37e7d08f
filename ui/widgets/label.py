"""Text. It is never read as markup, whoever typed it."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QLabel

from ui.look import theme
from ui.look.theme import Type
from ui.widgets.layout import Grow, Row, Rule
from ui.widgets.paint import LEFT, overflow, painting, wrapping, write


class Prose(QLabel):
    """Text that wraps."""

    _wraps = True

    def __init__(
        self,
        text: str = "",
        kind: Type = Type.BODY,
        ink: QColor = theme.BONE,
        align: Qt.AlignmentFlag = LEFT,
    ) -> None:
        super().__init__()
        self._kind, self.ink = kind, theme.BONE  # The palette's default.
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(self._wraps)
        self.setAlignment(align | Qt.AlignmentFlag.AlignAbsolute)
        self.set(text, ink)
        self._rescale()
        theme.scale.changed.connect(self._rescale)

    def set(self, text: str, ink: QColor | None = None) -> None:
        self.setText(text)
        if ink is not None and ink != self.ink:
            self.ink, palette = ink, self.palette()
            palette.setColor(QPalette.ColorRole.WindowText, ink)
            self.setPalette(palette)

    def tell(self, text: str, ink: QColor | None = None) -> None:
        """As `set`, but with nothing to say it takes no room."""
        self.set(text, ink)
        if self.parentWidget() or not text:  # Shown with no parent, it would be a window.
            self.setHidden(not text)

    def minimumSizeHint(self) -> QSize:
        """No text, however long its words, may push a layout out of the window."""
        return QSize(0, self.fontMetrics().height())

    def heightForWidth(self, width: int) -> int:
        if self.wordWrap() and self._has_long_word(width):
            return wrapping(self.text(), self._kind, width).height
        return super().heightForWidth(width)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._has_long_word(self.width()):  # QLabel would cut it off.
            with painting(self) as painter:
                painter.setPen(self.ink)
                flags = self.alignment() | Qt.TextFlag.TextWrapAnywhere
                painter.drawText(self.rect(), flags, self.text())
        else:
            super().paintEvent(event)

    def _has_long_word(self, width: int) -> bool:
        return wrapping(self.text(), self._kind, width).flag == Qt.TextFlag.TextWrapAnywhere

    def _rescale(self) -> None:
        self.setFont(theme.font(self._kind))


class Label(Prose):
    """It asks for the width of one line. Given less, it asks for the height to wrap in."""

    _wraps = False
    _given = 0

    def minimumSizeHint(self) -> QSize:
        more = overflow(self.text(), self._kind, self._given) if self._given else 0
        return QSize(0, self.fontMetrics().height() + more)

    def resizeEvent(self, event: QResizeEvent) -> None:
        before, self._given = self.minimumSizeHint(), self.width()
        if self.minimumSizeHint() != before:
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            write(painter, self.rect(), self.text(), self._kind, self.ink, self.alignment())


class TickingLabel(Label):
    """A label that changes every second. QLabel would lay the whole window out again each time."""

    _reading = ""

    def text(self) -> str:
        return self._reading

    def setText(self, text: str) -> None:
        before, self._reading = self._reading, text
        if text == before:
            return
        self.setAccessibleName(text)
        if len(text) == len(before):  # Its letters are all of one width.
            self.update(self.changed_from(before))
        else:
            super().setText(text)
            self.update()

    def changed_from(self, before: str) -> QRect:
        return self.rect()


def caption(text: str = "", ink: QColor = theme.DIM) -> Label:
    return Label(text.upper(), Type.CAPTION, ink)


def headline(text: str = "") -> Label:
    return Label(text, Type.TITLE, theme.AMBER)


def small_print(text: str = "", ink: QColor = theme.DIM) -> Prose:
    return Prose(text, Type.SMALL, ink)


def heading(text: str) -> Row:
    """A caption, ruled to the edge."""
    return Row(caption(text), Grow(Rule()))
