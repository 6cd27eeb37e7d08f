"""Where an invite is pasted."""

from functools import partial

from PySide6.QtGui import QGuiApplication

from blackbox.engine.refusal import Refusal
from net.invite import Invite, read_invites
from ui.desktop.announcer import announce
from ui.desktop.refusals import refusal_to
from ui.look import theme
from ui.menus.form import Complaint, Form
from ui.menus.navigation import Navigation
from ui.seats import words
from ui.seats.own_name import OwnName
from ui.widgets.button import Button
from ui.widgets.field import Field
from ui.widgets.label import Prose, headline
from ui.widgets.layout import Column, Grow, Row

MOST_CHOICES = 5


class JoinPage(Form):
    def __init__(self, shell: Navigation, pasted: str, complaint: str) -> None:
        self._shell = shell
        self.field = Field("Invite", "http://…/rooms/CODE")
        self.field.setText(pasted)
        self.field.selectAll()
        self.field.returnPressed.connect(self._join)
        name = OwnName()
        name.returnPressed.connect(self._join)
        self.complaint = Complaint(complaint)
        self._choices = Column(gap=8)
        body = Column(
            Grow(share=2),
            headline("Paste the invite"),
            Prose(
                "A new invite to a game you were already in gives you your seat back.",
                ink=theme.DIM,
            ),
            Row(
                Grow(self.field), Button("Paste", self._paste), Button("Join", self._join, lit=True)
            ),
            name,
            self.complaint,
            self._choices,
            Grow(share=3),
            gap=18,
        )
        super().__init__("Join", shell.start, body, width=820)
        self.setFocusProxy(self.field)

    def _paste(self) -> None:
        self.field.selectAll()
        self.field.paste()

    def _join(self) -> None:
        self._choices.refill([])
        with refusal_to(self.complaint.complain):
            invites = _invites_in(self.field.text())
            if len(invites) == 1:
                self._shell.join(invites[0], may_watch=True)
            else:
                self._ask_which(invites[-MOST_CHOICES:])  # In a chat, the last is the newest.

    def _ask_which(self, invites: list[Invite]) -> None:
        choices = [
            Button(f"{each.code} at {each.place}", partial(self._shell.join, each, True))
            for each in invites
        ]
        self.complaint.complain("")
        self._choices.refill([Prose(words.WHICH_INVITE), *choices])
        choices[-1].setFocus()
        announce(self, words.WHICH_INVITE)


def _invites_in(pasted: str) -> list[Invite]:
    """A link with words for a label leaves its address only in the clipboard's rich text."""
    try:
        return read_invites(pasted)
    except Refusal:
        copied = QGuiApplication.clipboard().mimeData()
        if copied and copied.hasHtml() and copied.text().split() == pasted.split():
            return read_invites(copied.html())
        raise
