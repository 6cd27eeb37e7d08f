"""Where last words are written. Until it is asked for, it is one dim line."""

from PySide6.QtCore import QTimer

from blackbox.engine.names import tidy
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.script.parts import LastWords
from ui.blackbox.scene import Props
from ui.look import theme
from ui.look.theme import Type
from ui.widgets.button import Button, Look
from ui.widgets.label import Label, small_print
from ui.widgets.layout import Column, Grow, Pane, Row
from ui.widgets.text_box import TextBox

KEEP_AFTER_MS = 1000
"""A pause in the typing this long puts the words on the disk, where they outlast a crash."""


class LastWordsBox(Pane):
    def __init__(self, props: Props) -> None:
        self._props = props
        self._words: LastWords | None = None
        self._invitation = Button("", self._begin, look=Look.BARE)
        self._prompt, self.editor = small_print(), TextBox("Last words", 4)
        self.tally = Label(kind=Type.SMALL)
        self.editor.textChanged.connect(self._count)
        foot = Row(Grow(self._prompt), self.tally, Button("Seal them", self.seal))
        self._form = Pane(Column(self.editor, foot, gap=8))
        self._offer = Pane(Row(Grow(), self._invitation, Grow()))
        super().__init__(Column(self._offer, self._form))
        self._form.hide()
        props.seat.last_call.connect(self.seal)
        pause = QTimer(self, singleShot=True, interval=KEEP_AFTER_MS)
        pause.timeout.connect(self._keep_what_is_typed)
        self.editor.textChanged.connect(pause.start)

    @property
    def open(self) -> bool:
        return not (self.isHidden() or self._form.isHidden())

    def draw(self, words: LastWords | None, offered: bool) -> None:
        first, self._words = self._words is None, words
        self._offer.setVisible(offered)
        self.setVisible(words is not None)
        if not words:
            return
        self._invitation.set(words.invitation)
        self._prompt.set(words.prompt)
        self._count()
        if unsent := self._props.seat.drafts.get(self._draft_name):
            self._keep(unsent.text, words)
            if first and unsent.text != words.written:
                self.editor.setPlainText(unsent.text)
                self._show_form(True)

    def seal(self) -> bool:
        """False if they are too long. They are then left open, to be shortened."""
        if not (self.open and self._words):
            return True
        text = tidy(self.editor.toPlainText())
        self._keep(text, self._words)
        if not self._count():
            self._props.window.say(self._words.too_long, lambda: not self._count())
            self.editor.setFocus()
            return False
        if text != self._words.written:
            self._props.seat.insist(c.LastWords(text))
        self._show_form(False)
        return True

    def _count(self) -> bool:
        """Shows how long they are, and says whether that fits."""
        length, longest = (
            len(tidy(self.editor.toPlainText())),
            self._words.longest if self._words else 0,
        )
        self.tally.set(f"{length} / {longest}", theme.RED if length > longest else theme.DIM)
        return length <= longest

    @property
    def _draft_name(self) -> str:
        """It has the game's number, so that the next game at this table starts with no draft."""
        return f"last-words.{self._props.seat.view.earlier_games}"

    def _keep(self, text: str, words: LastWords) -> None:
        self._props.seat.drafts.keep(self._draft_name, text, was=words.written)

    def _keep_what_is_typed(self) -> None:
        if self.open and self._words:
            self._keep(self.editor.toPlainText(), self._words)

    def _begin(self) -> None:
        if self._words and not self.editor.toPlainText():
            self.editor.setPlainText(self._words.written)
        self._show_form(True)

    def _show_form(self, shown: bool) -> None:
        self._form.setVisible(shown)
        self._invitation.setHidden(shown)
        (self.editor if shown else self).setFocus()
