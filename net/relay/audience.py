"""A room's audience: connections that hold no seat, and are all shown the same thing.

Nothing waits for them, and their coming and going is told to the players only on the room's beat.
"""

from msgspec import Struct, json

from blackbox.engine.refusal import Refusal
from net import protocol as p
from net.relay.peer import Peer

LARGEST_AUDIENCE = 20


class Audience:
    def __init__(self) -> None:
        self.peers: set[Peer] = set()

    def enter(self, peer: Peer) -> None:
        if len(self.peers) >= LARGEST_AUDIENCE:
            raise Refusal(p.RelayReason.AUDIENCE_FULL, most=LARGEST_AUDIENCE)
        self.peers.add(peer)

    def show(self, view: Struct | None) -> None:
        encoded = json.encode(view)
        for peer in self.peers:
            peer.show(encoded, None)

    def glimpse(self, signal: Struct) -> None:
        encoded = json.encode(signal)
        for peer in self.peers:
            peer.glimpse(encoded)

    def show_out(self) -> None:
        while self.peers:
            self.peers.pop().dismiss(Refusal(p.RelayReason.NO_AUDIENCE), p.Close.NO_SEAT)
