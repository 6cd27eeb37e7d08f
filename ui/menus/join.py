"""Where an invite is pasted."""

from blackbox.engine.refusal import Refusal
from net.invite import read_invite
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Complaint, Form
from ui.menus.navigation import Navigation
from ui.widgets.button import Button
from ui.widgets.field import Field
from ui.widgets.label import Label, Prose
from ui.widgets.layout import Column, Grow, Row


class JoinPage(Form):
    def __init__(self, shell: Navigation, pasted: str, complaint: str) -> None:
        self._shell = shell
        self.field = Field("Invite", "http://…/rooms/CODE")
        self.field.setText(pasted)
        self.field.selectAll()
        self.field.returnPressed.connect(self._join)
        self.complaint = Complaint(complaint)
        body = Column(
            Grow(share=2),
            Label("Paste the invite", Type.TITLE, theme.AMBER),
            Prose(
                "A new invite to a game you were already in gives you your seat back.",
                ink=theme.DIM,
            ),
            Row(
                Grow(self.field), Button("Paste", self._paste), Button("Join", self._join, lit=True)
            ),
            self.complaint,
            Grow(share=3),
            gap=18,
        )
        super().__init__("Join", shell.start, body, width=820)
        self.setFocusProxy(self.field)

    def _paste(self) -> None:
        self.field.selectAll()
        self.field.paste()

    def _join(self) -> None:
        try:
            self._shell.join(read_invite(self.field.text()))
        except Refusal as refusal:
            self.complaint.complain(refusal.message)
