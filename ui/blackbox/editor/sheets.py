"""Draws a sheet of the editor's form. Each widget writes to the draft as it is typed in."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from blackbox.games.blackbox.editor import form
from blackbox.games.blackbox.scenarios.draft import Draft
from ui.look.theme import Type
from ui.widgets.button import Button
from ui.widgets.field import Field
from ui.widgets.label import Label, small_print
from ui.widgets.layout import Column, Grow, Pane, Plate, Row
from ui.widgets.text_box import TextBox


class SheetPane(Pane):
    def __init__(
        self, sheet: form.Sheet, draft: Draft, changed: Callable[[], None], add: Callable[[], None]
    ) -> None:
        self._draft, self._changed = draft, changed
        self._rows: list[tuple[form.Row, Pane]] = []
        top = Row(Grow(small_print(sheet.note)), *([Button(sheet.adds, add)] if sheet.adds else []))
        cards = (Plate(Column(*map(self._row, card), gap=6, margin=12)) for card in sheet.cards)
        super().__init__(Column(top, *map(self._row, sheet.rows), *cards, gap=8))
        self._hide_the_needless()

    def _row(self, row: form.Row) -> Pane:
        blanks = Row(*(Grow(self._blank(each), each.share) for each in row.blanks), gap=8)
        pane = Pane(Column(small_print(row.label), blanks, gap=4) if row.label else blanks)
        self._rows.append((row, pane))
        return pane

    def _blank(self, blank: form.Blank) -> QWidget:
        if blank.turns:
            return self._button(blank)
        text = str(self._draft[blank.path])
        if blank.lines > 1:
            box = TextBox(blank.name, blank.lines, Type.SMALL)
            box.setPlainText(text)
            box.textChanged.connect(lambda: self._put(blank, box.toPlainText()))
            return box
        field = Field(blank.name, blank.hint, Type.SMALL)
        field.setText(text)
        field.setCursorPosition(0)
        field.textChanged.connect(lambda typed: self._put(blank, typed))
        return Pane(Row(Grow(field), Label(blank.unit), gap=6)) if blank.unit else field

    def _button(self, blank: form.Blank) -> Button:
        labels = dict(blank.turns)
        values = list(labels)

        def turn() -> None:
            value = values[(values.index(self._draft[blank.path]) + 1) % len(values)]
            button.set(labels[value])
            self._put(blank, value)

        button = Button(labels[self._draft[blank.path]], turn, repeatable=True)
        button.setAccessibleDescription(blank.name)
        return button

    def _put(self, blank: form.Blank, value: form.Value) -> None:
        self._draft[blank.path] = value
        self._hide_the_needless()
        self._changed()

    def _hide_the_needless(self) -> None:
        for row, pane in self._rows:
            pane.setHidden(any(self._draft[path] != value for path, value in row.needs))
