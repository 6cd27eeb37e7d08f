"""The last roll, large, and the line on which anybody rolls or writes."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QResizeEvent,
)
from PySide6.QtWidgets import QBoxLayout, QLabel, QSizePolicy

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.log.talk import LONGEST_LINE
from blackbox.engine.table.messages import Write
from blackbox.engine.table.screen.players import Hearer
from blackbox.engine.table.screen.script import Script
from blackbox.engine.table.view import Die, LogLine, Roll
from ui.look import theme
from ui.look.theme import Type, px
from ui.seats.live import LiveSeat
from ui.table import words
from ui.table.keys import WRITE
from ui.table.text import INKS, line_height, write_wrapped
from ui.widgets.button import Button, Hotkey, Look
from ui.widgets.field import Field
from ui.widgets.layout import Grow, Pane, Row
from ui.widgets.paint import CENTRE, painting, plate, text_width, write

GLOW_MS = 700
_CORNERS = {4: 3, 6: 4, 8: 4, 10: 5, 12: 5, 20: 6}
"""How many corners a die is drawn with, by its sides. Any other die is round."""


class LastRoll(QLabel):
    """It paints itself, but is a QLabel so that a screen reader finds its text."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[LogLine] = ()
        self.grand = False
        self._glow = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=GLOW_MS)
        self._glow.valueChanged.connect(lambda: self.update())
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def set(self, lines: Sequence[LogLine]) -> None:
        if lines != self.lines:
            self.lines = lines
            self.setText(". ".join(_in_words(line.roll) for line in lines if line.roll))
            self.update()
            if lines and self.isVisible():
                self._glow.stop()
                self._glow.start()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = self.rect().adjusted(px(8), px(7), -px(8), -px(7))
        with painting(self) as painter:
            if not (self.lines and (roll := self.lines[-1].roll)):
                plate(painter, self.rect())
                _paint_die(painter, _square(box.toRectF(), 0.5), Die(20, 0), theme.METAL)
                return
            last = self.lines[-1]
            ink = theme.BLUE if last.secret else INKS["note" if last.tone == "plain" else last.tone]
            glowing = self._glow.state() == QVariantAnimation.State.Running
            glow = self._glow.currentValue() if glowing else 0
            plate(painter, self.rect(), theme.tint(ink, 0.5), theme.tint(ink, 0.07 + 0.2 * glow))
            spare = max(box.height() - box.width() * 3 // 2, 0)
            box.adjust(0, spare // 2, 0, -spare // 2)
            self._paint_earlier(painter, box)
            small, large = (Type.LEAD, Type.FIGURE) if self.grand else (Type.TAG, Type.LEAD)
            title = f"{roll.title} (secret)" if last.secret else roll.title
            box.setTop(box.top() + write_wrapped(painter, box, title, small, theme.BONE, CENTRE))
            dice = box
            if box.height() < px(95):  # The words go beside the dice, and not under them.
                dice = box.adjusted(0, 0, -box.width() * 3 // 5, 0)
                box.setLeft(dice.right())
                box.setHeight(min(box.height(), (box.height() + px(44)) // 2))
                large = Type.STATUS
            for text, kind in ((roll.verdict.upper(), small), (roll.result, large)):
                if text:
                    line = QRect(box)
                    line.setTop(box.bottom() - line_height(kind))
                    write(painter, line, text, kind, ink, CENTRE)
                    box.setBottom(line.top())
            _paint_dice(painter, dice.toRectF(), roll.dice, ink)

    def _paint_earlier(self, painter: QPainter, box: QRect) -> None:
        """Other rolls of the same action, in a line each, where there is room."""
        kind = Type.SMALL if self.grand else Type.TAG
        for line in self.lines[:-1]:
            if line.roll and box.height() > px(90):
                what = line.roll.title.rpartition(" · ")[2]
                row = QRect(box.left(), box.top(), box.width(), line_height(kind))
                write(painter, row, f"{what} {line.roll.result}", kind, theme.DIM, CENTRE)
                box.setTop(row.bottom() + px(3))


def _in_words(roll: Roll) -> str:
    faces = ", ".join(str(die.face) for die in roll.dice)
    return f"{roll.title}: {faces}. {roll.result} {roll.verdict}".strip()


def _square(box: QRectF, share: float) -> QRectF:
    side = min(box.width(), box.height()) * share
    square = QRectF(0, 0, side, side)
    square.moveCenter(box.center())
    return square


def _paint_dice(painter: QPainter, box: QRectF, dice: Sequence[Die], ink: QColor) -> None:
    def side(columns: int) -> float:
        return min(box.width() / columns, box.height() / math.ceil(len(dice) / columns))

    columns = max(range(1, len(dice) + 1), key=side)
    rows, cell = math.ceil(len(dice) / columns), side(columns)
    for index, die in enumerate(dice):
        row, column = divmod(index, columns)
        across = min(columns, len(dice) - row * columns)
        corner = box.center() + QPointF(column - across / 2, row - rows / 2) * cell
        square = _square(QRectF(corner.x(), corner.y(), cell, cell), 0.9)
        _paint_die(painter, square, die, theme.DIM if die.dropped else ink)


def _polygon(box: QRectF, corners: int, share: float = 1, turn: float = 0) -> list[QPointF]:
    angles = (math.tau * (corner + turn) / corners for corner in range(corners))
    radius = box.width() / 2 * share
    return [box.center() + QPointF(math.sin(each), -math.cos(each)) * radius for each in angles]


def _paint_die(painter: QPainter, box: QRectF, die: Die, ink: QColor) -> None:
    """A face of 0 is left blank."""
    if box.width() < 4:
        return
    painter.setPen(QPen(ink, max(box.width() / 45, 1)))
    painter.setBrush(theme.tint(ink, 0.08))
    if corners := _CORNERS.get(die.sides):
        cube = die.sides == 6
        outline = _polygon(box, corners, 1.15 if cube else 1, 0.5 if cube else 0)
        painter.drawPolygon(QPolygonF(outline))
    else:
        painter.drawEllipse(box)
    if die.sides == 20:
        painter.setPen(QPen(theme.tint(ink, 0.4), 1))
        for index, point in enumerate(facet := _polygon(box, 3, 0.72)):
            painter.drawLine(point, facet[index - 1])
            for step in (-1, 0, 1):
                painter.drawLine(point, outline[2 * index + step])
    font = QFont(theme.font(Type.FIGURE))
    font.setPixelSize(max(round(box.width() * (0.28 if die.sides in (4, 20) else 0.38)), 1))
    font.setStrikeOut(die.dropped)
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(box, CENTRE, die.mark or str(die.face or ""))


class _Line(Field):
    """It gives the keyboard back to the table: on Esc, and for a Space that begins nothing."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.window().setFocus()
        elif event.text() == " " and not self.text():
            event.ignore()
        else:
            super().keyPressEvent(event)


class _Chip(Button):
    def sizeHint(self) -> QSize:
        return QSize(text_width(self.label, Type.SMALL) + px(10), px(30))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class DiceLine(Pane):
    def __init__(self, seat: LiveSeat) -> None:
        self._seat, self._dice = seat, Row(gap=0)
        self.line = _Line(words.ROLL_OR_WRITE, words.ROLL_OR_WRITE, Type.SMALL)
        self.line.setMaxLength(LONGEST_LINE)
        self.line.returnPressed.connect(self._write)
        self.secret = _Chip("Secret", self._toggle, look=Look.BARE, ink=theme.BLUE, repeatable=True)
        self.whisper = _Chip("", self._turn, look=Look.BARE, ink=theme.BLUE, repeatable=True)
        self.speaker = _Line(words.SPEAK_AS, words.SPEAK_AS, Type.SMALL)
        self.speaker.setMaxLength(LONGEST_NAME)
        self.speaker.returnPressed.connect(self.line.setFocus)
        self._hearers: Sequence[Hearer] = ()
        self._to: Hearer | None = None
        self._quick = Pane(self._dice)
        voice = Pane(Row(Grow(self.speaker), self.whisper, self.secret, gap=4), height=32)
        self._box = Row(Grow(Pane(Row(self.line), height=32)), voice, self._quick, gap=4)
        super().__init__(self._box)
        Hotkey(self, WRITE, self.line.setFocus)

    def set(self, script: Script, may_hide: bool, stacked: bool) -> None:
        """`stacked` puts the dice on a line of their own, where there is height to spare."""
        flow, dice, self._hearers = QBoxLayout.Direction, script.dice, script.hearers
        self._box.setDirection(flow.BottomToTop if stacked else flow.LeftToRight)
        self._fit()
        self.setVisible(bool(dice))
        self.secret.setVisible(may_hide)
        self.speaker.setVisible(may_hide)
        self.secret.set(lit=self.secret.lit and may_hide)
        if not may_hide:
            self.speaker.clear()
        self._draw_whisper()
        chips = (_Chip(die, partial(self._roll, die), look=Look.BARE) for die in dice)
        self._dice.refill_for(dice, chips)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        beside = self._box.direction() == QBoxLayout.Direction.LeftToRight
        needed = (640 if self.speaker.isVisible() else 500) if beside else 250
        self._quick.setVisible(self.width() >= px(needed))
        self.speaker.setMaximumWidth(px(110) if beside else self.width())

    def _toggle(self) -> None:
        self.secret.set(lit=not self.secret.lit, detail="" if self.secret.lit else "On")

    @property
    def _hearer(self) -> Hearer | None:
        """The person who was chosen, wherever they sit now."""
        chosen = (each for each in self._hearers if self._to and each.person == self._to.person)
        return next(chosen, None)

    def _turn(self) -> None:
        """To each who can be whispered to, and then back to the whole table."""
        circle = [None, *self._hearers, None]
        self._to = None if self._to and not self._hearer else circle[circle.index(self._hearer) + 1]
        self._draw_whisper()

    def _draw_whisper(self) -> None:
        label = self._hearer.label if self._hearer else words.NOBODY if self._to else words.WHISPER
        self.whisper.set(label, lit=bool(self._to))
        self.whisper.setVisible(bool(self._hearers or self._to))

    def _saying(self, text: str) -> Write:
        """A whisper to somebody who has left is refused. It is never said aloud instead."""
        to = self._hearer.seat if self._hearer else "nobody" if self._to else ""
        return Write(text, self.secret.lit, self.speaker.text(), to)

    def _roll(self, die: str) -> None:
        self._seat.send(self._saying(die))

    def _write(self) -> None:
        """What is refused stays in the line, to be mended."""
        typed = self.line.text()

        def taken() -> None:
            if self.line.text() == typed:
                self.line.clear()

        if typed.strip():
            self._seat.submit(self._saying(typed), taken)
        self.window().setFocus()
