"""The bar at the foot of the table: one line that says what is wanted, and the choices."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QElapsedTimer
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from ui.desktop import keys
from ui.desktop.announcer import announce
from ui.desktop.keys import Action, names_of
from ui.look import theme
from ui.look.theme import Type, px
from ui.table.choice import HEIGHT, ChoiceButton
from ui.table.flow import Flow
from ui.table.keys import CHOICES, X_CARD
from ui.widgets.field import Field
from ui.widgets.label import Label, Prose
from ui.widgets.layout import Column, Grow, Pane, Plate, Row


class Pick(NamedTuple):
    label: str
    do: Callable[[], object]
    detail: str = ""
    key: Action | None = None
    """With none, it gets the next number, if the bar is numbered."""
    grave: bool = False
    faint: bool = False
    pointed: Callable[[], object] = lambda: None
    numbered: bool = True
    """The usual choice is not, so that no number shifts while its own key is wanted elsewhere."""


class Entry(NamedTuple):
    """A line to type in, ahead of the choices."""

    id: int
    placeholder: str
    submit: Callable[[str], object]
    width: int
    focus: bool
    figures: bool = False


class EntryField(Field):
    """What it has no use for stays the table's: a leading space, the X-Card among figures."""

    figures = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        x_card = self.figures and X_CARD.key in names_of(event)
        if x_card or (event.text() == " " and not self.text()):
            event.ignore()
        else:
            super().keyPressEvent(event)


class Bar(Plate):
    def __init__(self) -> None:
        self.text, self.choices = Prose(kind=Type.LEAD), Flow(gap=6)
        self.small_print = Prose(kind=Type.TAG, ink=theme.DIM)
        rows = Column(self.text, self.small_print, self.choices, Grow(), gap=5, margin=(14, 8))
        super().__init__(rows)
        self.entry: Field | None = None
        self._entry_id = 0
        self._picks: Sequence[Pick] = ()
        self._faces: object = None
        self._settling = QElapsedTimer()
        self.setAccessibleName("Choices")

    def _rescale(self) -> None:
        self.setMinimumHeight(px(HEIGHT + 47))

    def set(
        self,
        text: str,
        picks: Sequence[Pick],
        entry: Entry | None = None,
        *,
        subject: str = "",
        ink: QColor | None = None,
        numbered: bool = True,
        small_print: str = "",
    ) -> None:
        """`subject` names the unit whose choices come first."""
        if text != self.text.text():
            announce(self, text)
        self.text.set(text, ink or theme.BONE)
        self.small_print.tell(small_print)
        self.light(ink)
        self._picks = picks
        faces = (
            entry and entry.id,
            subject,
            numbered,
            [(pick.label, *pick[2:6]) for pick in picks],
        )
        if faces != self._faces:  # Otherwise a held key stays held, and typing stays typed.
            self._faces = faces
            self._rebuild(entry, subject, iter(CHOICES if numbered else ()))

    def _rebuild(self, entry: Entry | None, subject: str, numbers: Iterator[Action]) -> None:
        self._settling.start()
        widgets: list[QWidget] = []
        for index, pick in enumerate(self._picks):
            button = ChoiceButton(
                pick.label,
                partial(self._press, index),
                pick.key or (next(numbers, None) if pick.numbered else None),
                detail=pick.detail,
                lit=pick.key == keys.ACT,
                grave=pick.grave,
                faint=pick.faint,
            )
            button.pointed.connect(partial(self._point, index))
            widgets.append(button)
        if self.isAncestorOf(self.window().focusWidget()):
            self.window().setFocus()  # Or it would slide to a neighbour, for Enter to press.
        typed = self.entry.text() if self.entry and entry and entry.id == self._entry_id else ""
        self.entry = None
        if entry:
            self._entry_id = entry.id
            self.entry = field = EntryField(self.text.text(), entry.placeholder)
            field.figures = entry.figures
            field.setText(typed)
            field.returnPressed.connect(lambda: entry.submit(field.text()))
            widgets.insert(0, Pane(Row(field), width=entry.width, height=HEIGHT))
        if subject:
            name = Label(subject.upper(), Type.STATUS, theme.AMBER)
            widgets.insert(0, Pane(Row(name), width=min(9 * len(subject) + 8, 370), height=HEIGHT))
        self.choices.fill(widgets)
        if self.entry and entry and entry.focus and self.isEnabled():
            self.entry.setFocus()

    def _point(self, index: int) -> None:
        if index < len(self._picks):
            self._picks[index].pointed()

    def _press(self, index: int) -> None:
        """A press that comes hard on another, or on a change of choices, was meant for the old."""
        if self._settling.elapsed() >= QApplication.doubleClickInterval() // 2:
            self._settling.start()
            self._picks[index].do()
