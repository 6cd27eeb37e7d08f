"""Text that painted widgets wrap for themselves, so that no name is cut short."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QTextLayout, QTextOption

from blackbox.engine.table.map import Token
from blackbox.engine.table.view import Card, Fact, Tone
from ui.look import theme
from ui.look.theme import Type, px
from ui.widgets.paint import LEFT, write

INKS: dict[Tone, QColor] = {
    "plain": theme.BONE,
    "good": theme.GREEN,
    "bad": theme.RED,
    "note": theme.AMBER,
}


def ink_of(unit: Card | Token) -> QColor:
    sides = {"ally": theme.AMBER, "foe": theme.RED, "neutral": theme.BLUE}
    return theme.DIM if unit.state == "out" else sides[unit.side]


def explained(fact: Fact) -> str:
    words = f"{fact.barred} {fact.meaning}".strip()
    return f"{fact.label}. {words}" if words else ""


def line_height(kind: Type) -> int:
    return px(kind.value[0] * 1.3)


def wrapped(text: str, kind: Type, width: int) -> tuple[str, ...]:
    return _wrapped(text, kind, width, theme.scale.factor)


def height_of(text: str, kind: Type, width: int) -> int:
    return len(wrapped(text, kind, width)) * line_height(kind)


def write_wrapped(
    painter: QPainter,
    box: QRect,
    text: str,
    kind: Type,
    ink: QColor,
    align: Qt.AlignmentFlag = LEFT,
) -> int:
    """From the top of the box. Gives the height that it took."""
    line = QRect(box.left(), box.top(), box.width(), line_height(kind))
    for words in wrapped(text, kind, box.width()):
        write(painter, line, words, kind, ink, align)
        line.translate(0, line.height())
    return line.top() - box.top()


@lru_cache(maxsize=4096)
def _wrapped(text: str, kind: Type, width: int, scale: float) -> tuple[str, ...]:
    layout, option = QTextLayout(text, theme.font(kind)), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    units, lines = text.encode("utf-16-le"), []  # Qt counts in UTF-16.
    layout.beginLayout()
    while text and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start = 2 * line.textStart()
        lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
    layout.endLayout()
    return tuple(lines)
