"""The words that are cut into a panel's steel."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter

from ui.look import theme
from ui.look.theme import BLACK, DIM, Type
from ui.widgets.paint import CENTRE

_LARGEST_TEXT = 24
"""In a panel's units. Any larger would not fit on a breaker."""
SMALLEST_TEXT = 9
"""In pixels, however small the panel."""


def engrave(
    painter: QPainter,
    box: QRectF,
    text: str,
    align: Qt.AlignmentFlag = CENTRE,
    spacing: float = 2,
) -> None:
    face = QFont(theme.font(Type.SMALL))
    plain = max(12, SMALLEST_TEXT / painter.transform().m11())
    enlarged = min(plain * theme.scale.factor / theme.scale.plain, _LARGEST_TEXT)
    face.setPixelSize(round(max(plain, enlarged)))
    face.setLetterSpacing(face.SpacingType.AbsoluteSpacing, spacing)
    painter.setFont(face)
    flags = align | Qt.AlignmentFlag.AlignVCenter
    if box.height() >= 2 * painter.fontMetrics().height():
        flags |= Qt.TextFlag.TextWordWrap
    else:
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    for drop, ink in ((1.2, BLACK), (0, DIM)):
        painter.setPen(ink)
        painter.drawText(box.translated(0, drop), flags, text)
