"""Somebody is at the door. It is shown with any scene, and takes neither the focus nor a key."""

from functools import partial

from PySide6.QtCore import QTimer

from net.protocol import Knock, LetIn
from ui.desktop.announcer import announce
from ui.look import theme
from ui.seats.live import LiveSeat
from ui.widgets.button import Button
from ui.widgets.label import Prose, caption
from ui.widgets.layout import Column, Grow, Plate, Row

BUTTONS_IN_A_ROW = 3


class KnockBar(Plate):
    def __init__(self, seat: LiveSeat) -> None:
        self._seat = seat
        self._shown: Knock | None = None
        self._body = Column(gap=8, margin=(20, 14))
        super().__init__(self._body)
        self.light(theme.AMBER)
        self.hide()
        seat.changed.connect(self._refresh)
        QTimer.singleShot(0, self, self._refresh)  # Somebody may be knocking already.

    def _refresh(self) -> None:
        """One caller at a time, the earliest first."""
        knock = next(iter(self._seat.knocks), None)
        if knock == self._shown:
            return
        self._shown = knock
        if knock is None:
            self.hide()
            return
        buttons = [
            Button(
                offer.label,
                partial(self._seat.send, offer.command),
                lit=isinstance(offer.command, LetIn) and not offer.hold,
                hold=offer.hold,
            )
            for offer in knock.offers
        ]
        rows = [
            Row(*buttons[first : first + BUTTONS_IN_A_ROW], Grow(), gap=8)
            for first in range(0, len(buttons), BUTTONS_IN_A_ROW)
        ]
        self._body.refill([caption("At the door", theme.AMBER), Prose(knock.text), *rows])
        self.show()
        announce(self, knock.text)
