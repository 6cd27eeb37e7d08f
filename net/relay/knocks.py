"""Those who have lost their token, and wait outside a room for a player to let them in.

Anybody with the invite can knock, under any name. So each is given a number to say on the call,
and is sent nothing of the game.
"""

import secrets
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from blackbox.engine.clock import Millis
from blackbox.engine.names import read_name
from blackbox.engine.refusal import Refusal
from net import protocol as p
from net.relay.peer import Peer
from net.relay.people import hash_of
from net.relay.seating import MOVED, SeatRules

MOST_KNOCKS = 4
PATIENCE: Millis = 120_000

SAY_IT = "Your number is {number}. Say it on the call, so that they know it is you."
NOBODY_HOME = "Nobody who can let you in is at the table just now. Ask them on the call."
NOBODY_AWAY = (
    "No seat can be given back just now. If yours is open somewhere else, close it there: it is "
    "kept for some minutes while its screen is off. A table's owner comes back by their key link."
)
ASKS = "{name} asks for their seat back. Let them in only if they can tell you the number {number}."


class Caller(NamedTuple):
    id: str
    number: int
    token_hash: str
    hello: p.Hello
    peer: Peer
    since: Millis


class Knocks:
    def __init__(self) -> None:
        self.callers: list[Caller] = []

    def add(self, hello: p.Hello, peer: Peer, now: Millis) -> None:
        token_hash = hash_of(hello.token)
        hello = replace(hello, name=read_name(hello.name or ""))
        self.forget(token_hash)
        if len(self.callers) >= MOST_KNOCKS:
            raise Refusal(p.RelayReason.BUSY)
        shown = {caller.number for caller in self.callers}
        number = secrets.choice([each for each in range(100, 1000) if each not in shown])
        self.callers.append(Caller(p.new_id(), number, token_hash, hello, peer, now))

    def forget(self, token_hash: str) -> None:
        """That token has come again, on a newer connection."""
        for caller in [each for each in self.callers if each.token_hash == token_hash]:
            self.callers.remove(caller)
            caller.peer.dismiss(Refusal(p.RelayReason.TAKEN_OVER, news=MOVED), p.Close.TAKEN_OVER)

    def leave(self, peer: Peer) -> bool:
        before, self.callers = self.callers, [e for e in self.callers if e.peer is not peer]
        return len(before) > len(self.callers)

    def find(self, knock: str) -> Caller:
        for caller in self.callers:
            if caller.id == knock:
                return caller
        raise Refusal(p.RelayReason.NO_SUCH_KNOCK)

    def turn_away(self, caller: Caller, why: p.RelayReason = p.RelayReason.TURNED_AWAY) -> None:
        self.callers.remove(caller)
        caller.peer.dismiss(Refusal(why), p.Close.NO_SEAT)

    def lose_patience(self, now: Millis) -> bool:
        tired = [caller for caller in self.callers if now - caller.since >= PATIENCE]
        for caller in tired:
            self.turn_away(caller, p.RelayReason.NO_ANSWER)
        return bool(tired)

    def tell(self, seating: SeatRules, peers: Mapping[int, Peer]) -> None:
        """Shows each player whom they may let in, and tells each caller how things stand."""
        asked = set[str]()
        for person, peer in peers.items():
            if p.KNOCK in peer.understands:
                by = seating.people.seats[person]
                callers = self.callers if by in seating.present.watching else []
                knocks = [knock for each in callers if (knock := _knock(each, by, seating))]
                peer.keep_told(p.Knocks(knocks))
                asked.update(knock.id for knock in knocks)
        for caller in self.callers:
            answerable = any(_knock(caller, by, seating) for by in seating.people.seats.values())
            text = SAY_IT if caller.id in asked else NOBODY_HOME if answerable else NOBODY_AWAY
            caller.peer.keep_told(p.Knocking(caller.number, text.format(number=caller.number)))


def _knock(caller: Caller, by: str, seating: SeatRules) -> p.Knock | None:
    own = seating.people.with_token(caller.token_hash)
    seats = [
        seat
        for seat in seating.on_offer(by)
        if caller.hello.seat in (None, seat) and seat != by and not (own and own.seat == seat)
    ]
    offers = [seating.offer(caller.id, seat) for seat in seats]
    offers.append(p.KnockOffer("Turn away", p.TurnAway(caller.id)))
    text = ASKS.format(name=caller.hello.name or "Somebody", number=caller.number)
    return p.Knock(caller.id, caller.number, text, offers) if seats else None
