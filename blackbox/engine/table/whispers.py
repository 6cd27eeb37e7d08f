"""Lines that only two people read.

A whisper belongs to people, not to seats. So whoever first whispers, or is whispered to, gets a
number as a listener. It follows them from seat to seat, and is never given to anybody else.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from blackbox.engine.table.messages import ListenersSet
from blackbox.engine.table.view import RECENT_LINES, LogLine


class Heard(Struct, frozen=True):
    line: LogLine
    """It is numbered among this listener's whispers."""
    after: int
    """The number of the line before it in the players' log."""
    gm_after: int


class Whispers(Struct, frozen=True):
    listeners: ListenersSet = ListenersSet()
    heard: dict[int, tuple[Heard, ...]] = {}
    """Each listener's recent lines."""
    lines: int = 0
    """How many there have been, between anybody."""

    def listener(self, seat: str) -> int:
        """The number of whoever sits there, or 0."""
        return self.listeners.seats.get(seat, 0)

    def count(self, listener: int) -> int:
        """How many lines they have heard."""
        heard = self.heard.get(listener)
        return heard[-1].line.number if heard else 0

    def introduced(self, *seats: str) -> ListenersSet:
        """The listeners, with a number for each of those seats."""
        known, counted = self.listeners.seats, self.listeners.counted
        new = {seat: n for n, seat in enumerate((e for e in seats if e not in known), counted + 1)}
        return ListenersSet(known | new, counted + len(new))

    def reseated(self, moves: Mapping[str, str]) -> list[ListenersSet]:
        """Whoever is in each of those seats goes where it leads, or with "" leaves the table."""
        before = self.listeners.seats
        seats = {to: n for seat, n in before.items() if (to := moves.get(seat, seat))}
        return [] if seats == before else [replace(self.listeners, seats=seats)]

    def among(self, listeners: ListenersSet) -> "Whispers":
        heard = {n: self.heard.get(n, ()) for n in listeners.seats.values()}
        return Whispers(listeners, heard, self.lines)

    def add(self, new: Heard, between: Sequence[int]) -> "Whispers":
        heard = dict(self.heard)
        for listener in heard.keys() & between:
            line = replace(new.line, number=self.count(listener) + 1)
            heard[listener] = (*heard[listener], replace(new, line=line))[-RECENT_LINES:]
        return Whispers(self.listeners, heard, self.lines + 1)

    def woven_into(self, log: tuple[LogLine, ...], listener: int, gm: bool) -> tuple[LogLine, ...]:
        """A recent log with this listener's whispers in their places, and numbered afresh."""
        if not (heard := self.heard.get(listener)):
            return log
        placed = [(line.number, line) for line in log]
        placed += [(each.gm_after if gm else each.after, each.line) for each in heard]
        placed = sorted(placed, key=lambda pair: pair[0])[-RECENT_LINES:]
        first = (log[-1].number if log else 0) + self.count(listener) - len(placed) + 1
        return tuple(replace(line, number=n) for n, (_, line) in enumerate(placed, first))
