"""Who is at the table. To rules that ask no more, it is a plain set of seats."""

from collections.abc import Iterable, Mapping
from typing import Self

from msgspec import Struct

from blackbox.engine.clock import Millis
from blackbox.engine.line import LineEnd

MOST_LOST: Millis = 2000
"""The most that a fault on the line may cost a game's clock (BB-23)."""


class SeatPlan(Struct, frozen=True):
    """What the rules may know of a room's people, whether or not they are present."""

    people: Mapping[str, int] = {}
    """The number of the person in each seat that is taken. No number is used twice."""
    owner: str = ""
    """The owner's seat."""
    hosted: bool = False
    """The room is on its owner's own computer, so it cannot be given away."""
    watch_only: frozenset[str] = frozenset()
    """The seats of those who came by the watcher's link."""
    watch_code: str = ""


class Presence(frozenset[str]):
    """The seats that are present. It compares and hashes as that set alone."""

    __slots__ = ("audience", "ends", "plan", "quiet")

    quiet: frozenset[str]
    """Those of them whose screens are off: they are on the call, but can press nothing."""
    plan: SeatPlan
    ends: Mapping[str, LineEnd] | None
    """Each seat's end of the call, if it has reported one. None where no relay can carry a call."""
    audience: int
    """How many are watching with no seat."""

    def __new__(
        cls,
        seats: Iterable[str] = (),
        quiet: Iterable[str] = (),
        plan: SeatPlan | None = None,
        ends: Mapping[str, LineEnd] | None = None,
        audience: int = 0,
    ) -> Self:
        quiet = frozenset(quiet)
        presence = super().__new__(cls, quiet.union(seats))
        presence.quiet, presence.plan, presence.ends = quiet, plan or SeatPlan(), ends
        presence.audience = audience
        return presence

    @classmethod
    def of(cls, present: Iterable[str]) -> "Presence":
        """The rules may be handed any set, as they are by a replay."""
        return present if isinstance(present, Presence) else cls(present)

    def same_as(self, other: "Presence") -> bool:
        mine, theirs = ((each.quiet, each.ends, each.audience) for each in (self, other))
        return self == other and mine == theirs

    @property
    def watching(self) -> frozenset[str]:
        return self - self.quiet
