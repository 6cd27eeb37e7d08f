"""An offer or a question that needs more than a press, as a form beside the fight."""

from collections.abc import Sequence

from shiboken6 import isValid

from blackbox.engine.refusal import Refusal
from blackbox.engine.table.fields import Field, read_all
from blackbox.engine.table.messages import Act, Answer, Command
from blackbox.engine.table.screen.script import Script
from blackbox.engine.table.view import View
from ui.desktop import keys
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Complaint
from ui.seats.live import LiveSeat
from ui.table import words
from ui.table.side.controls import Controls
from ui.table.side.panel import Panel
from ui.widgets.button import Button
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Row


class FormPanel(Panel):
    """It stays open until the relay has taken it, so nothing that was typed is lost."""

    holds_typing = True

    def __init__(self, seat: LiveSeat, title: str, wanted: Sequence[Field]) -> None:
        self._seat, self._sent = seat, False
        self.controls, self.complaint = Controls(self.submit), Complaint()
        self.controls.set(tuple(wanted))
        self.note = Prose(kind=Type.TAG, ink=theme.DIM)
        self.send = Button("Done", self.submit, lit=True)
        foot = Row(Grow(Column(self.note, self.complaint, gap=2)), self.send)
        super().__init__(title, Grow(self.controls), foot)
        if wanted[0].kind == "text":
            self.setFocusProxy(line := self.controls.lines[wanted[0].name])
            line.selectAll()
        seat.refused.connect(self._on_refusal)

    def have_the_key(self, free: bool) -> None:
        """Space sends only a lone pick. Among several controls it presses the one in focus."""
        self.send.action = keys.ACT if free and self.controls.at_once else None

    def command(self, values: dict[str, object]) -> Command | None:
        raise NotImplementedError

    def submit(self) -> None:
        try:
            values = read_all(tuple(self.controls.wanted.values()), self.controls.touched)
        except Refusal as refusal:
            self.complaint.complain(refusal.message)
            return
        if (command := self.command(values)) is None:
            self.leave()
        elif self.send.isEnabled() and not self._sent:
            self._sent = True
            self._seat.submit(command, taken=self._taken)

    def _taken(self) -> None:
        if isValid(self):
            self.leave()

    def _on_refusal(self, message: str) -> None:
        if self._sent:
            self._sent = False
            self.complaint.complain(message)


class OfferForm(FormPanel):
    def __init__(self, seat: LiveSeat, title: str, offer: str, only: str = "") -> None:
        """With `only`, it has just that one of the offer's fields."""
        self.offer = next(each for each in seat.view.offers if each.id == offer)
        self._only = only
        super().__init__(seat, title, self._fields())

    def _fields(self) -> tuple[Field, ...]:
        return tuple(each for each in self.offer.fields if self._only in ("", each.name))

    def follow(self, view: View, script: Script) -> None:
        offer = next((each for each in view.offers if each.id == self.offer.id), None)
        self.send.setEnabled(offer is not None and not offer.barred)
        if offer:
            self.offer = offer
            self.controls.set(self._fields())
        self.note.set((offer.barred or offer.note) if offer else words.NOT_ON_OFFER)

    def command(self, values: dict[str, object]) -> Act | None:
        if self.offer.edit:  # Only what was touched: the rest may move on while it is on its way.
            values = {name: values[name] for name in self.controls.touched}
        return Act(self.offer.id, values) if values else None


class AnswerForm(FormPanel):
    def __init__(self, seat: LiveSeat, title: str) -> None:
        self._question = seat.view.question.id
        super().__init__(seat, title, [seat.view.question.field])

    def follow(self, view: View, script: Script) -> None:
        if view.question is None or view.question.id != self._question:
            self.leave()

    def command(self, values: dict[str, object]) -> Answer:
        return Answer(self._question, *values.values())
