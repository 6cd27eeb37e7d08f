"""Carrying a seat from the desk to somewhere dark and cramped."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.look import theme
from ui.look.theme import Type
from ui.seats import words
from ui.seats.hosting import Hosting
from ui.seats.invite_box import InviteBox
from ui.seats.live import LiveSeat
from ui.widgets.button import Button, Look
from ui.widgets.copying import CopyButton
from ui.widgets.header import FullPage, Header, back_button
from ui.widgets.label import Prose, headline
from ui.widgets.layout import Column, Grow, Row, Scroll, centred
from ui.widgets.qr_code import QrCode
from ui.window.main import Window

STAY_OPEN = "The game runs on this computer, so leave this window open."


class MoveToPhone(Button):
    def __init__(self, seat: LiveSeat, window: Window, look: Look = Look.BOXED) -> None:
        super().__init__(
            words.MOVE, lambda: window.open_over(SeatLinkPage(seat, window)), look=look
        )


class ScanPage(FullPage):
    """A link for a phone to scan, or to be copied."""

    def __init__(self, window: Window, title: str, code: str, *told: QWidget) -> None:
        self.how, self.code = Prose(kind=Type.LEAD, ink=theme.AMBER), QrCode(code, 340)
        beside = Column(Grow(), self.how, *told, Grow())
        body = centred(Row(self.code, Grow(beside), gap=36, fold=700), 860)
        header = Header(title, back_button(lambda: window.close_over(self)))
        super().__init__(header, Grow(Scroll(body)))
        self.setAccessibleName(title)


class SeatLinkPage(ScanPage):
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat = seat
        self._copy = CopyButton(words.COPY_SEAT_LINK, lambda: seat.seat_link)
        hosts, private = Prose(), Prose(words.PRIVATE, ink=theme.DIM)
        hosts.tell(STAY_OPEN if seat.hosting.reach.runs_a_relay else "")
        super().__init__(window, words.MOVE, words.SEAT_CODE, hosts, private, self._copy)
        seat.hosting.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        link, hosting = self._seat.seat_link, self._seat.hosting
        far_enough = link and not hosting.invites[0].on_loopback
        self.how.set(words.SCAN if far_enough else hosting.audience)
        self.code.set(link)
        self._copy.setEnabled(bool(link))


class SeatElsewherePage(FullPage):
    """A host's window, while their seat is on a phone and their relay is still here."""

    def __init__(
        self, hosting: Hosting, take_back: Callable[[], object], stop: Callable[[], object]
    ) -> None:
        buttons = Row(
            Button("Take my seat back", take_back),
            Button("Stop the game for everyone", stop, ink=theme.RED, hold=True),
            Grow(),
        )
        moved = headline("Your seat has moved")
        body = Column(Grow(), moved, Prose(STAY_OPEN), InviteBox(hosting), buttons, Grow(), gap=18)
        super().__init__(Header("Blackbox // Hosting"), Grow(Scroll(centred(body, 720))))
        self.setAccessibleName(f"{moved.text()}. {STAY_OPEN}")
