"""Seven-segment figures, painted to whatever size there is."""

from itertools import accumulate

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap, QPixmapCache, QPolygonF
from PySide6.QtWidgets import QSizePolicy

from ui.look import theme
from ui.look.theme import px
from ui.widgets.label import TickingLabel
from ui.widgets.paint import LEFT, painting

# A figure is 1 wide and _HEIGHT tall. Each segment is the line along its middle.
_HEIGHT, _HALF, _GAP, _SPACING, _COLON = 1.76, 0.08, 0.022, 0.24, 0.2
_GLOW = _HALF * 0.8
_L, _R, _T, _M, _B = _HALF, 1 - _HALF, _HALF, _HEIGHT / 2, _HEIGHT - _HALF
_SEGMENTS = {
    "a": (_L, _T, _R, _T),
    "b": (_R, _T, _R, _M),
    "c": (_R, _M, _R, _B),
    "d": (_L, _B, _R, _B),
    "e": (_L, _M, _L, _B),
    "f": (_L, _T, _L, _M),
    "g": (_L, _M, _R, _M),
}
_FIGURES = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg g "
_LIT = dict(zip("0123456789- ", _FIGURES.split(" "), strict=True))


def _bar(x1: float, y1: float, x2: float, y2: float) -> QPolygonF:
    along = QPointF(1, 0) if y1 == y2 else QPointF(0, 1)
    across = along.transposed() * _HALF
    start, end = QPointF(x1, y1) + along * _GAP, QPointF(x2, y2) - along * _GAP
    neck, heel = start + along * _HALF, end - along * _HALF
    return QPolygonF([start, neck + across, heel + across, end, heel - across, neck - across])


_SHAPES = {name: _bar(*line) for name, line in _SEGMENTS.items()}
_DOTS = [
    QPolygonF(QRectF(0.02, y - _HALF, _HALF * 2, _HALF * 2))
    for y in (_HEIGHT * 0.32, _HEIGHT * 0.68)
]


def paint_digits(
    painter: QPainter, box: QRectF, text: str, ink: QColor, align: Qt.AlignmentFlag
) -> None:
    """Digits, colons, dashes and spaces, as large as the box allows."""
    (size, top, lefts), density = _fit(box, text, align), painter.device().devicePixelRatioF()
    for char, left in zip(text, lefts, strict=True):
        painter.drawPixmap(left, top, _figure(char, ink, size, density))


def _fit(box: QRectF, text: str, align: Qt.AlignmentFlag) -> tuple[float, int, list[int]]:
    """The width of a figure, the top of them all, and the left of each."""
    *starts, end = accumulate(
        [(_COLON if char == ":" else 1) + _SPACING for char in text], initial=0
    )
    width, height = end - _SPACING + 2 * _GLOW, _HEIGHT + 2 * _GLOW
    size = min(box.width() / width, box.height() / height)
    spare = box.width() - width * size
    left = box.left() + (spare / 2 if align & Qt.AlignmentFlag.AlignHCenter else 0)
    top = round(box.center().y() - height * size / 2)
    return size, top, [round(left + start * size) for start in starts]


def _figure(char: str, ink: QColor, size: float, density: float) -> QPixmap:
    """Drawn once: a countdown shows the same few, second after second."""
    key, figure = f"figure {char} {ink.rgba()} {size} {density}", QPixmap()
    if QPixmapCache.find(key, figure):
        return figure
    figure = QPixmap(*(int((side + 2 * _GLOW) * size * density) + 1 for side in (1, _HEIGHT)))
    figure.setDevicePixelRatio(density)
    figure.fill(theme.CLEAR)
    halo = QColor(ink)
    halo.setAlphaF(0.11)
    unlit = [] if char == ":" else list(_SHAPES.values())
    lit = _DOTS if char == ":" else [_SHAPES[name] for name in _LIT[char]]
    with painting(figure) as painter:
        painter.scale(size, size)
        painter.translate(_GLOW, _GLOW)
        for pen, brush, shapes in (
            (QPen(Qt.PenStyle.NoPen), theme.tint(ink, 0.05), unlit),
            (QPen(halo, _GLOW * 1.4), ink, lit),
        ):
            painter.setPen(pen)
            painter.setBrush(brush)
            for shape in shapes:
                painter.drawPolygon(shape)
    QPixmapCache.insert(key, figure)
    return figure


class Digits(TickingLabel):
    def __init__(self, text: str = "", align: Qt.AlignmentFlag = LEFT) -> None:
        self._align = align
        super().__init__(text, ink=theme.AMBER)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def changed_from(self, before: str) -> QRect:
        """From the first figure that differs: mostly, only the last."""
        text, whole = self.text(), self.rect()
        if text.find(":") == before.find(":"):
            _, _, lefts = _fit(QRectF(whole), text, self._align)
            whole.setLeft(next(x for x, a, b in zip(lefts, text, before, strict=True) if a != b))
        return whole

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(80))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.text():
            with painting(self) as painter:
                paint_digits(painter, QRectF(self.rect()), self.text(), self.ink, self._align)
