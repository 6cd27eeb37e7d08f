"""Where a roll of real dice is typed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from blackbox.engine.dice import read_roll
from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox.commands import Roll
from ui.blackbox import words
from ui.desktop import keys
from ui.desktop.announcer import announce
from ui.look import theme
from ui.seats.seat import Seat
from ui.widgets.button import Button
from ui.widgets.field import Field
from ui.widgets.label import small_print
from ui.widgets.layout import Column, Grow, Pane, Row


class _RollField(Field):
    """It has the focus while a roll is owed. It keeps every letter, or `d20` would be read as 20.

    The window hears of each as well, since it may be the start of a hold.
    """

    def keyPressEvent(self, event: QKeyEvent) -> None:
        names, letter = keys.names_of(event), event.text().isalpha()
        if keys.PAUSE.key in names or (not self.text() and {keys.ACT.key, "Space"} & {*names}):
            event.ignore()
        elif letter and event.isAutoRepeat():
            if self.text() == event.text():  # It was a hold.
                self.clear()
        else:
            super().keyPressEvent(event)
            if letter:
                event.ignore()


class RollEntry(Pane):
    def __init__(self, seat: Seat) -> None:
        self._seat, self._prompt = seat, ""
        self.field = _RollField(words.ROLL, "1-100")
        self.field.setInputMethodHints(Qt.InputMethodHint.ImhPreferNumbers)
        self.field.returnPressed.connect(self._submit)
        self.note = small_print()
        entry = Row(Grow(self.field), Button("Enter", self._submit), gap=8)
        super().__init__(Column(self.note, entry, gap=8))

    def want(self, prompt: str) -> None:
        """With no prompt, no roll is owed."""
        self.setVisible(bool(prompt))
        if prompt != self._prompt:
            self._prompt = prompt
            self.field.clear()
            self.note.set(prompt, theme.DIM)

    def _submit(self) -> None:
        try:
            self._seat.send(Roll(read_roll(self.field.text(), 100)))
        except Refusal as refusal:
            self.note.set(refusal.message, theme.RED)
            self.field.selectAll()
            announce(self, refusal.message)
