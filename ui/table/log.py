"""The log: what happened, and under it the sums. Scrolling to its top asks for what came before."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QPalette, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit

from blackbox.engine.table.view import LogLine
from blackbox.engine.table.words import sentence
from ui.look import theme
from ui.look.theme import Type, px
from ui.table import words
from ui.table.text import INKS
from ui.widgets.layout import SCROLL_BAR


class Log(QTextEdit):
    earlier_wanted = Signal(int)
    """The number of its first line."""

    def __init__(self, name: str = "Log", empty: str = words.EMPTY_LOG) -> None:
        super().__init__(readOnly=True)
        self.lines: list[LogLine] = []
        self._at_the_end = True
        self._when = ""
        self.setAccessibleName(name)
        self.setPlaceholderText(empty)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setUndoRedoEnabled(False)
        palette = self.palette()
        palette.setColor(QPalette.ColorRole.Base, theme.CLEAR)
        palette.setColor(QPalette.ColorRole.PlaceholderText, theme.DIM)
        self.setPalette(palette)
        self._bar = self.verticalScrollBar()
        self._bar.setStyleSheet(SCROLL_BAR)
        self._bar.rangeChanged.connect(self._follow)
        self._bar.actionTriggered.connect(self._on_scroll)
        self._rewrite()
        theme.scale.changed.connect(self._rewrite)

    def sizeHint(self) -> QSize:
        return QSize(0, px(90))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, px(24))

    def follow(self, recent: Sequence[LogLine]) -> None:
        """Takes a view's lines. It keeps earlier ones, unless an undo may have struck them."""
        first = recent[0].number if recent else 0
        known = [line for line in self.lines if line.number >= first]
        if known and known == list(recent[: len(known)]):
            self._append(recent[len(known) :])
        elif self.lines != list(recent):
            self.replace(recent)

    def replace(self, lines: Sequence[LogLine]) -> None:
        self.lines, self._at_the_end = list(lines), True
        self._rewrite()

    def prepend(self, lines: Sequence[LogLine]) -> None:
        """What is being read stays where it is."""
        first = self.lines[0].number if self.lines else 0
        if earlier := [line for line in lines if line.number < first]:
            below = self._bar.maximum() - self._bar.value()
            self.lines[:0] = earlier
            self._rewrite()
            self.document().documentLayout().blockBoundingRect(self.document().lastBlock())
            self._bar.setValue(self._bar.maximum() - below)

    def _on_scroll(self) -> None:
        position = self._bar.sliderPosition()
        self._at_the_end = position >= self._bar.maximum()
        if position == 0 and self._bar.value() and self.lines[0].number > 1:
            self.earlier_wanted.emit(self.lines[0].number)

    def _follow(self) -> None:
        if self._at_the_end:
            self._bar.setValue(self._bar.maximum())

    def _rewrite(self) -> None:
        lines, self.lines, self._when = self.lines, [], ""
        self.clear()
        self.setFont(theme.font(Type.SMALL))
        self._append(lines)

    def _append(self, lines: Sequence[LogLine]) -> None:
        """Through a cursor, which never reads text as markup."""
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for line in lines:
            if line.when and line.when != self._when:
                self._when = line.when
                _begin_block(cursor, above=12)
                cursor.insertText(line.when.upper(), _style(Type.CAPTION, theme.AMBER))
            if line.heading:
                _begin_block(cursor, above=6)
            elif not self.lines or self.lines[-1].heading:
                _begin_block(cursor, above=1, indent=18)
            ink = theme.DIM if line.struck else theme.BLUE if line.secret else INKS[line.tone]
            style = _style(Type.BODY if line.heading else Type.SMALL, ink)
            style.setFontStrikeOut(line.struck)
            text = line.text if line.heading else sentence(line.text)
            cursor.insertText(f"[{text}] " if line.secret else f"{text} ", style)
            self.lines.append(line)
        cursor.endEditBlock()
        self._follow()


def _style(kind: Type, ink: QColor) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFont(theme.font(kind))
    style.setForeground(ink)
    return style


def _begin_block(cursor: QTextCursor, above: int, indent: int = 0) -> None:
    block = QTextBlockFormat()
    block.setTopMargin(px(above))
    block.setLeftMargin(px(indent))
    block.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    if cursor.atStart():
        cursor.setBlockFormat(block)
    else:
        cursor.insertBlock(block)
