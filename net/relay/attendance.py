"""Who is connected to a room, and when each player was last heard. None of it is stored."""

from blackbox.engine.clock import Millis
from blackbox.engine.presence import MOST_LOST, Presence
from blackbox.engine.refusal import Refusal
from net import protocol as p
from net.relay.audience import Audience
from net.relay.peer import Peer
from net.relay.people import People
from net.relay.seating import MOVED
from net.relay.switchboard import Switchboard

AWAY: Millis = 4200
"""Silence after which the others see a player as away. Longer than the gap between pings."""
UNHEARD: Millis = 10_000
"""Silence after which the rules are told (BB-23)."""
QUIET_FOR: Millis = 300_000
"""Silence after which a quiet seat is away like any other, unless the clock is running."""
ANSWER: Millis = 1000
"""How long a probe is given before it counts as unanswered."""


class Attendance:
    """People are known here by their numbers."""

    def __init__(self, now: Millis) -> None:
        self.peers: dict[int, Peer] = {}
        """The newest connection of each person who has one."""
        self.quiet: set[int] = set()
        """Those whose screens are off."""
        self.switchboard = Switchboard()
        self.audience = Audience()
        self._people = People()
        self._opened = now
        self._last_heard: dict[str, Millis] = {}
        """By seat, so that it is still known when the seat has been freed."""
        self._probed: dict[int, Millis] = {}

    def reseat(self, people: People, now: Millis) -> None:
        """Whoever has lost their seat is shown out, and told why."""
        heard = {person: self._heard(person) for person in self._people.seats}
        self._last_heard |= {seat: heard[person] for person, seat in self._people.seats.items()}
        self._last_heard |= {seat: heard.get(person, now) for person, seat in people.seats.items()}
        for before in self._people.everybody:
            after = people.with_token(before.token_hash)
            if before.number in self.peers and not (after and after.seat):
                self._dismiss(before.number, after.news if after else MOVED)
        self._people = people
        self.quiet &= people.seats.keys()
        self.switchboard.reseat(people)

    def connect(self, person: int, peer: Peer) -> None:
        if person in self.peers:
            self._dismiss(person, MOVED)
        self.peers[person], peer.person = peer, person
        self.quiet.discard(person)

    def disconnect(self, peer: Peer) -> bool:
        """False if that changes nothing, as for a connection that a newer one has replaced."""
        carried = self.switchboard.unplug(peer)
        if peer.person is None:
            return carried
        self._last_heard[self._people.seats[peer.person]] = self.peers.pop(peer.person).heard
        peer.person = None
        return True

    def forget_the_long_quiet(self, now: Millis) -> None:
        self.quiet = {each for each in self.quiet if now - self._heard(each) < QUIET_FOR}

    def presence(self, now: Millis) -> Presence:
        seats = self._people.seats
        return Presence(
            (seats[person] for person, peer in self.peers.items() if now - peer.heard < AWAY),
            quiet=(seats[person] for person in self.quiet),
            plan=self._people.plan,
            ends={seats[person]: end for person, end in self.switchboard.ends.items()},
            audience=len(self.audience.peers),
        )

    def heard(self, seat: str) -> Millis:
        peer = self.peers.get(self._people.plan.people.get(seat, 0))
        return peer.heard if peer else self._last_heard.get(seat, self._opened)

    def probe(self, now: Millis) -> None:
        """Pings are too far apart to say who has been heard in the last `MOST_LOST`, so ask."""
        for person, peer in self.peers.items():
            if self._probed.get(person, peer.heard) <= peer.heard < now - MOST_LOST // 4:
                self._probed[person] = now
                peer.probe()

    def doubtful(self, now: Millis) -> set[str]:
        """The seats that have left a probe unanswered, and are not yet away."""
        return {
            self._people.seats[person]
            for person, peer in self.peers.items()
            if peer.heard < self._probed.get(person, now) <= now - ANSWER
            and now - peer.heard >= MOST_LOST
            and person not in self.quiet
        }

    def _heard(self, person: int) -> Millis:
        return self.heard(self._people.seats[person])

    def _dismiss(self, person: int, news: str) -> None:
        peer = self.peers.pop(person)
        peer.person = None
        peer.dismiss(Refusal(p.RelayReason.TAKEN_OVER, news=news), p.Close.TAKEN_OVER)
