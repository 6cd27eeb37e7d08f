"""A unit as it stands on the field, at whichever size there is room for."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF

from blackbox.engine.table.view import Card, Face, Fact
from ui.look import theme
from ui.look.theme import Type, px
from ui.table.choice import Pointable
from ui.table.gauges import paint_bar, paint_gauge
from ui.table.pictures import paint_picture
from ui.table.text import INKS, height_of, ink_of, line_height, wrapped, write_wrapped
from ui.widgets.paint import RIGHT, chamfered, painting, plate, text_width, write


class Size(NamedTuple):
    width: int
    """The least width that a token of this size needs."""
    padding: int
    name: Type
    words: Type
    figures: bool
    """Its bars have labels and figures."""
    tags: bool = True
    portrait: int = 16


GRAND = Size(270, 13, Type.LEAD, Type.BODY, figures=True, portrait=72)
FULL = Size(186, 9, Type.STATUS, Type.TAG, figures=True, portrait=40)
SMALL = Size(146, 6, Type.STATUS, Type.TAG, figures=False)
SLIM = Size(142, 4, Type.TAG, Type.TAG, figures=False, tags=False)
TINY = SLIM._replace(width=112)

_EMBLEMS = {
    "ally": ((-1, -1), (1, -1), (1, 1), (-1, 1)),
    "foe": ((-1.3, -1), (1.3, -1), (0, 1.3)),
    "neutral": ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
}
"""The corners of each side's shape, so that the sides differ by more than colour."""
_EMBLEM = 13
_THIN_BAR = 6


class _Plan(NamedTuple):
    name: QRect
    corner: QRect
    about: QRect | None
    bars: list[QRect]
    tags: list[QRect]
    portrait: QRect
    height: int


class Outline(NamedTuple):
    """All of a card that its token's size can depend on."""

    name: str
    about: str
    standing: str
    bars: int
    tags: tuple[str, ...]
    portrayed: bool

    @classmethod
    def of(cls, card: Card) -> "Outline":
        face, name = card.face, card.name.upper()
        tags = tuple(each.label for each in face.marks)
        about = "" if card.state == "out" else face.about
        return cls(name, about, face.standing, len(face.bars), tags, bool(face.picture))


def height_for(card: Card, size: Size, width: int) -> int:
    return _plan(Outline.of(card), size, width, theme.scale.factor).height


@lru_cache(maxsize=4096)
def _plan(unit: Outline, size: Size, width: int, scale: float) -> _Plan:
    """The corner always has room for odds, so that aiming moves nothing."""
    pad, name = px(size.padding), unit.name
    room = QRect(pad + px(2), pad, width - 2 * pad - px(4), line_height(size.name))
    kept = text_width(max("100%", unit.standing if size.figures else "", key=len), size.words)
    side, indent = (px(size.portrait), px(size.portrait + 6)) if unit.portrayed else (0, 0)
    portrait = QRect(room.left(), pad, side, side)
    title, corner = room.adjusted(indent + px(_EMBLEM), 0, -kept, 0), QRect(room)
    # A small token gives a long name the whole line, and has its corner beside the bars.
    lowered = not size.figures and len(wrapped(name, size.name, title.width())) > 1
    if lowered:
        title.setRight(room.right())
    title.setHeight(height_of(name, size.name, title.width()))
    top, about = title.bottom() + 1, None
    below = QRect(room.left(), top, room.width() - (kept if lowered else 0), 0)
    if unit.about and (size.figures or (size.tags and not unit.bars)):
        about = below.adjusted(indent, 0, 0, 0)
        about.setHeight(height_of(unit.about, size.words, about.width()))
        top += about.height()
    top = max(top, pad + side)
    pitch = line_height(size.words) + px(1) if size.figures else px(_THIN_BAR)
    rows = range(top, top + pitch * unit.bars, pitch)
    bars = [QRect(below.left(), row, below.width(), pitch) for row in rows]
    top += pitch * len(bars)
    if lowered:
        corner = QRect(room.left(), below.top(), room.width(), line_height(size.words) - px(2))
        top = max(top, corner.bottom())
    marks = unit.tags if size.tags else ()
    tags = list(_tag_boxes(marks, size, QRect(room.left(), top, room.width(), 0)))
    bottom = tags[-1].bottom() + 1 if tags else top
    return _Plan(title, corner, about, bars, tags, portrait, bottom + pad)


def _tag_boxes(labels: tuple[str, ...], size: Size, room: QRect) -> Iterator[QRect]:
    gap, inset = px(3), px(5)
    left, top, bottom = room.left(), room.top() + gap, room.top()
    for label in labels:
        lines = wrapped(label, size.words, room.width() - 2 * inset) or ("",)
        wide = text_width(lines[0], size.words) + 2 * inset if len(lines) == 1 else room.width()
        if left > room.left() and left + wide > room.right() + 1:
            left, top = room.left(), bottom + gap
        box = QRect(left, top, wide, len(lines) * line_height(size.words) + px(2))
        yield box
        left, bottom = left + wide + gap, box.bottom() + 1


