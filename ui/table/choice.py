"""Buttons for offers and options: what each is, and under that its cost or its odds."""

from collections.abc import Callable
from typing import Self

from PySide6.QtCore import QRect, QSize, Signal
from PySide6.QtGui import QColor, QEnterEvent, QFocusEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from blackbox.engine.table.screen.choices import Choice
from ui.desktop.actions import ACT, KeyAction
from ui.look import theme
from ui.look.theme import Type, px
from ui.table.text import height_of, write_wrapped
from ui.widgets.button import Button, Look
from ui.widgets.paint import text_width, write

HEIGHT = 46
_PADDING = 11


class Pointable(Button):
    pointed = Signal()
    """The mouse or the focus has come to it."""

    def enterEvent(self, event: QEnterEvent) -> None:
        super().enterEvent(event)
        self.pointed.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.pointed.emit()


class ChoiceButton(Pointable):
    POLICY = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def __init__(
        self,
        label: str,
        do: Callable[[], object],
        key: KeyAction | None = None,
        *,
        detail: str = "",
        lit: bool = False,
        grave: bool = False,
        faint: bool = False,
        repeatable: bool = False,
    ) -> None:
        super().__init__(
            label,
            do,
            key,
            look=Look.TILE,
            ink=theme.RED if grave else theme.AMBER,
            lit=lit,
            detail=detail,
            hold=grave,
            repeatable=repeatable,
        )
        self._faint = faint
        self.setSizePolicy(self.POLICY)

    @classmethod
    def of(
        cls, choice: Choice, take: Callable[[Choice], object], key: KeyAction | None = None
    ) -> Self:
        button = cls(
            choice.label,
            lambda: take(choice),
            key,
            detail=choice.detail,
            lit=key == ACT,
            grave=choice.grave and not choice.barred,
            faint=bool(choice.barred),
        )
        button.meaning = f"{choice.id} {choice.command}"
        return button

    @property
    def _indent(self) -> int:
        return text_width(self.hint, Type.STATUS) + px(7) if self.hint else 0

    def sizeHint(self) -> QSize:
        words = max(text_width(self.label, Type.BODY), text_width(self.detail, Type.TAG))
        return QSize(words + self._indent + 2 * px(_PADDING), px(HEIGHT))

    def paint_tile(self, painter: QPainter, box: QRect, ink: QColor) -> None:
        box = self.rect().adjusted(px(_PADDING), 0, 1 - px(_PADDING), 0)
        write(painter, box, self.hint, Type.STATUS, ink if self.lit else theme.DIM)
        box.setLeft(box.left() + self._indent)
        self._paint_words(painter, box, theme.DIM if self._faint else ink)

    def _paint_words(self, painter: QPainter, box: QRect, ink: QColor) -> None:
        if self.detail:
            write(painter, box.translated(0, px(10)), self.detail, Type.TAG, theme.DIM)
            box.translate(0, -px(8))
        write(painter, box, self.label, Type.BODY, ink)


class ListedChoice(ChoiceButton):
    """For a narrow column: its words wrap."""

    POLICY = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    POLICY.setHeightForWidth(True)

    def heightForWidth(self, width: int) -> int:
        room = width - self._indent - 2 * px(_PADDING) + 1
        words = height_of(self.label, Type.SMALL, room) + height_of(self.detail, Type.TAG, room)
        return words + px(14)

    def sizeHint(self) -> QSize:
        return QSize(px(100), px(30))

    def _paint_words(self, painter: QPainter, box: QRect, ink: QColor) -> None:
        box.translate(0, px(7))
        box.translate(0, write_wrapped(painter, box, self.label, Type.SMALL, ink))
        write_wrapped(painter, box, self.detail, Type.TAG, theme.DIM)


class Chip(ListedChoice):
    """As narrow as its label."""

    def sizeHint(self) -> QSize:
        return QSize(text_width(self.label, Type.SMALL) + self._indent + 2 * px(_PADDING), px(30))
