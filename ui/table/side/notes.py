"""Notes in paragraphs, and the table's name. ui/web/table/side/notes.js is its twin."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.messages import NameTable, WriteNote
from blackbox.engine.table.screen.choices import readers_of
from blackbox.engine.table.screen.script import Script
from blackbox.engine.table.view import Note, View
from ui.look import theme
from ui.look.theme import Type
from ui.seats.drafts import Unsent
from ui.seats.live import LiveSeat
from ui.table.side.panel import Panel
from ui.widgets.button import Button
from ui.widgets.field import Field
from ui.widgets.label import Prose
from ui.widgets.layout import Grow, Row
from ui.widgets.text_box import TextBox

PAUSE_MS = 2000
"""Notes are saved when the typing stops for this long."""


class Draft(QObject):
    """One note's text at this seat. It outlasts panel and window, until the relay has taken it."""

    changed = Signal()

    def __init__(self, seat: LiveSeat, note: Note, parent: QObject) -> None:
        super().__init__(parent)
        self._seat, self.note, self._sending = seat, note, False
        unsent = seat.drafts.get(note.id) or Unsent(note.text, note.text)
        self.text, self._was = unsent.text, unsent.was
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.save)
        seat.last_call.connect(self.save)
        self.save()

    @property
    def saved(self) -> bool:
        return self.text == self._was

    def type(self, text: str) -> None:
        self.text = text
        self._pause.start()
        self.changed.emit()

    def follow(self, note: Note) -> None:
        """Unsaved typing stays, and so does the space or new line that a writer has paused on."""
        self.note = note
        if self.saved and not self._sending and note.text.split() != self.text.split():
            self.text = self._was = note.text
        self.changed.emit()

    def save(self) -> None:
        self._seat.drafts.keep(self.note.id, self.text, self._was)
        if not (self.saved or self._sending):
            self._sending = True
            command = WriteNote(self.note.id, self.text, self._was)
            self._seat.deliver(command, partial(self._answered, self.text))

    def _answered(self, sent: str, taken: bool) -> None:
        self._sending = False
        if taken:
            self._was = sent
            self.follow(note_in(self._seat.view, self.note))
            self.save()


def note_in(view: View, last: Note) -> Note:
    return next((each for each in view.notes if each.id == last.id), last)


class NotesPanel(Panel):
    holds_typing = True

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.editor = TextBox(draft.note.title, None, Type.SMALL)
        self._state = Prose(kind=Type.TAG, ink=theme.DIM)
        super().__init__(draft.note.title, Grow(self.editor), self._state)
        self.setFocusProxy(self.editor)
        self._draw()
        self.editor.moveCursor(QTextCursor.MoveOperation.End)
        self.editor.textChanged.connect(self._typed)
        draft.changed.connect(self._draw)

    def follow(self, view: View, script: Script) -> None:
        self._draft.follow(note_in(view, self._draft.note))

    def _typed(self) -> None:
        if (text := self.editor.toPlainText()) != self._draft.text:
            self._draft.type(text)

    def _draw(self) -> None:
        draft, note = self._draft, self._draft.note
        if draft.text != self.editor.toPlainText():
            _replace_text(self.editor, draft.text)
        self.editor.setReadOnly(not note.longest)
        state = "Saved" if draft.saved else "Not saved yet"
        if (over := len(draft.text) - note.longest) > 0 and not draft.saved:
            state = f"Too long to save, by {over}"
        self._state.set(f"{state if note.longest else 'Only to read'} · {readers_of(note)}")


def _replace_text(editor: QPlainTextEdit, text: str) -> None:
    """The cursor and the scroll stay where they were."""
    place, scrolled = editor.textCursor().position(), editor.verticalScrollBar().value()
    editor.blockSignals(True)
    editor.setPlainText(text)
    editor.blockSignals(False)
    cursor = editor.textCursor()
    cursor.setPosition(min(place, editor.document().characterCount() - 1))
    editor.setTextCursor(cursor)
    editor.verticalScrollBar().setValue(scrolled)


class NamePanel(Panel):
    holds_typing = True

    def __init__(self, seat: LiveSeat) -> None:
        name = Field("The table's name", "The table's name")
        name.setMaxLength(LONGEST_NAME)
        name.setText(seat.view.listing.name)

        def rename() -> None:
            seat.submit(NameTable(name.text()), self.leave)

        name.returnPressed.connect(rename)
        words = Prose("Everybody's start screen lists it by this name.", Type.SMALL, theme.DIM)
        done = Row(Grow(), Button("Done", rename, lit=True))
        super().__init__("Name the table", name, words, done, Grow())
        self.setFocusProxy(name)
