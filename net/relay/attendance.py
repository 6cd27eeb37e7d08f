"""Who is connected to a room, and when each player was last heard. None of it is stored."""

from collections.abc import Mapping

from blackbox.engine.clock import Millis
from blackbox.engine.presence import LONG_ABSENCE, MOST_LOST, Presence
from blackbox.engine.refusal import Refusal
from net import protocol as p
from net.relay.peer import Peer

AWAY: Millis = 4200
"""Silence after which the others see a player as away. Longer than the gap between pings."""
UNHEARD: Millis = 10_000
"""Silence after which the rules are told (BB-23)."""
QUIET_FOR: Millis = 300_000
"""Silence after which a quiet seat is away like any other, unless the clock is running."""
ANSWER: Millis = 1000
"""How long a probe is given before it counts as unanswered."""


class Attendance:
    def __init__(self, now: Millis) -> None:
        self.peers: dict[str, Peer] = {}
        """The newest connection of each holder that has one."""
        self.quiet: set[str] = set()
        """Holders whose screens are off."""
        self._holders: Mapping[str, str] = {}
        self._opened = now
        self._last_heard: dict[str, Millis] = {}
        """By seat, so that it outlasts a holder whose seat is freed."""
        self._probed: dict[str, Millis] = {}
        self._agreed: dict[str, set[str]] = {}
        """For a seat, the holders who would have it freed."""

    def reseat(self, holders: Mapping[str, str], now: Millis) -> None:
        """Whoever no longer holds a seat is shown out."""
        heard = {holder: self._heard(holder) for holder in self._holders}
        self._last_heard |= {seat: heard[holder] for holder, seat in self._holders.items()}
        self._last_heard |= {seat: heard.get(holder, now) for holder, seat in holders.items()}
        self._holders, self._agreed = holders, {}
        self.quiet &= holders.keys()
        for holder in self.peers.keys() - holders.keys():
            self.peers.pop(holder).dismiss(Refusal(p.RelayReason.TAKEN_OVER), p.Close.TAKEN_OVER)

    def connect(self, holder: str, peer: Peer) -> None:
        if older := self.peers.get(holder):
            older.dismiss(Refusal(p.RelayReason.TAKEN_OVER), p.Close.TAKEN_OVER)
        self.peers[holder] = peer
        self.quiet.discard(holder)
        self._agreed.pop(self._holders[holder], None)

    def disconnect(self, holder: str, peer: Peer) -> bool:
        """An old socket closing changes nothing."""
        newest = self.peers.get(holder) is peer
        if newest:
            self._last_heard[self._holders[holder]] = self.peers.pop(holder).heard
        return newest

    def agree_to_free(self, seat: str, holder: str) -> None:
        self._agreed.setdefault(seat, set()).add(holder)

    def forget_the_long_quiet(self, now: Millis) -> None:
        self.quiet = {each for each in self.quiet if now - self._heard(each) < QUIET_FOR}

    def presence(self, now: Millis) -> Presence:
        silence = {seat: now - self._heard(holder) for holder, seat in self._holders.items()}
        connected = (self._holders[holder] for holder in self.peers)
        return Presence(
            (seat for seat in connected if silence[seat] < AWAY),
            quiet=(self._holders[holder] for holder in self.quiet),
            long_gone=(seat for seat, span in silence.items() if span >= LONG_ABSENCE),
            would_free={
                seat: frozenset(self._holders[holder] for holder in agreed)
                for seat, agreed in self._agreed.items()
            },
        )

    def heard(self, seat: str) -> Millis:
        for holder, peer in self.peers.items():
            if self._holders[holder] == seat:
                return peer.heard
        return self._last_heard.get(seat, self._opened)

    def probe(self, now: Millis) -> None:
        """Pings are too far apart to say who has been heard in the last `MOST_LOST`, so ask."""
        for holder, peer in self.peers.items():
            if self._probed.get(holder, peer.heard) <= peer.heard < now - MOST_LOST // 4:
                self._probed[holder] = now
                peer.probe()

    def doubtful(self, now: Millis) -> set[str]:
        """The seats that have left a probe unanswered, and are not yet away."""
        return {
            self._holders[holder]
            for holder, peer in self.peers.items()
            if peer.heard < self._probed.get(holder, now) <= now - ANSWER
            and now - peer.heard >= MOST_LOST
            and holder not in self.quiet
        }

    def _heard(self, holder: str) -> Millis:
        peer = self.peers.get(holder)
        return peer.heard if peer else self._last_heard.get(self._holders[holder], self._opened)
