"""How far along something is."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QProgressBar

from ui.look import theme
from ui.look.theme import px
from ui.widgets.paint import painting


class Progress(QProgressBar):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        theme.scale.changed.connect(self.updateGeometry)

    def set(self, share: float | None) -> None:
        """With none, it takes no room."""
        self.setValue(round((share or 0) * self.maximum()))
        self.setHidden(share is None)

    def sizeHint(self) -> QSize:
        return QSize(px(60), px(6))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        done = self.width() * self.value() // self.maximum()
        with painting(self) as painter:
            painter.fillRect(self.rect(), theme.METAL)
            painter.fillRect(QRect(0, 0, done, self.height()), theme.AMBER)
