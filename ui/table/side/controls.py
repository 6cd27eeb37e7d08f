"""Controls for some fields. A value that has not been touched follows its field's default."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import Any

from PySide6.QtWidgets import QWidget

from blackbox.engine.refusal import Refusal
from blackbox.engine.table import fields
from blackbox.engine.table.screen.choices import detail_of
from ui.look import theme
from ui.look.theme import Type
from ui.table.choice import Chip, ListedChoice
from ui.table.flow import Flow
from ui.widgets.button import Button, Look
from ui.widgets.field import Field
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Item, Pane, Row, Scroll

_SHORT_LABEL = 14


def _title(field: fields.Field) -> Prose:
    return Prose(field.label, Type.TAG, theme.DIM)


def _cell(field: fields.Field) -> int:
    """The least width of a control that shares its row, or 0."""
    if field.kind == "number" and len(field.label) <= _SHORT_LABEL and not field.note:
        return 112
    return 170 if field.kind == "flag" and not field.note else 0


def _shape(wanted: tuple[fields.Field, ...]) -> object:
    return [(each.name, each.kind, [option.id for option in each.options]) for each in wanted]


class Controls(Scroll):
    def __init__(self, submit: Callable[[], object]) -> None:
        self._column = Column(gap=7, margin=(2, 0))
        super().__init__(self._column)
        self.wanted: dict[str, fields.Field] = {}
        self.touched: dict[str, Any] = {}
        self.lines: dict[str, Field] = {}
        self._submit = submit
        self._showers: list[Callable[[], None]] = []

    @property
    def at_once(self) -> bool:
        """A lone pick is sent as soon as it is made."""
        return [field.kind for field in self.wanted.values()] == ["pick"]

    def value(self, name: str) -> Any:
        return self.touched.get(name, self.wanted[name].default)

    def set(self, wanted: tuple[fields.Field, ...]) -> None:
        before, self.wanted = tuple(self.wanted.values()), {each.name: each for each in wanted}
        if _shape(before) != _shape(wanted):
            self._rebuild(wanted)
        elif before != wanted:
            self._show()

    def restore(self, touched: dict[str, Any]) -> None:
        """Puts those values back, leaving out any that are no longer on offer."""
        self.touched = {}
        for name in touched.keys() & self.wanted.keys():
            field, value = self.wanted[name], touched[name]
            ids = {option.id for option in field.options}
            if field.kind == "picks":
                self.touched[name] = [each for each in value if each in ids]
            elif field.kind != "pick" or value in ids:
                self.touched[name] = value
        self._show()

    def _rebuild(self, wanted: tuple[fields.Field, ...]) -> None:
        typing = [name for name, line in self.lines.items() if line.hasFocus()]
        self.lines, self._showers = {}, []
        self._column.refill([*self._rows(wanted), Grow()])
        self.restore(self.touched)
        for name in self.lines.keys() & typing:
            self.lines[name].setFocus()

    def _show(self) -> None:
        for show in self._showers:
            show()

    def _touch(self, name: str, value: Any) -> None:
        self.touched[name] = value
        self._show()

    def _rows(self, wanted: tuple[fields.Field, ...]) -> Iterator[Item]:
        for cell, run in groupby(wanted, _cell):
            if cell:
                yield Flow(map(self._control, run), gap=8, cell=cell)
                continue
            for field in run:
                if field.kind in ("pick", "picks"):
                    yield from (_title(field), self._chips(field)) if field.options else ()
                else:
                    yield self._control(field)
                if field.note and field.kind != "flag":
                    yield Prose(field.note, Type.TAG, theme.DIM)

    def _control(self, field: fields.Field) -> QWidget:
        if field.kind == "flag":
            return self._switch(field)
        name, line = field.name, Field(field.label, kind=Type.SMALL)
        self.lines[name] = line

        def show() -> None:
            value = self.value(name)
            if (text := "" if value is None else str(value)) != line.text():
                line.blockSignals(True)
                line.setText(text)
                line.setCursorPosition(0)
                line.blockSignals(False)

        self._showers.append(show)
        line.textChanged.connect(partial(self._touch, name))
        line.returnPressed.connect(self._submit)
        row = Row(Grow(line), gap=0)
        if field.kind == "number":
            less, more = (self._stepper(name, by) for by in (-1, 1))
            row = Row(less, Grow(line), more, gap=0)
        return Pane(Column(_title(field), Pane(row, height=34), gap=2))

    def _stepper(self, name: str, by: int) -> Button:
        def step() -> None:
            field = self.wanted[name]
            try:
                self._touch(name, field.read((field.read(self.lines[name].text()) or 0) + by))
            except Refusal:
                self.lines[name].selectAll()

        button = Button("+" if by > 0 else "-", step, look=Look.BARE, repeatable=True)
        button.setAccessibleName(f"{self.wanted[name].label}: {'more' if by > 0 else 'less'}")
        return button

    def _switch(self, field: fields.Field) -> Button:
        def show() -> None:
            on = bool(self.value(field.name))
            button.set(f"{field.label}: {'on' if on else 'off'}", lit=on)

        def flip() -> None:
            self._touch(field.name, not self.value(field.name))

        button = ListedChoice("", flip, detail=field.note, repeatable=True)
        self._showers.append(show)
        return button

    def _chips(self, field: fields.Field) -> Flow:
        name, many = field.name, field.kind == "picks"

        def press(id: str) -> None:
            held = self.value(name)
            if many and id in held:
                self._touch(name, [each for each in held if each != id])
            else:
                self._touch(name, [*held, id] if many else id)
            if self.at_once:
                self._submit()

        def show() -> None:
            held = self.value(name)
            for option, chip in zip(self.wanted[name].options, chips, strict=True):
                chosen = option.id in held if many else option.id == held
                chip.set(option.label, detail=detail_of(option), lit=chosen)
                words = f"{field.label}: {option.label}"
                chip.setAccessibleName(f"{words}, chosen" if chosen else words)

        listed = self.at_once or any(map(detail_of, field.options))
        chip = partial(ListedChoice if listed else Chip, repeatable=not self.at_once)
        chips = [chip(e.label, partial(press, e.id), grave=e.grave) for e in field.options]
        self._showers.append(show)
        return Flow(chips, gap=4, cell=340 if self.at_once else 170 if listed else 0)
