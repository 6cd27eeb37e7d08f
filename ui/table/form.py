"""An offer that needs more than one click: its fields as a form."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import Any

from PySide6.QtWidgets import QWidget

from blackbox.engine.refusal import Refusal
from blackbox.engine.table import fields
from blackbox.engine.table.messages import Act, Answer, Command
from blackbox.engine.table.view import Offer, Prompt
from ui.desktop import keys
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Complaint
from ui.seats.live import LiveSeat
from ui.table.choice import Choice, detail_of, small_print
from ui.table.flow import Flow
from ui.table.layer import Layer
from ui.widgets.button import Button, Look
from ui.widgets.field import Field
from ui.widgets.label import Label, Prose
from ui.widgets.layout import Column, Grow, Item, Pane, Row, Scroll
from ui.window.main import Window

_CELLS = {"number": 122, "flag": 290, "text": 440}
"""The least width of each kind that shares a row."""


def _title(field: fields.Field) -> Label:
    return Label(field.label, Type.SMALL, theme.DIM)


def _cell(field: fields.Field) -> int:
    if field.options:
        return 0
    wordy = field.note or field.kind == "dice" or (field.kind == "number" and len(field.label) > 14)
    return _CELLS["text"] if wordy else _CELLS.get(field.kind, 0)


class Fields(Scroll):
    """Controls for some fields, and the `values` that they hold."""

    def __init__(self, wanted: tuple[fields.Field, ...], submit: Callable[[], object]) -> None:
        self.values: dict[str, Any] = {field.name: field.default for field in wanted}
        self._submit = submit
        self.at_once = [field.kind for field in wanted] == ["pick"]
        super().__init__(Column(*self._rows(wanted), Grow(), gap=7))

    def _rows(self, wanted: tuple[fields.Field, ...]) -> Iterator[Item]:
        for cell, run in groupby(wanted, _cell):
            if cell:
                yield Flow(map(self._control, run), gap=10, cell=cell)
                continue
            for field in run:
                yield from (_title(field), self._chips(field))
                if sums := small_print(field):
                    yield Prose(sums, Type.SMALL, theme.DIM)

    def _control(self, field: fields.Field) -> QWidget:
        if field.kind == "flag":
            return self._switch(field)
        line = Field(field.label)
        line.setText("" if field.default is None else str(field.default))
        line.setCursorPosition(0)
        line.textChanged.connect(partial(self.values.__setitem__, field.name))
        line.returnPressed.connect(self._submit)
        if field.kind != "number":
            return Pane(Column(_title(field), line, gap=3))

        def step(by: int) -> None:
            try:
                line.setText(str(field.read((field.read(line.text()) or 0) + by)))
            except Refusal:
                line.selectAll()

        less, more = (
            Button(sign, partial(step, int(f"{sign}1")), look=Look.BARE, repeatable=True)
            for sign in "-+"
        )
        less.setAccessibleName(f"{field.label}: less")
        more.setAccessibleName(f"{field.label}: more")
        return Pane(Column(_title(field), Row(less, Grow(line), more, gap=0), gap=3))

    def _switch(self, field: fields.Field) -> Button:
        def show(on: bool) -> None:
            self.values[field.name] = on
            button.set(f"{field.label}: {'on' if on else 'off'}", lit=on)

        button = Choice(
            "", lambda: show(not self.values[field.name]), detail=field.note, repeatable=True
        )
        show(bool(field.default))
        return button

    def _chips(self, field: fields.Field) -> Flow:
        def press(id: str) -> None:
            held = self.values[field.name]
            if field.kind == "picks":
                held = [each for each in held if each != id] if id in held else [*held, id]
            self.values[field.name] = held if field.kind == "picks" else id
            show()
            if self.at_once:
                self._submit()

        def show() -> None:
            held = self.values[field.name]
            for option, chip in zip(field.options, chips, strict=True):
                chosen = option.id in held if field.kind == "picks" else option.id == held
                chip.set(lit=chosen)
                name = f"{field.label}: {option.label}"
                chip.setAccessibleName(f"{name}, chosen" if chosen else name)

        detailed = any(map(detail_of, field.options))
        chips = [
            Choice(option.label, partial(press, option.id), detail=detail_of(option))
            if detailed
            else Button(option.label, partial(press, option.id), repeatable=not self.at_once)
            for option in field.options
        ]
        show()
        return Flow(chips, gap=6, cell=290 if self.at_once else 0)


class FormLayer(Layer):
    """It stays open until the relay has taken it, so a refusal loses nothing that was typed."""

    def __init__(
        self,
        seat: LiveSeat,
        window: Window,
        title: str,
        wanted: tuple[fields.Field, ...],
        command: Callable[[dict[str, Any]], Command | None],
        note: str = "",
    ) -> None:
        self.fields, self.complaint = Fields(wanted, self.submit), Complaint()
        self._wanted, self._command, self._sent = wanted, command, False
        # Among several controls, the key would be expected to press the one in focus.
        done = Button("Done", self.submit, keys.ACT if self.fields.at_once else None, lit=True)
        foot = Row(Grow(Column(Prose(note, Type.SMALL, theme.DIM), self.complaint, gap=2)), done)
        super().__init__(seat, window, title, Column(Grow(self.fields), foot))
        if wanted[0].kind == "text":
            self.setFocusProxy(self.fields.findChildren(Field)[0])
            self.fields.findChildren(Field)[0].selectAll()
        seat.refused.connect(self._on_refusal)

    def submit(self) -> None:
        try:
            values = fields.read_all(self._wanted, self.fields.values)
        except Refusal as refusal:
            self.complaint.complain(refusal.message)
            return
        command = self._command(values)
        if command is None:
            self.leave()
        elif not self._sent:
            self._sent = True
            self._seat.submit(command, taken=self.finish)

    def _on_refusal(self, message: str) -> None:
        self._sent = False
        self.complaint.complain(message)


def open_form(seat: LiveSeat, window: Window, offer: Offer, subject: str) -> None:
    def act(values: dict[str, Any]) -> Act | None:
        if offer.edit:  # Only what was touched: the rest may have moved on since the form opened.
            usual = {field.name: field.default for field in offer.fields}
            values = {name: value for name, value in values.items() if value != usual[name]}
        return Act(offer.id, values) if values else None

    title = offer.label if subject in offer.label else f"{subject} // {offer.label}"
    window.open_over(FormLayer(seat, window, title, offer.fields, act, offer.note))


def open_question(seat: LiveSeat, window: Window, question: Prompt, field: fields.Field) -> None:
    def answer(values: dict[str, Any]) -> Answer:
        return Answer(question.id, values[field.name])

    window.open_over(FormLayer(seat, window, question.text, (field,), answer))
