"""The recent log: what happened, and under it the sums."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPalette, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit

from blackbox.engine.table.view import LogLine
from ui.look import theme
from ui.look.theme import Type, px
from ui.table.gauges import INKS
from ui.widgets.layout import Column, Plate


class Log(Plate):
    def __init__(self) -> None:
        self.text = QTextEdit(readOnly=True)
        super().__init__(Column(self.text, margin=(14, 8)))
        self._lines: Sequence[LogLine] = ()
        self.text.setAccessibleName("Log")
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.setMinimumHeight(1)
        palette = self.text.palette()
        palette.setColor(QPalette.ColorRole.Base, theme.CLEAR)
        palette.setColor(QPalette.ColorRole.PlaceholderText, theme.DIM)
        self.text.setPalette(palette)
        self.text.setPlaceholderText("Nothing has happened yet.")
        self.text.verticalScrollBar().rangeChanged.connect(self._follow)
        self._write()
        theme.scale.changed.connect(self._write)

    def sizeHint(self) -> QSize:
        return QSize(0, px(130))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def set(self, lines: Sequence[LogLine]) -> None:
        if lines != self._lines:
            self._lines = lines
            self._write()

    def _follow(self) -> None:
        self.text.verticalScrollBar().setValue(self.text.verticalScrollBar().maximum())

    def _write(self) -> None:
        """Through a cursor, which never reads text as markup."""
        self.text.clear()
        self.text.setFont(theme.font(Type.SMALL))
        cursor, after_heading = self.text.textCursor(), False
        latest = max((line.number for line in self._lines if line.heading), default=0)
        cursor.beginEditBlock()
        for line in self._lines:
            if line.heading or after_heading or cursor.atStart():
                _begin_block(cursor, line.heading)
            style = QTextCharFormat()
            style.setFont(theme.font(Type.BODY if line.heading else Type.SMALL))
            style.setFontStrikeOut(line.struck)
            quiet = line.struck or (line.tone == "plain" and line.number < latest)
            style.setForeground(
                theme.DIM if quiet else theme.BLUE if line.secret else INKS[line.tone]
            )
            text = f"[{line.text}]" if line.secret else line.text
            cursor.insertText(text if line.heading or text[-1] in ".”]" else f"{text}.", style)
            cursor.insertText(" ")
            after_heading = line.heading
        cursor.endEditBlock()
        self._follow()


def _begin_block(cursor: QTextCursor, heading: bool) -> None:
    block = QTextBlockFormat()
    block.setTopMargin(px(8 if heading else 1))
    block.setLeftMargin(0 if heading else px(18))
    block.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    if cursor.atStart():
        cursor.setBlockFormat(block)
    else:
        cursor.insertBlock(block)
