"""The invite to give out, and the place to paste a new one when the table has moved."""

from itertools import pairwise

from PySide6.QtWidgets import QWidget

from net.invite import Invite, read_invite
from ui.desktop.announcer import announce
from ui.desktop.refusals import refusal_to
from ui.look import theme
from ui.look.theme import Type
from ui.seats import words
from ui.seats.hosting import Hosting
from ui.seats.live import LiveSeat
from ui.widgets.button import Button
from ui.widgets.copying import CopyButton
from ui.widgets.field import Field
from ui.widgets.label import Prose, caption, small_print
from ui.widgets.layout import Column, Grow, Plate, Row
from ui.widgets.progress import Progress
from ui.widgets.qr_code import QrCode


class InviteBox(Plate):
    def __init__(self, hosting: Hosting, *more: QWidget) -> None:
        self._hosting = hosting
        self.link = small_print(ink=theme.AMBER)
        self._audience = small_print()
        self._copy = CopyButton(words.COPY_INVITE, self.link.text)
        self._progress, self._steps = Progress("Tunnel"), Column(gap=8)
        self.code = QrCode(words.INVITE_CODE, 124)
        copy = Row(self._copy, Grow())
        told = Column(caption("Invite"), self._audience, self._progress, Grow(), copy, gap=7)
        # A tunnel's name is long, so the link has the whole width.
        top = Row(Grow(told), self.code)
        super().__init__(Column(top, self.link, self._steps, *more, gap=7, margin=(18, 14)))
        hosting.progressed.connect(self._show_progress)
        hosting.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        invites = self._hosting.invites
        self.link.tell(str(invites[0]) if invites else "")
        self.code.set(self.link.text())
        self._audience.set(self._hosting.audience, theme.DIM if invites else theme.BONE)
        self._copy.set(words.COPY_INVITE, lit=True)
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


class NewAddressBox(Plate):
    """Shown while this window has no link."""

    def __init__(self, seat: LiveSeat) -> None:
        self._seat = seat
        self._trouble = Prose(kind=Type.SMALL)
        self.field = Field("New invite", words.NEW_INVITE, Type.SMALL)
        self.field.returnPressed.connect(self._ask)
        self._going = Row()
        super().__init__(
            Column(
                caption(words.NO_LINK, theme.RED),
                self._trouble,
                self.field,
                self._going,
                gap=8,
                margin=(18, 14),
            )
        )
        self.field.setHidden(seat.hosting.reach.runs_a_relay)
        seat.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if self._going.isEmpty() or not self._seat.trouble:
            self._say(self._seat.trouble or "")

    def _ask(self) -> None:
        """The token goes to a new address only once the player has seen it, and pressed."""
        code = self._seat.hosting.address.code
        with refusal_to(self._say):
            invite = read_invite(self.field.text())
            if invite.code == code:
                go = Button(f"Go to {invite.place}", lambda: self._move(invite), lit=True)
                self._say(words.NEW_ADDRESS.format(place=invite.place), go)
            else:
                self._say(words.ANOTHER_TABLE.format(code=code))
        announce(self, self._trouble.text())

    def _move(self, invite: Invite) -> None:
        self._seat.move(Invite(invite.relay, invite.code))
        self._say("Trying the new address…")
        self.field.clear()

    def _say(self, text: str, *go: Button) -> None:
        self._trouble.setText(text)
        self._going.refill(go)
