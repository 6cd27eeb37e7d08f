"""All that a room knows of a connection."""

import hashlib
from typing import Protocol

from msgspec import Struct

from blackbox.engine.clock import Millis
from blackbox.engine.refusal import Refusal
from net import protocol as p


class Peer(Protocol):
    heard: Millis
    understands: frozenset[str]
    is_host: bool
    """It showed the token of the player whose own computer this relay is."""

    def welcome(self, game: str, seat: str) -> None: ...
    def show(self, view: bytes, script: Struct | None) -> None: ...
    def keep_told(self, news: p.Knocking | p.Knocks) -> None: ...
    def warn(self, warning: Refusal) -> None: ...
    def probe(self) -> None: ...
    def glimpse(self, signal: bytes) -> None: ...
    def dismiss(self, refusal: Refusal, code: p.Close) -> None: ...


def holder_of(token: str) -> str:
    """All that the relay keeps of a token. It is random and long, so a plain hash will do."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]