class Token(Pointable):
    def __init__(self, card: Card) -> None:
        super().__init__(card.name)
        self.card, self.drawn_at, self.selected = card, FULL, False
        self.odds: str | None = None
        """Set while a press would choose it as a target. It may be empty."""
        self.faded = False
        self.portrait: QPixmap | None = None

    def show_card(
        self, card: Card, portrait: QPixmap | None, selected: bool, odds: str | None, aiming: bool
    ) -> None:
        shown = card, portrait, selected, odds, aiming and odds is None and not selected
        if shown != (self.card, self.portrait, self.selected, self.odds, self.faded):
            self.card, self.portrait, self.selected, self.odds, self.faded = shown
            self.update()
        self.set(card.name, detail=", ".join(filter(None, (odds, card.face.spoken))))

    def sizeHint(self) -> QSize:
        return self.size()

    def paintEvent(self, event: QPaintEvent) -> None:
        card, size, face = self.card, self.drawn_at, self.card.face
        plan = _plan(Outline.of(card), size, self.width(), theme.scale.factor)
        ink = ink_of(card)
        with painting(self) as painter:
            painter.setOpacity(0.55 if self.faded else 1)
            self._paint_plate(painter, ink)
            if self.portrait:
                paint_picture(painter, plan.portrait, self.portrait, fill=True)
            self._paint_emblem(painter, plan.name, ink)
            write_wrapped(painter, plan.name, card.name.upper(), size.name, ink)
            self._paint_corner(painter, plan.corner, face)
            if plan.about:
                write_wrapped(painter, plan.about, face.about, size.words, theme.DIM)
            for box, bar in zip(plan.bars, face.bars, strict=True):
                if size.figures:
                    paint_gauge(painter, box, bar, size.words, face.bars)
                else:
                    paint_bar(painter, box.adjusted(0, px(2), 0, 0), bar)
            if not (face.bars or plan.about):
                self._paint_hits(painter, plan.name, face.hits)
            for box, mark in zip(plan.tags, face.marks, strict=False):
                _paint_tag(painter, box, mark, size.words)

    def _paint_plate(self, painter: QPainter, ink: QColor) -> None:
        target, foe = self.odds is not None, self.card.side == "foe" and self.card.state != "out"
        edge = theme.tint(ink, 0.3) if foe else theme.LINE
        fill = theme.tint(ink, 0.06) if foe else theme.PLATE
        if target or self.selected:
            edge, fill = theme.tint(ink, 0.85), theme.tint(ink, 0.2 if self.underMouse() else 0.12)
        elif self.underMouse() or self.card.state == "ready":
            edge = theme.tint(ink, 0.5)
        plate(painter, self.rect(), edge, fill)
        if target or self.hasFocus():
            painter.setPen(QPen(theme.BONE if self.hasFocus() else ink, 2))
            painter.drawPolygon(chamfered(self.rect().adjusted(1, 1, -1, -1)))

    def _paint_emblem(self, painter: QPainter, name: QRect, ink: QColor) -> None:
        """It is hollow for a unit that is out."""
        half, line = px(3.4), line_height(self.drawn_at.name)
        centre = QPointF(name.left() - px(_EMBLEM) + half, name.top() + line / 2)
        painter.setPen(QPen(ink, 1))
        painter.setBrush(theme.CLEAR if self.card.state == "out" else ink)
        corners = _EMBLEMS[self.card.side]
        painter.drawPolygon(QPolygonF([centre + QPointF(x, y) * half for x, y in corners]))

    def _paint_hits(self, painter: QPainter, name: QRect, hits: int) -> None:
        """A notch under the name for each."""
        for hit in range(min(hits, name.width() // px(11))):
            painter.fillRect(name.left() + hit * px(11), name.bottom(), px(8), px(3), theme.AMBER)

    def _paint_corner(self, painter: QPainter, line: QRect, face: Face) -> None:
        size, ready = self.drawn_at, self.card.state == "ready"
        words, ink = face.standing, theme.GREEN if ready else theme.DIM
        if self.odds:
            words, ink = self.odds, theme.BONE
        elif not size.figures:
            words = "●" if ready else "out" if self.card.state == "out" else ""
            if face.marks and not size.tags:
                beside = line.adjusted(0, 0, -text_width(words, size.words), 0)
                write(painter, beside, "!", size.words, INKS[face.marks[0].tone], RIGHT)
        write(painter, line, words, size.words, ink, RIGHT)


def _paint_tag(painter: QPainter, box: QRect, mark: Fact, kind: Type) -> None:
    ink = theme.BLUE if mark.tone == "plain" else INKS[mark.tone]
    painter.setPen(QPen(theme.tint(ink, 0.65), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5))
    write_wrapped(painter, box.adjusted(px(5), px(1), 1 - px(5), 0), mark.label, kind, ink)
