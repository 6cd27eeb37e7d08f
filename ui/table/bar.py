"""The bar at the foot of the table: one line that says what is wanted, and the choices."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from blackbox.engine.table.screen.choices import Choice
from blackbox.engine.table.screen.script import Blank
from blackbox.engine.table.view import Tone
from ui.desktop.announcer import announce
from ui.desktop.keys import names_of
from ui.look import theme
from ui.look.theme import Type, px
from ui.table.choice import HEIGHT, ChoiceButton
from ui.table.flow import Flow
from ui.table.hand import Keyed
from ui.table.keys import X_CARD
from ui.table.text import INKS
from ui.widgets.field import Field
from ui.widgets.label import Label, Prose
from ui.widgets.layout import Column, Grow, Pane, Plate, Row


class AnswerBox(NamedTuple):
    """A box for the answer to a question, ahead of the choices."""

    question: int
    blank: Blank
    focus: bool


class EntryField(Field):
    """Space in an empty box, and the X-Card's key in a box for figures, still work as keys."""

    figures = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        x_card = self.figures and X_CARD.key in names_of(event)
        if x_card or (event.text() == " " and not self.text()):
            event.ignore()
        else:
            super().keyPressEvent(event)


class Bar(Plate):
    taken = Signal(Choice)
    pointed = Signal(str)
    answered = Signal(str)

    def __init__(self) -> None:
        self.text, self.choices = Prose(kind=Type.LEAD), Flow(gap=6)
        self.small_print = Prose(kind=Type.TAG, ink=theme.DIM)
        rows = Column(self.text, self.small_print, self.choices, Grow(), gap=5, margin=(14, 8))
        super().__init__(rows)
        self.entry: Field | None = None
        self._shown: tuple[Sequence[Keyed], AnswerBox | None] = ([], None)
        self.setAccessibleName("Choices")

    def _rescale(self) -> None:
        self.setMinimumHeight(px(HEIGHT + 47))

    def set(
        self,
        text: str,
        keyed: Sequence[Keyed],
        entry: AnswerBox | None = None,
        tone: Tone = "plain",
    ) -> None:
        if text != self.text.text():
            announce(self, text)
        self.text.set(text, INKS[tone])
        self.light(None if tone == "plain" else INKS[tone])
        # The aims are left out, so that a change of odds does not end a hold.
        keyed = [Keyed(replace(choice, aims=()), key) for choice, key in keyed]
        if (keyed, entry) != self._shown:
            self._rebuild(keyed, entry)
            self._shown = (keyed, entry)

    def _rebuild(self, keyed: Sequence[Keyed], entry: AnswerBox | None) -> None:
        widgets: list[QWidget] = []
        if unit := next((choice.group for choice, _ in keyed if choice.unit), ""):
            name = Label(unit.upper(), Type.STATUS, theme.AMBER)
            widgets.append(Pane(Row(name), width=min(9 * len(unit) + 8, 370), height=HEIGHT))
        self.entry = entry and self._field(entry)
        if self.entry and entry:
            width = 180 if entry.blank.figures else 360
            widgets.append(Pane(Row(self.entry), width=width, height=HEIGHT))
        for choice, key in keyed:
            button = ChoiceButton.of(choice, self.taken.emit, key)
            button.pointed.connect(partial(self.pointed.emit, choice.id))
            widgets.append(button)
        if self.isAncestorOf(self.window().focusWidget()):
            self.window().setFocus()  # Or the focus would move to a neighbour, for Enter to press.
        self.choices.fill(widgets)
        if self.entry and entry and entry.focus and self.isEnabled():
            self.entry.setFocus()

    def _field(self, entry: AnswerBox) -> Field:
        """It keeps what was typed for the same question."""
        field, before = EntryField(self.text.text(), entry.blank.hint), self._shown[1]
        field.figures = entry.blank.figures
        if self.entry and before and before.question == entry.question:
            field.setText(self.entry.text())
        field.returnPressed.connect(lambda: self.answered.emit(field.text()))
        return field
