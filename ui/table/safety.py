"""The safety tools: the paused table, and the list of Lines and Veils."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from PySide6.QtCore import QEvent, QTimer

from blackbox.engine.table.messages import AddLimit, Pause, RemoveLimit, Resume
from blackbox.engine.table.seating import LONGEST_LIMIT
from blackbox.engine.table.view import Limit, Page, View
from ui.desktop import keys
from ui.desktop.announcer import announce
from ui.look import theme
from ui.look.theme import Type
from ui.seats.live import LiveSeat
from ui.table import words
from ui.table.layer import Layer, x_card
from ui.table.undo import UndoButton
from ui.widgets.button import Button, Look
from ui.widgets.field import Field
from ui.widgets.header import FullPage, Header
from ui.widgets.label import Label, Prose, heading
from ui.widgets.layout import Column, Grow, Item, Row, Scroll, centred
from ui.widgets.paint import CENTRE
from ui.window.main import Window

_KINDS: dict[Literal["line", "veil"], str] = {"line": words.LINES, "veil": words.VEILS}


class PauseLayer(FullPage):
    _done = False

    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._window = window
        self.title = Label(kind=Type.FIGURE, ink=theme.AMBER, align=CENTRE)
        self._meaning = Prose(kind=Type.LEAD, align=CENTRE)
        buttons = [
            Button(words.LIMITS, lambda: window.open_over(LimitsLayer(seat, window))),
            Button(words.GO_ON, lambda: seat.send(Resume()), keys.ACT, hold=True, lit=True),
        ]
        self.undo = UndoButton(seat)
        foot = Row(Grow(), self.undo, *buttons, Grow())
        body = Column(Grow(), self.title, self._meaning, foot, Grow(), gap=28)
        header = Header("The table is paused", x_card(seat))
        super().__init__(header, Grow(centred(body, 700)))

    def read(self, pause: Page) -> None:
        if (meaning := " ".join(pause.paragraphs)) != self._meaning.text():
            self.title.setText(pause.title.upper())
            self._meaning.setText(meaning)
            announce(self, f"{pause.title}. {meaning}")

    def finish(self) -> None:
        """Closes it now if it is on top, and otherwise when it is uncovered."""
        self._done = True
        if self._window.top is self:
            self._window.close_over(self)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self._done and event.type() == QEvent.Type.EnabledChange:
            QTimer.singleShot(0, self, self.finish)


class LimitsLayer(Layer):
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self.field = Field("A subject", words.A_SUBJECT)
        self.field.setMaxLength(LONGEST_LIMIT)
        self.field.returnPressed.connect(partial(self._add, "line"))
        self._list = Column(gap=6)
        self._added = ""
        adding = Row(
            Grow(self.field),
            Button(words.ADD_LIMIT.format(kind="Line"), partial(self._add, "line")),
            Button(words.ADD_LIMIT.format(kind="Veil"), partial(self._add, "veil")),
        )
        super().__init__(seat, window, words.LIMITS, adding, Grow(Scroll(self._list)))
        self.setFocusProxy(self.field)
        seat.changed.connect(self._refresh)
        seat.refused.connect(self._give_back)
        self._refresh()

    def _add(self, kind: Literal["line", "veil"]) -> None:
        self._added = self.field.text()
        self._seat.insist(AddLimit(kind, self._added))
        self.field.clear()

    def _give_back(self) -> None:
        """After a refusal, which must not cost what was typed."""
        self.field.setText(self.field.text() or self._added)

    def _remove(self, limit: Limit) -> None:
        self._added = ""
        self._seat.send(RemoveLimit(limit.text, limit.kind))

    def _refresh(self) -> None:
        view = self._seat.view
        self._list.refill_for((view.gm, view.limits), self._rows(view))

    def _rows(self, view: View) -> Iterator[Item]:
        for kind, title in _KINDS.items():
            label = words.INVOKE_LIMIT.format(kind=kind.title())
            invoke = Button(label, partial(self._seat.insist, Pause(kind)))
            yield Row(Grow(heading(title)), invoke, margin=(0, 8))
            for limit in (each for each in view.limits if each.kind == kind):
                remove = partial(self._remove, limit)
                buttons = [Button("Remove", remove, look=Look.BARE, hold=True)] if view.gm else []
                yield Row(Grow(Prose(limit.text)), *buttons)
        yield Grow()
