"""Who is at the table. To rules that ask no more, it is a plain set of seats."""

from collections.abc import Iterable
from typing import Self


class Presence(frozenset[str]):
    """The seats that are present. It compares and hashes as that set alone."""

    __slots__ = ("quiet",)

    quiet: frozenset[str]
    """Those of them whose screens are off: they are on the call, but can press nothing."""

    def __new__(cls, seats: Iterable[str] = (), quiet: Iterable[str] = ()) -> Self:
        quiet = frozenset(quiet)
        presence = super().__new__(cls, quiet.union(seats))
        presence.quiet = quiet
        return presence

    @classmethod
    def of(cls, present: frozenset[str]) -> "Presence":
        """The rules may be handed any set, as they are by a replay."""
        return present if isinstance(present, Presence) else cls(present)

    @property
    def watching(self) -> frozenset[str]:
        return self - self.quiet
