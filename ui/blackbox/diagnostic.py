"""The list of subsystems and warnings: the mech's own mind, and the pilot's HUD."""

from collections.abc import Callable, Iterator
from itertools import groupby

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QLabel, QSizePolicy

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.scenario import DOOR, POWER_CORE, SEAT, UPLINK, VITALS
from blackbox.games.blackbox.view import SeenSubsystem, View
from ui.blackbox.actions import OPERATE
from ui.look import theme
from ui.look.theme import Type, px
from ui.widgets.button import Button
from ui.widgets.layout import Column, Grow, Pane, Row
from ui.widgets.paint import RIGHT, painting, write

_FOR_GOOD = {SEAT: "Eject", UPLINK: "Upload"}
_SWITCH_WIDTH = 146


class _Line(QLabel):
    """Painted, but a label underneath, so that a screen reader finds its text."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text)
        self.printed = True
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def refresh(self, view: View) -> None: ...

    def draw(self, painter: QPainter) -> None: ...

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.printed:
            with painting(self) as painter:
                self.draw(painter)


class _Heading(_Line):
    def draw(self, painter: QPainter) -> None:
        write(painter, self.rect(), self.text().upper(), Type.CAPTION, theme.DIM)
        painter.fillRect(px(104), self.height() // 2, self.width(), 1, theme.LINE)


class _Warning(_Line):
    def __init__(self, index: int) -> None:
        super().__init__()
        self._index, self._ink = index, theme.RED

    def refresh(self, view: View) -> None:
        alive = self._index == 2 and VITALS in view.on  # BB-16
        self._ink = theme.GREEN if alive else theme.RED
        self.setText("Life signs found" if alive else view.warnings[self._index])

    def draw(self, painter: QPainter) -> None:
        if self.text():
            y, reach = self.height() / 2, px(5)
            _triangle(
                painter, self._ink, (px(6), y + reach), (px(18), y + reach), (px(12), y - reach)
            )
            write(
                painter, self.rect().adjusted(px(26), 0, 0, 0), self.text(), Type.SMALL, self._ink
            )


class _Subsystem(_Line):
    def __init__(self, seen: SeenSubsystem, send: Callable[[c.Command], None] | None) -> None:
        super().__init__()
        self._seen, self._compact = seen, send is None
        self._repairing = False
        self._command: c.Command = c.Activate(seen.id)
        self.switch: Button | None = None
        if send and seen.id in OPERATE:
            final = seen.id in _FOR_GOOD
            ink = theme.RED if final else theme.GREEN
            self.switch = Button(
                "", lambda: send(self._command), OPERATE[seen.id], ink=ink, hold=final
            )
            self.switch.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._socket = Pane(Row(self.switch), width=_SWITCH_WIDTH)
            self.setLayout(Row(Grow(), self._socket, margin=(0, 1)))

    def refresh(self, view: View) -> None:
        seen = view.subsystem(self._seen.id)
        repairing = view.repair is not None and view.repair.subsystem == seen.id
        self._seen, self._repairing = seen, repairing
        odds = f", {seen.probability}%" if self._has_odds else ""
        self.setText(f"{seen.name}: {seen.status}{odds}{', under repair' if repairing else ''}")
        if self.switch:
            on = seen.id in view.on
            self._command = c.Deactivate(seen.id) if on else c.Activate(seen.id)
            states = ("Open it", "OPEN") if seen.id == DOOR else ("Turn on", "ON")
            self.switch.set(_FOR_GOOD.get(seen.id, states[on]), lit=on or self.switch.hold)
            self.switch.setAccessibleName(f"{seen.name}: {self.switch.label}")
            self.switch.setVisible(self._command in view.offers)

    @property
    def _has_odds(self) -> bool:
        return self._seen.status != "WORKING" and self._seen.probability is not None

    @property
    def _ink(self) -> QColor:
        if self._seen.status == "WORKING":
            return theme.GREEN
        if self._seen.reachable:
            return theme.AMBER
        return theme.RED if self._seen.id == POWER_CORE else theme.DIM

    def draw(self, painter: QPainter) -> None:
        ink, height, right = self._ink, self.height(), self.width() - px(6)
        if self._repairing:
            painter.fillRect(self.rect(), theme.tint(theme.AMBER, 0.12))
            y, reach = height / 2, px(4)
            _triangle(painter, ink, (px(9), y - reach), (px(9), y + reach), (px(16), y))
        status = right - px(116 if self._compact else 78 + _SWITCH_WIDTH - 4)
        kind = Type.SMALL if self._compact else Type.BODY
        write(painter, QRect(px(26), 0, status - px(30), height), self._seen.name, kind, ink)
        write(painter, QRect(status, 0, px(80), height), self._seen.status or "", Type.STATUS, ink)
        if self._has_odds:
            odds = self._seen.probability or 0
            write(painter, QRect(0, 0, right, height), f"{odds}%", kind, ink, RIGHT)
            if not self._compact:
                bar = QRect(status + px(84), height // 2 - px(3), px(88), px(6))
                painter.fillRect(bar, theme.tint(ink, 0.17))
                painter.fillRect(bar.adjusted(0, 0, -round(bar.width() * (1 - odds / 100)), 0), ink)


def _triangle(painter: QPainter, ink: QColor, *corners: tuple[float, float]) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))


class Diagnostic(Pane):
    """With `send` it is the mech's, with switches. Without, it is the HUD's, in two columns."""

    def __init__(self, view: View, send: Callable[[c.Command], None] | None) -> None:
        self.lines = list(_lines(view, send))
        half = len(self.lines) if send else (len(self.lines) + 1) // 2
        columns = [part for part in (self.lines[:half], self.lines[half:]) if part]
        super().__init__(Row(*(Grow(Column(*map(Grow, part), gap=0)) for part in columns), gap=14))
        self.setAccessibleName("Diagnostic")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def refresh(self, view: View) -> None:
        for line in self.lines:
            line.refresh(view)
        self.setAccessibleDescription(". ".join(line.text() for line in self.lines))

    def print_up_to(self, count: int) -> None:
        for index, line in enumerate(self.lines):
            if line.printed != (index < count):
                line.printed = index < count
                line.update()


def _lines(view: View, send: Callable[[c.Command], None] | None) -> Iterator[_Line]:
    yield _Warning(0)
    reactor = [_Warning(1)]
    for group, subsystems in groupby(view.subsystems, lambda each: each.group):
        if group == "cockpit" and reactor:
            yield reactor.pop()
        if send:
            yield _Heading(str(group))
        yield from (_Subsystem(each, send) for each in subsystems)
    yield from reactor
    yield _Warning(2)
