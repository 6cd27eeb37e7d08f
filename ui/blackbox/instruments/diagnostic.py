"""The list of subsystems and warnings: the mech's own mind, and the pilot's HUD."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from blackbox.games.blackbox.script import parts
from ui.blackbox.actions import BY_ID
from ui.blackbox.scene import INKS, Press
from ui.look import theme
from ui.look.theme import Type, px
from ui.widgets.button import Button
from ui.widgets.layout import Column, Grow, Pane, Row
from ui.widgets.paint import RIGHT, fill_polygon, overflow, painting, text_width, write

_SWITCH_WIDTH = 156


class _Line(QLabel):
    """Painted, but a label underneath, so that a screen reader finds its text."""

    def __init__(self, row: parts.Row, press: Press | None) -> None:
        super().__init__()
        self.printed = True
        self._row, self._press = row, press
        self._switch: parts.Act | None = None
        self._socket = Row()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(Row(Grow(), Pane(self._socket, width=_SWITCH_WIDTH), margin=(0, 1)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    @property
    def _words(self) -> tuple[QRect, Type]:
        """Where the row's text goes, and in what type."""
        box = self.rect().adjusted(px(26), 0, 0, 0)
        if self._row.kind == "subsystem":
            box.setRight(self._status_left - px(4))
            if self._press and text_width(self._row.text, Type.BODY) <= box.width():
                return box, Type.BODY
        return box, Type.SMALL

    @property
    def _status_left(self) -> int:
        return self.width() - px(80 + _SWITCH_WIDTH if self._press else 112)

    def _make_room(self) -> None:
        box, kind = self._words
        more = overflow(self._row.text, kind, box.width())
        self.setMinimumHeight(px(22 if self._press else 18) + more)

    def draw(self, row: parts.Row) -> None:
        self._row = row
        if self.isVisible():
            self._make_room()
        self.setText(row.spoken or row.text)
        if row.switch != self._switch:
            self._switch = row.switch
            self._socket.refill([self._button(row.switch)] if row.switch else [])

    def _button(self, act: parts.Act) -> Button:
        press, ink = self._press, INKS[act.tone]
        assert press
        button = Button(
            act.label, lambda: press(act), BY_ID[act.key], ink=ink, lit=act.lit, hold=act.hold
        )
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        button.setAccessibleName(f"{self._row.text}: {act.label}")
        return button

    def paintEvent(self, event: QPaintEvent) -> None:
        paint = {"heading": self._heading, "warning": self._warning, "subsystem": self._subsystem}
        if self.printed:
            with painting(self) as painter:
                paint[self._row.kind](painter, INKS[self._row.tone])

    def _heading(self, painter: QPainter, ink: QColor) -> None:
        write(painter, self.rect(), self._row.text.upper(), Type.CAPTION, ink)
        painter.fillRect(px(104), self.height() // 2, self.width(), 1, theme.LINE)

    def _warning(self, painter: QPainter, ink: QColor) -> None:
        if self._row.text:
            y, reach = self.height() / 2, px(5)
            corners = (px(6), y + reach), (px(18), y + reach), (px(12), y - reach)
            fill_polygon(painter, ink, corners)
            write(painter, self._words[0], self._row.text, Type.SMALL, ink)

    def _subsystem(self, painter: QPainter, ink: QColor) -> None:
        row, compact = self._row, self._press is None
        height, right = self.height(), self.width() - px(6)
        if row.repairing:
            painter.fillRect(self.rect(), theme.tint(theme.AMBER, 0.12))
            y, reach = height / 2, px(4)
            fill_polygon(painter, ink, [(px(9), y - reach), (px(9), y + reach), (px(16), y)])
        status, (box, fitting) = self._status_left, self._words
        kind = Type.SMALL if compact else Type.BODY
        write(painter, box, row.text, fitting, ink)
        write(painter, QRect(status, 0, px(80), height), row.status, Type.STATUS, ink)
        if row.odds is not None:
            write(painter, QRect(0, 0, right, height), f"{row.odds}%", kind, ink, RIGHT)
            if not compact:
                bar = QRect(status + px(84), height // 2 - px(3), px(88), px(6))
                painter.fillRect(bar, theme.tint(ink, 0.17))
                bar.setWidth(round(bar.width() * row.odds / 100))
                painter.fillRect(bar, ink)


class Diagnostic(Pane):
    """With `press` it is the mech's, with switches. Without, it is the HUD's, in two columns."""

    def __init__(self, rows: Sequence[parts.Row], press: Press | None) -> None:
        self._shown = [n for n, row in enumerate(rows) if press or row.kind != "heading"]
        self.lines = [_Line(rows[n], press) for n in self._shown]
        half = len(self.lines) if press else (len(self.lines) + 1) // 2
        columns = [part for part in (self.lines[:half], self.lines[half:]) if part]
        stacks = (Grow(Column(*map(Grow, part), gap=0)) for part in columns)
        super().__init__(Row(*stacks, gap=14, fold=900))
        self.setAccessibleName("Diagnostic")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def draw(self, rows: Sequence[parts.Row]) -> None:
        for n, line in zip(self._shown, self.lines, strict=True):
            line.draw(rows[n])
        self.setAccessibleDescription(". ".join(line.text() for line in self.lines))

    def print_up_to(self, count: int) -> None:
        for index, line in enumerate(self.lines):
            if line.printed != (index < count):
                line.printed = index < count
                line.update()
