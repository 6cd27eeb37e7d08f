"""All that a room knows of a connection."""

from typing import Protocol

from msgspec import Struct

from blackbox.engine.clock import Millis
from blackbox.engine.refusal import Refusal
from net import protocol as p


class Peer(Protocol):
    heard: Millis
    understands: frozenset[str]
    person: int | None
    """The number of whoever it has seated. A caller who knocks has none."""

    def welcome(self, game: str, seat: str) -> None: ...
    def show(self, view: bytes, script: Struct | None) -> None: ...
    def keep_told(self, news: p.Knocking | p.Knocks) -> None: ...
    def warn(self, warning: Refusal) -> None: ...
    def probe(self) -> None: ...
    def glimpse(self, signal: bytes) -> None: ...
    def dismiss(self, refusal: Refusal, code: p.Close) -> None: ...
