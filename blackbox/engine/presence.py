"""Who is at the table. To rules that ask no more, it is a plain set of seats."""

from collections.abc import Iterable, Mapping
from typing import Self

from blackbox.engine.clock import Millis

MOST_LOST: Millis = 2000
"""The most that a fault on the line may cost a game's clock (BB-23)."""
LONG_ABSENCE: Millis = 300_000


class Presence(frozenset[str]):
    """The seats that are present. It compares and hashes as that set alone."""

    __slots__ = ("long_gone", "quiet", "would_free")

    quiet: frozenset[str]
    """Those of them whose screens are off: they are on the call, but can press nothing."""
    long_gone: frozenset[str]
    """The seats whose players have not been heard for `LONG_ABSENCE`."""
    would_free: Mapping[str, frozenset[str]]
    """For a seat that cannot be freed by one player alone, those who have agreed to it."""

    def __new__(
        cls,
        seats: Iterable[str] = (),
        quiet: Iterable[str] = (),
        long_gone: Iterable[str] = (),
        would_free: Mapping[str, frozenset[str]] | None = None,
    ) -> Self:
        quiet = frozenset(quiet)
        presence = super().__new__(cls, quiet.union(seats))
        presence.quiet, presence.long_gone = quiet, frozenset(long_gone)
        presence.would_free = would_free or {}
        return presence

    @classmethod
    def of(cls, present: Iterable[str]) -> "Presence":
        """The rules may be handed any set, as they are by a replay."""
        return present if isinstance(present, Presence) else cls(present)

    def same_as(self, other: "Presence") -> bool:
        return self == other and self.quiet == other.quiet and self.long_gone == other.long_gone

    @property
    def watching(self) -> frozenset[str]:
        return self - self.quiet
