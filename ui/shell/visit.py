"""One visit to a table, from taking the ticket to putting it back.

It owns the window until it is over, and it is over only once the relay and the tunnel have
stopped. So the next screen finds the ticket unlocked and the port free.
"""

import asyncio
import logging
from collections.abc import Callable
from enum import unique
from functools import partial

from blackbox.engine.refusal import Reason, Refusal
from net import protocol
from net.client import failures
from net.invite import Invite
from net.protocol import Hello
from ui.games import SCREENS
from ui.seats import words
from ui.seats.hosting import Hosting
from ui.seats.knocks import KnockBar
from ui.seats.live import LiveSeat
from ui.seats.move_to_phone import SeatElsewherePage
from ui.seats.tickets import Reach, Ticket, TicketProblem
from ui.shell.job import Job
from ui.window.main import Window

log = logging.getLogger(__name__)

SEAT_IS_GONE = (protocol.RelayReason.SEAT_LOST.code, protocol.RelayReason.UNKNOWN_TOKEN.code)


@unique
class TableProblem(Reason):
    MOVED = "The table is no longer at that address. Join with a new invite, and your seat is kept."


class Visit(Job[None]):
    def __init__(
        self,
        window: Window,
        ticket: Ticket,
        hello: Hello,
        on_end: Callable[[Refusal | None], None],
        at: str = "",
        on_invite: Callable[[Invite], None] | None = None,
    ) -> None:
        """`at` is a new address for the table, which the ticket keeps once it has worked."""
        self.seat: LiveSeat | None = None
        self._window, self._ticket, self._hello = window, ticket, hello
        self._at, self._on_invite = at, on_invite
        super().__init__(window, words.REACHING, self._visit(), then=on_end, retreat=on_end)

    def _stop(self) -> None:
        if self.seat:
            self.seat.hand_in(then=super()._stop)
        else:
            super()._stop()

    async def _visit(self) -> None:
        ticket = self._ticket
        if not ticket.take():
            raise Refusal(TicketProblem.OPEN_ELSEWHERE)
        # A guest whose welcome was lost may hold a seat all the same, and needs the token for it.
        may_be_seated = ticket.data.reach is Reach.GUEST
        try:
            self._note_the_visit()
            hosting = Hosting(ticket)
            if self._at:
                hosting.address = Invite(self._at, ticket.data.code)
                hosting.invites = [hosting.address]
            hosting.changed.connect(partial(self._pass_on_invite, hosting))
            async with hosting.open():
                while True:
                    await self._play(hosting)
                    await self._host_from_afar(hosting)
        except Refusal as refusal:
            if refusal.code in SEAT_IS_GONE and ticket.data.seat:
                ticket.amend(seat="")
            may_be_seated &= refusal.reason is failures.LinkProblem.CUT_OFF
            if self.seat and refusal.code == protocol.RelayReason.NO_SUCH_ROOM.code:
                raise Refusal(TableProblem.MOVED) from refusal
            raise
        finally:
            self._window.speaker.stop_all()
            unused = ticket.is_new and not (ticket.data.seat or may_be_seated)
            if self.seat.finished if self.seat else unused:
                ticket.tear_up()
            ticket.put_back()

    def _note_the_visit(self) -> None:
        """A new token must be on disk before it is sent. An old ticket works on a full disk."""
        try:
            self._ticket.note()
        except Refusal as refusal:
            if self._ticket.is_new:
                raise
            log.warning("%s", refusal.message)

    async def _play(self, hosting: Hosting) -> None:
        """Returns only if a host's seat has moved, since their relay must not stop for that."""
        seat = LiveSeat(self._ticket, hosting, self._ticket.hello() if self.seat else self._hello)
        seat.seated.connect(partial(self._sit_down, seat))
        if not self.seat:
            seat.waiting.connect(self._waiting.report)
        try:
            await seat.run()
        except Refusal as refusal:
            moved = refusal.code == protocol.RelayReason.TAKEN_OVER.code
            if not (moved and hosting.reach.runs_a_relay):
                raise

    async def _host_from_afar(self, hosting: Hosting) -> None:
        wanted_back = asyncio.Event()
        self._window.speaker.stop_all()
        self._window.show_page(SeatElsewherePage(hosting, wanted_back.set, self.cancel))
        await wanted_back.wait()

    def _sit_down(self, seat: LiveSeat) -> None:
        self.seat = seat
        seat.refused.connect(partial(self._say_refusal, seat))
        seat.leaving.connect(self.cancel)
        self._window.show_page(SCREENS[seat.game].table(seat, self._window))
        self._window.pin(KnockBar(seat))
        self._pass_on_invite(seat.hosting)

    def _say_refusal(self, seat: LiveSeat, message: str) -> None:
        """The notice is taken down once the link, the pause or the phase has changed."""

        def causes() -> list[object]:
            return [seat.trouble, *(getattr(seat.view, each, None) for each in ("paused", "phase"))]

        then = causes()
        self._window.say(message, lambda: causes() == then)

    def _pass_on_invite(self, hosting: Hosting) -> None:
        if self._on_invite and self.seat and hosting.invites:  # With no seat, there is no room yet.
            self._on_invite(hosting.invites[0])
