"""A link as a picture for a camera."""

import segno
from PySide6.QtGui import QPainter, QPaintEvent

from ui.look import theme
from ui.widgets.layout import Picture

QUIET_ZONE = 3


class QrCode(Picture):
    def __init__(self, name: str, side: int) -> None:
        super().__init__(width=side, height=side)
        self.setAccessibleName(name)
        self._rows: tuple[bytearray, ...] = ()

    def set(self, link: str) -> None:
        """With no link it takes no room."""
        self._rows = segno.make_qr(link).matrix if link else ()
        if self.parentWidget() or not link:  # Shown with no parent, it would be a window.
            self.setHidden(not link)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        # Whole pixels of the display, or the squares blur.
        ratio = self.devicePixelRatio()
        side = int(self.width() * ratio)
        square = max(side // (len(self._rows) + 2 * QUIET_ZONE), 1)
        edge = (side - square * len(self._rows)) // 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.BONE)
            painter.scale(1 / ratio, 1 / ratio)
            for y, row in enumerate(self._rows):
                for x in (x for x, dark in enumerate(row) if dark):
                    left, top = edge + x * square, edge + y * square
                    painter.fillRect(left, top, square, square, theme.BLACK)
