"""One fact on a sheet, in each of its looks."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from blackbox.engine.table.screen.faces import spoken
from blackbox.engine.table.view import Fact
from ui.look import theme
from ui.look.theme import Type, px
from ui.table import words
from ui.table.choice import Pointable
from ui.table.gauges import paint_gauge
from ui.table.text import INKS, height_of, line_height, write_wrapped
from ui.widgets.paint import CENTRE, RIGHT, painting, plate, text_width, write


class FactButton(Pointable):
    FRAMED = True
    """It has a plate even while nothing can be done with it."""

    def __init__(self) -> None:
        super().__init__("")
        self.fact, self.editing = Fact(""), False
        self.neighbours: tuple[Fact, ...] = ()
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_fact(self, fact: Fact, neighbours: tuple[Fact, ...], editing: bool) -> None:
        if (fact, neighbours, editing) == (self.fact, self.neighbours, self.editing):
            return
        self.fact, self.neighbours, self.editing = fact, neighbours, editing
        self.set(spoken(fact), detail=fact.meaning)
        live = fact.offer or fact.editor
        self.setCursor(Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for box in self.findChildren(QLineEdit):
            box.setGeometry(self.rect())

    def sizeHint(self) -> QSize:
        return QSize(px(50), self.heightForWidth(self.width()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        fact = self.fact
        roused = self.hasFocus() or (self.underMouse() and bool(fact.offer or fact.editor))
        with painting(self) as painter:
            if self.editing and fact.editor:
                plate(painter, self.rect(), theme.tint(theme.BLUE, 0.9 if roused else 0.55))
            elif roused:
                plate(painter, self.rect(), theme.AMBER, theme.tint(theme.AMBER, 0.1))
            elif fact.offer:
                plate(painter, self.rect(), theme.tint(theme.AMBER, 0.4))
            elif self.FRAMED:
                plate(painter, self.rect())
            self.paint_fact(painter, INKS[fact.tone])

    def paint_fact(self, painter: QPainter, ink: QColor) -> None:
        raise NotImplementedError


class Gauge(FactButton):
    FRAMED = False

    def heightForWidth(self, width: int) -> int:
        return px(24)

    def paint_fact(self, painter: QPainter, ink: QColor) -> None:
        box = self.rect().adjusted(px(4), 0, -px(4), 0)
        paint_gauge(painter, box, self.fact, Type.SMALL, self.neighbours)


class Stat(FactButton):
    def heightForWidth(self, width: int) -> int:
        return px(48)

    def paint_fact(self, painter: QPainter, ink: QColor) -> None:
        box = self.rect()
        write(painter, box.translated(0, -px(11)), self.fact.label, Type.TAG, theme.DIM, CENTRE)
        write(painter, box.translated(0, px(8)), self.fact.text, Type.LEAD, ink, CENTRE)


class FactLine(FactButton):
    """The label at the left and the text at the right, or under it where both will not fit."""

    def _abreast(self, width: int) -> bool:
        both = text_width(self.fact.label, Type.SMALL) + text_width(self.fact.text, Type.TAG)
        return both + px(26) <= width

    def heightForWidth(self, width: int) -> int:
        room = width - px(18)
        below = 0 if self._abreast(width) else height_of(self.fact.text, Type.TAG, room)
        return height_of(self.fact.label, Type.SMALL, room) + below + px(10)

    def paint_fact(self, painter: QPainter, ink: QColor) -> None:
        box = self.rect().adjusted(px(9), px(5), -px(9), 0)
        top = write_wrapped(painter, box, self.fact.label, Type.SMALL, ink)
        if self._abreast(self.width()):
            line = QRect(box.left(), box.top(), box.width(), line_height(Type.SMALL))
            write(painter, line, self.fact.text, Type.TAG, theme.DIM, RIGHT)
        else:
            write_wrapped(painter, box.translated(0, top), self.fact.text, Type.TAG, theme.DIM)


class FactNote(FactButton):
    FRAMED = False

    @property
    def _body(self) -> str:
        blank = words.PRESS_TO_WRITE if self.fact.editor else ""
        return f"{self.fact.text} {self.fact.meaning}".strip() or blank

    def heightForWidth(self, width: int) -> int:
        room = width - px(8)
        label = height_of(self.fact.label, Type.TAG, room)
        return label + height_of(self._body, Type.SMALL, room) + px(4)

    def paint_fact(self, painter: QPainter, ink: QColor) -> None:
        fact, box = self.fact, self.rect().adjusted(px(4), px(2), -px(4), 0)
        label = theme.DIM if fact.tone == "plain" else ink
        top = write_wrapped(painter, box, fact.label, Type.TAG, label)
        body = theme.BONE if fact.text or fact.meaning else theme.DIM
        write_wrapped(painter, box.translated(0, top), self._body, Type.SMALL, body)
