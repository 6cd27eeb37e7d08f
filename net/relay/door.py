"""Those who have lost their token, and wait outside a room for a player to let them in.

Anybody with the invite can knock, under any name. So each is given a number to say on the call,
and learns nothing of the room but whether there is a seat to ask for.
"""

import secrets
from collections.abc import Mapping
from typing import NamedTuple

from blackbox.engine.clock import Millis
from blackbox.engine.refusal import Refusal
from net import protocol as p
from net.relay.peer import Peer

MOST_KNOCKS = 4
PATIENCE: Millis = 120_000

SAY_IT = "Your number is {number}. Say it on the call, so that they know it is you."
NOBODY_AWAY = "Nobody's seat is empty just now. If yours is open somewhere else, close it there."
NOBODY_HOME = "Nobody who can let you in is at the table just now. Ask them on the call."
ASKS = "{name} asks for their seat back. Let them in only if they can tell you the number {number}."


class Caller(NamedTuple):
    id: str
    number: int
    name: str
    peer: Peer
    since: Millis


class Door:
    def __init__(self) -> None:
        self.callers: dict[str, Caller] = {}
        """By the holder that each would become."""

    def knock(self, holder: str, name: str, peer: Peer, now: Millis) -> None:
        self.forget(holder, peer)
        if len(self.callers) >= MOST_KNOCKS:
            raise Refusal(p.RelayReason.BUSY)
        shown = {caller.number for caller in self.callers.values()}
        number = secrets.choice([each for each in range(100, 1000) if each not in shown])
        self.callers[holder] = Caller(secrets.token_urlsafe(9), number, name, peer, now)

    def forget(self, holder: str, newest: Peer) -> None:
        caller = self.callers.pop(holder, None)
        if caller and caller.peer is not newest:
            caller.peer.dismiss(Refusal(p.RelayReason.TAKEN_OVER), p.Close.TAKEN_OVER)

    def leave(self, holder: str, peer: Peer) -> bool:
        waiting = holder in self.callers and self.callers[holder].peer is peer
        if waiting:
            del self.callers[holder]
        return waiting

    def find(self, knock: str) -> str:
        for holder, caller in self.callers.items():
            if caller.id == knock:
                return holder
        raise Refusal(p.RelayReason.NO_SUCH_KNOCK)

    def turn_away(self, holder: str, why: p.RelayReason = p.RelayReason.TURNED_AWAY) -> None:
        self.callers.pop(holder).peer.dismiss(Refusal(why), p.Close.NO_SEAT)

    def lose_patience(self, now: Millis) -> bool:
        tired = [holder for holder, each in self.callers.items() if now - each.since >= PATIENCE]
        for holder in tired:
            self.turn_away(holder, p.RelayReason.NO_ANSWER)
        return bool(tired)

    def knocks(self, seats: Mapping[str, str]) -> p.Knocks:
        """For a player who may give back these seats, each with its player's name."""
        return p.Knocks([_knock(caller, seats) for caller in self.callers.values() if seats])

    def tell_callers(self, anybody_away: bool, anybody_asked: bool) -> None:
        text = SAY_IT if anybody_asked else NOBODY_HOME if anybody_away else NOBODY_AWAY
        for caller in self.callers.values():
            caller.peer.keep_told(p.Knocking(caller.number, text.format(number=caller.number)))


def _knock(caller: Caller, seats: Mapping[str, str]) -> p.Knock:
    offers = [
        p.KnockOffer(f"Let in as {whose}", p.LetIn(caller.id, seat))
        for seat, whose in seats.items()
    ]
    offers.append(p.KnockOffer("Turn away", p.TurnAway(caller.id)))
    text = ASKS.format(name=caller.name or "Somebody", number=caller.number)
    return p.Knock(caller.id, caller.number, text, offers)
