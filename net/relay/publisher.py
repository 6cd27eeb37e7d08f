"""Sending each of a room's connections what it may now see."""

import logging
from typing import Any

from msgspec import json

from blackbox.engine.clock import Millis
from blackbox.engine.presence import Presence
from net import protocol as p
from net.relay.attendance import Attendance
from net.relay.knocks import Knocks
from net.relay.peer import Peer
from net.relay.seating import SeatRules
from net.relay.storage.journal import Journal
from net.relay.storage.space import Space

log = logging.getLogger(__name__)


class Publisher:
    def __init__(
        self, journal: Journal, attendance: Attendance, knocks: Knocks, space: Space
    ) -> None:
        self.shown = Presence()
        """Who was present in the last views that were sent."""
        self.must_retry = False
        """A view could not be made, and has one more try."""
        self._journal, self._attendance = journal, attendance
        self._knocks, self._space = knocks, space

    def is_behind(self, now: Millis) -> bool:
        return self.must_retry or not self.shown.same_as(self._attendance.presence(now))

    def publish(self, now: Millis, newcomer: Peer | None) -> None:
        """A view that cannot be made keeps no other seat from theirs."""
        match, people, attendance = self._journal.match, self._journal.people, self._attendance
        self.show_the_audience()
        self.shown = attendance.presence(now)
        view_of = match.rules.viewing(match.state, match.clock, self.shown)
        failed = False
        for person, peer in attendance.peers.items():
            try:
                self._show(peer, people.seats[person], view_of(people.seats[person]))
            except Exception:
                if peer is newcomer:  # With no view at all, they must be told why.
                    raise
                log.exception("A view could not be made")
                failed = True
        self.must_retry = failed and not self.must_retry
        for person, headset in attendance.switchboard.headsets.items():
            seat = people.seats[person]
            headset.show(json.encode(match.rules.headset(view_of(seat), seat)), None)
        self._knocks.tell(SeatRules(match.rules, match.state, people, self.shown), attendance.peers)

    def show_the_audience(self) -> None:
        match, audience = self._journal.match, self._attendance.audience
        if audience.peers:
            audience.show(match.rules.spectacle(match.state, match.clock))

    def _show(self, peer: Peer, seat: str, view: Any) -> None:
        rules = self._journal.match.rules
        script = rules.script(view, seat) if p.SCRIPT in peer.understands else None
        peer.show(json.encode(view), script)
        if warning := self._space.warning(seat):
            peer.warn(warning)
