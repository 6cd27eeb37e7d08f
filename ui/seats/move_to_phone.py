"""Carrying a seat from the desk to somewhere dark and cramped."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication

from ui.desktop import keys
from ui.desktop.announcer import announce
from ui.look import theme
from ui.look.theme import Type
from ui.seats import words
from ui.seats.hosting import Hosting
from ui.seats.invite_box import InviteBox
from ui.seats.live import LiveSeat
from ui.widgets.button import Button, Look
from ui.widgets.header import Header, page
from ui.widgets.label import Label, Prose
from ui.widgets.layout import Column, Grow, Pane, Row, Scroll, centred
from ui.widgets.qr_code import QrCode
from ui.window.main import Window

STAY_OPEN = "The game runs on this computer, so leave this window open."


class MoveToPhone(Button):
    def __init__(self, seat: LiveSeat, window: Window, look: Look = Look.BOXED) -> None:
        super().__init__(
            words.MOVE, lambda: window.open_over(SeatLinkPage(seat, window)), look=look
        )


class SeatLinkPage(Pane):
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat = seat
        self._how = Prose(kind=Type.LEAD, ink=theme.AMBER)
        self.code = QrCode(words.SEAT_CODE, 340)
        self._copy = Button(words.COPY_SEAT_LINK, self._copy_link)
        hosts = Prose()
        hosts.tell(STAY_OPEN if seat.hosting.reach.runs_a_relay else "")
        private = Prose(words.PRIVATE, ink=theme.DIM)
        told = Column(Grow(), self._how, hosts, private, self._copy, Grow())
        back = Button("Back", lambda: window.close_over(self), keys.PAUSE, look=Look.BARE)
        body = centred(Row(self.code, Grow(told), gap=36, fold=700), 860)
        super().__init__(page(Header(words.MOVE, back), Grow(Scroll(body))))
        self.setAccessibleName(words.MOVE)
        seat.hosting.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        link, hosting = self._seat.seat_link, self._seat.hosting
        far_enough = link and not hosting.invites[0].on_loopback
        self._how.set(words.SCAN if far_enough else hosting.audience)
        self.code.set(link)
        self._copy.setEnabled(bool(link))

    def _copy_link(self) -> None:
        QGuiApplication.clipboard().setText(self._seat.seat_link)
        self._copy.set("Copied")
        announce(self, "Copied")


class SeatElsewherePage(Pane):
    """A host's window, while their seat is on a phone and their relay is still here."""

    def __init__(
        self, hosting: Hosting, take_back: Callable[[], object], stop: Callable[[], object]
    ) -> None:
        buttons = Row(
            Button("Take my seat back", take_back),
            Button("Stop the game for everyone", stop, ink=theme.RED, hold=True),
            Grow(),
        )
        moved = Label("Your seat has moved", Type.TITLE, theme.AMBER)
        body = Column(Grow(), moved, Prose(STAY_OPEN), InviteBox(hosting), buttons, Grow(), gap=18)
        super().__init__(page(Header("Blackbox // Hosting"), Grow(Scroll(centred(body, 720)))))
        self.setAccessibleName(f"{moved.text()}. {STAY_OPEN}")
