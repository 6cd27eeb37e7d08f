"""The palette as Qt takes it, and every size.

Screens are laid out on a canvas of at least `CANVAS` units, and `px` turns units into pixels
for the window as it is now. So a layout that fits the canvas fits every window. Larger text makes
the unit larger and the canvas smaller: rows then fold, lines wrap, and pages scroll.
"""

from enum import Enum
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QObject, QSize, Signal
from PySide6.QtGui import QBrush, QColor, QFont, QFontDatabase, QPalette

from ui.look.palette import COLOURS

GROUND = QColor(COLOURS["ground"])
BLACK = QColor(COLOURS["black"])
CLEAR = QColor(0, 0, 0, 0)
PLATE = QColor(COLOURS["plate"])
LINE = QColor(COLOURS["line"])
METAL = QColor(COLOURS["metal"])
DIM = QColor(COLOURS["dim"])
BONE = QColor(COLOURS["bone"])
AMBER = QColor(COLOURS["amber"])
RED = QColor(COLOURS["red"])
GREEN = QColor(COLOURS["green"])
BLUE = QColor(COLOURS["blue"])

INKS = (DIM, BONE, AMBER, RED, GREEN, BLUE)
"""The colours that text may take. Each has 4.5:1 contrast on the ground and on a tinted plate."""

CANVAS = QSize(1000, 750)
FIRST_WINDOW = QSize(1280, 800)
SMALLEST_WINDOW = QSize(600, 340)  # Fits a 1366x768 display at 200%.

TEXT_SIZES = (100, 125, 150, 175, 200)

MARGIN = 30
GAP = 12
CHAMFER = 9
CONTROL = 42
"""The height of a button or a field."""

FAMILY = "JetBrains Mono"


class Type(Enum):
    """Size in units, letter spacing in units, and boldness."""

    TAG = (12.5, 0.0, False)
    CAPTION = (13, 2.5, False)
    SMALL = (14, 0.0, False)
    STATUS = (14, 0.5, True)
    BODY = (16, 0.0, False)
    LEAD = (19, 0.0, False)
    TITLE = (24, 0.5, False)
    FIGURE = (28, 0.0, True)
    DISPLAY = (64, 16.0, False)


class Scale(QObject):
    """Pixels to a unit. A process has one window, so it has one scale."""

    changed = Signal()
    factor = 1.0
    plain = 1.0
    """The factor as it would be with text at 100%."""
    width = CANVAS.width()
    """Of the window, in units."""

    @property
    def enlarged(self) -> bool:
        return self.factor > self.plain

    def fit(self, window: QSize, text_size: int = 100) -> None:
        exact = min(window.width() / CANVAS.width(), window.height() / CANVAS.height())
        plain = int(exact * 40) / 40  # In steps, so that a drag relays out seldom.
        factor = plain * min(max(text_size, TEXT_SIZES[0]), TEXT_SIZES[-1]) / 100
        width = min(round(window.width() / factor) // 50 * 50, CANVAS.width())
        if (factor, plain, width) != (self.factor, self.plain, self.width):
            self.factor, self.plain, self.width = factor, plain, width
            self.changed.emit()


scale = Scale()


def px(units: float) -> int:
    """For text, and whatever must hold it."""
    return round(units * scale.factor)


def space(units: float) -> int:
    """For gaps and pictures, which do not grow with the text size."""
    return round(units * scale.plain)


def around_text(units: float, lines: int = 1) -> int:
    """The height of a control: its lines grow with the text, and its padding does not."""
    return round(units * scale.plain + lines * 20 * (scale.factor - scale.plain))


def font(kind: Type) -> QFont:
    """Shared: copy it to change it."""
    return _font(kind, scale.factor, scale.plain)


@lru_cache(maxsize=len(Type))
def _font(kind: Type, factor: float, plain: float) -> QFont:
    size, spacing, bold = kind.value
    growth = min(size, Type.BODY.value[0]) * (factor - plain)  # Large type needs no doubling.
    face = QFont(FAMILY)
    face.setPixelSize(max(round(size * plain + growth), 1))
    face.setBold(bold)
    face.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing * plain)
    for ligatures in ("calt", "liga"):  # Or a name such as `<=>` would be drawn as an arrow.
        face.setFeature(QFont.Tag(ligatures), 0)
    return face


def tint(colour: QColor, share: float, ground: QColor = GROUND) -> QColor:
    """That share of a colour, mixed into the ground."""
    return QColor(
        round(ground.red() + (colour.red() - ground.red()) * share),
        round(ground.green() + (colour.green() - ground.green()) * share),
        round(ground.blue() + (colour.blue() - ground.blue()) * share),
    )


def load_fonts() -> None:
    for path in (Path(__file__).parent / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(path))


def palette() -> QPalette:
    """For the little that Qt draws itself: selections, menus and file dialogs."""
    colours = QPalette(*map(QBrush, (BONE, PLATE, METAL, BLACK, LINE, BONE, AMBER, PLATE, GROUND)))
    colours.setColor(QPalette.ColorRole.AlternateBase, GROUND)
    colours.setColor(QPalette.ColorRole.Highlight, AMBER)
    colours.setColor(QPalette.ColorRole.HighlightedText, BLACK)
    return colours
