"""Notes in paragraphs, and the table's name. ui/web/table/side/notes.js is its twin."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.messages import NameTable, WriteNote
from blackbox.engine.table.screen.script import Script
from blackbox.engine.table.view import Note, View
from ui.look import theme
from ui.look.theme import Type
from ui.seats.drafts import Unsent
from ui.seats.live import LiveSeat
from ui.seats.words import TABLES_NAME
from ui.table import words
from ui.table.side.caret import caret_in
from ui.table.side.panel import Panel
from ui.widgets.button import Button
from ui.widgets.field import Field
from ui.widgets.label import Prose, small_print
from ui.widgets.layout import Column, Grow, Pane, Row
from ui.widgets.text_box import TextBox

PAUSE_MS = 2000
"""Notes are saved when the typing stops for this long."""


class NoteDraft(QObject):
    """One note's text at this seat. It outlasts panel and window, until the relay has taken it."""

    changed = Signal()

    def __init__(self, seat: LiveSeat, id: str, parent: QObject) -> None:
        super().__init__(parent)
        self._seat, self._sending, self.refused = seat, False, False
        self.note = _note_in(seat.view, Note(id, words.STRAY_NOTE))
        unsent = seat.drafts.get(id) or Unsent(self.note.text, self.note.text)
        self.text, self._was = unsent.text, unsent.was
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.save)
        seat.last_call.connect(self.save)

    @property
    def saved(self) -> bool:
        return self.text == self._was

    def type(self, text: str) -> None:
        self.text, self.refused = text, False
        self._pause.start()
        self.changed.emit()

    def give_up(self) -> None:
        self.type(self._was)
        self.save()
        self.follow()

    def follow(self) -> None:
        """Others' changes wait while there is typing to save. The relay merges the two."""
        self.note = _note_in(self._seat.view, self.note)
        if self.saved and not self._sending:
            self.text = self._was = self.note.text
        self.changed.emit()

    def save(self) -> None:
        self._seat.drafts.keep(self.note.id, self.text, self._was)
        if not (self.saved or self._sending or self.refused):
            self._sending = True
            command = WriteNote(self.note.id, self.text, self._was)
            self._seat.insist(command, partial(self._answered, self.text))

    def _answered(self, sent: str, taken: bool) -> None:
        self._sending, self.refused = False, not taken and sent == self.text
        if taken:
            self._was = sent
        self.follow()
        self.save()


def _note_in(view: View, last: Note) -> Note:
    """One that has left the view is kept as it last was, but only to read."""
    return next((each for each in view.notes if each.id == last.id), replace(last, longest=0))


class NoteDrafts(Pane):
    """Every draft at this seat, and a button for each that the relay cannot take just now."""

    wanted = Signal(str)

    def __init__(self, seat: LiveSeat) -> None:
        self._seat, self._column = seat, Column(gap=4)
        super().__init__(self._column)
        self.drafts: dict[str, NoteDraft] = {}
        self._buttons: dict[str, Button] = {}
        self.hide()
        for id in seat.drafts.notes:
            self.draft(id)
        seat.changed.connect(self._draw)

    def draft(self, id: str) -> NoteDraft:
        """Whatever waits in it is sent, even if it was refused before."""
        if id not in self.drafts:
            self.drafts[id] = NoteDraft(self._seat, id, self)
            self.drafts[id].changed.connect(self._draw)
            self._buttons[id] = Button("", partial(self.wanted.emit, id))
            self._column.add(self._buttons[id])
        self.drafts[id].refused = False
        self.drafts[id].save()
        return self.drafts[id]

    def save(self) -> None:
        for draft in self.drafts.values():
            draft.save()

    def _draw(self) -> None:
        for id, draft in self.drafts.items():
            label = words.REFUSED_NOTE if draft.refused else words.WAITING_NOTE
            self._buttons[id].set(label.format(title=draft.note.title))
            self._buttons[id].setHidden(draft.saved or not (draft.refused or self._seat.trouble))
        self.setHidden(all(button.isHidden() for button in self._buttons.values()))


class NotesPanel(Panel):
    holds_typing = True

    def __init__(self, draft: NoteDraft) -> None:
        self._draft = draft
        self.editor = TextBox(draft.note.title, None, Type.SMALL)
        self._state = Prose(kind=Type.TAG, ink=theme.DIM)
        self._give_up = Button(words.GIVE_UP_NOTE, draft.give_up, ink=theme.RED, hold=True)
        super().__init__(draft.note.title, Grow(self.editor), self._state, self._give_up)
        self.setFocusProxy(self.editor)
        self._draw()
        self.editor.ensureCursorVisible()
        self.editor.textChanged.connect(self._typed)
        draft.changed.connect(self._draw)

    def follow(self, view: View, script: Script) -> None:
        self._draft.follow()

    def _typed(self) -> None:
        if (text := self.editor.toPlainText()) != self._draft.text:
            self._draft.type(text)

    def _draw(self) -> None:
        draft, note = self._draft, self._draft.note
        if draft.text != self.editor.toPlainText():
            _replace_text(self.editor, draft.text)
        self.editor.setReadOnly(not note.longest)
        self._give_up.setVisible(draft.refused)
        over = len(draft.text) - note.longest
        unsaved = words.TOO_LONG_BY.format(count=over) if over > 0 else words.NOT_SAVED
        state = (words.SAVED if draft.saved else unsaved) if note.longest else words.READ_ONLY
        self._state.set((words.SECRET_NOTE if note.secret else words.OPEN_NOTE).format(state=state))


def _replace_text(editor: QPlainTextEdit, text: str) -> None:
    """The caret and the selection stay with their text. Qt counts their places in UTF-16."""
    old, cursor = editor.toPlainText().encode("utf-16-le"), editor.textCursor()

    def moved(place: int) -> int:
        before, after = old[: 2 * place].decode("utf-16-le"), old[2 * place :].decode("utf-16-le")
        return len(text[: caret_in(text, before, after)].encode("utf-16-le")) // 2

    anchor, caret = moved(cursor.anchor()), moved(cursor.position())
    scrolled = editor.verticalScrollBar().value()
    with QSignalBlocker(editor):
        editor.setPlainText(text)
    cursor.setPosition(anchor)
    cursor.setPosition(caret, QTextCursor.MoveMode.KeepAnchor)
    editor.setTextCursor(cursor)
    editor.verticalScrollBar().setValue(scrolled)


class NamePanel(Panel):
    holds_typing = True

    def __init__(self, seat: LiveSeat) -> None:
        name = Field(TABLES_NAME, TABLES_NAME)
        name.setMaxLength(LONGEST_NAME)
        name.setText(seat.view.listing.name)

        def rename() -> None:
            seat.submit(NameTable(name.text()), self.leave)

        name.returnPressed.connect(rename)
        about = small_print(words.ABOUT_THE_NAME)
        done = Row(Grow(), Button("Done", rename, lit=True))
        super().__init__(words.NAME_THE_TABLE, name, about, done, Grow())
        self.setFocusProxy(name)
