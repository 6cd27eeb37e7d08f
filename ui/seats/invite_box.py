"""The invite to give out, and the place to paste a new one when the table has moved."""

from itertools import pairwise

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
from ui.widgets.progress import Progress
from ui.widgets.qr_code import QrCode


class InviteBox(Plate):
    def __init__(self, hosting: Hosting) -> None:
        self._hosting = hosting
        self.link = Prose(kind=Type.SMALL, ink=theme.AMBER)
        self._audience = Prose(kind=Type.SMALL, ink=theme.DIM)
        self._copy = Button("Copy the invite", self._copy_invite)
        self._progress, self._steps = Progress("Tunnel"), Column(gap=8)
        self.code = QrCode("QR code of the invite", 124)
        copy = Row(self._copy, Grow())
        words = Column(caption("Invite"), self._audience, self._progress, Grow(), copy, gap=7)
        # A tunnel's name is long, so the link has the whole width.
        body = (Row(Grow(words), self.code), self.link, self._steps)
        super().__init__(Column(*body, gap=7, margin=(18, 14)))
        hosting.progressed.connect(self._show_progress)
        hosting.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        invites = self._hosting.invites
        self.link.tell(str(invites[0]) if invites else "")
        self.code.set(self.link.text())
        self._audience.set(self._hosting.audience, theme.DIM if invites else theme.BONE)
        self._copy.set("Copy the invite", lit=True)
        self._copy.setVisible(bool(invites))
        self.light(theme.RED if self._hosting.stuck else None)
        self._show_progress()
        self._show_steps()
        if self.isVisible():
            ready = "The invite is ready. " if invites else ""
            announce(self, ready + self._hosting.audience)

    def _show_progress(self) -> None:
        self._progress.set(self._hosting.progress)

    def _show_steps(self) -> None:
        """Two to a row. The keyboard stays in the box, if it was there."""
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        buttons = [Button(*step) for step in self._hosting.steps]
        if self._hosting.stuck:
            buttons[0].set(lit=True)
        self._steps.refill(
            Row(*buttons[at : at + 2], Grow(), gap=8) for at in range(0, len(buttons), 2)
        )
        for before, button in pairwise([self._copy, *buttons]):
            self.setTabOrder(before, button)
        if had_focus:
            (buttons[0] if buttons else self._copy).setFocus()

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
