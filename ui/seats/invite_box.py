"""The invite to give out, and the place to paste a new one when the table has moved."""

from PySide6.QtGui import QGuiApplication

from blackbox.engine.refusal import Refusal
from ui.desktop.announcer import announce
from ui.look import theme
from ui.look.theme import Type
from ui.seats.hosting import Hosting
from ui.seats.live import LiveSeat
from ui.widgets.button import Button
from ui.widgets.field import Field
from ui.widgets.label import Prose, caption
from ui.widgets.layout import Column, Grow, Plate, Row
from ui.widgets.qr_code import QrCode


class InviteBox(Plate):
    def __init__(self, hosting: Hosting) -> None:
        self._hosting = hosting
        self.link = Prose(ink=theme.AMBER)
        self._audience = Prose(kind=Type.SMALL, ink=theme.DIM)
        self._copy = Button("Copy the invite", self._copy_invite)
        self._another = Button("Other address", hosting.next_address)
        self._reopen = Button("Open a new tunnel", hosting.reopen_tunnel, lit=True)
        buttons = Row(self._copy, self._another, self._reopen, Grow(), gap=8)
        self.code = QrCode("QR code of the invite", 124)
        words = Column(caption("Invite"), self.link, self._audience, Grow(), gap=7)
        super().__init__(Column(Row(Grow(words), self.code), buttons, gap=7, margin=(18, 14)))
        hosting.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        invites = self._hosting.invites
        self.link.tell(str(invites[0]) if invites else "")
        self.code.set(self.link.text())
        self._audience.set(self._hosting.audience, theme.DIM if invites else theme.BONE)
        self._copy.set("Copy the invite", lit=True)
        self._copy.setVisible(bool(invites))
        self._another.setVisible(len(invites) > 1)
        self._reopen.setVisible(self._hosting.tunnel_down)

    def _copy_invite(self) -> None:
        QGuiApplication.clipboard().setText(self.link.text())
        self._copy.set("Copied", lit=False)
        announce(self, "Copied")


class NewAddressBox(Plate):
    """Shown while this window has no link."""

    def __init__(self, seat: LiveSeat) -> None:
        self._seat = seat
        self._trouble = Prose(kind=Type.SMALL)
        self.field = Field("New invite", "If you were sent a new invite, paste it here", Type.SMALL)
        self.field.returnPressed.connect(self._move)
        super().__init__(
            Column(
                caption("No link // still trying", theme.RED),
                self._trouble,
                self.field,
                gap=8,
                margin=(18, 14),
            )
        )
        self.field.setHidden(seat.hosting.reach.runs_a_relay)
        seat.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._trouble.setText(self._seat.trouble or "")

    def _move(self) -> None:
        try:
            self._seat.move(self.field.text())
            self._trouble.setText("Trying the new address…")
            self.field.clear()
        except Refusal as refusal:
            self._trouble.setText(refusal.message)
        announce(self, self._trouble.text())
