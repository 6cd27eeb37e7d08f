"""The commands that every game has. The relay carries them out, and tells the rules.

`person` is the number of whoever the sender saw in that seat, or 0 for nobody. With it, a press
is refused if somebody else has sat down there since.
"""

from typing import TypeAlias

from blackbox.engine.tagged import Tagged


class _ForASeat(Tagged, frozen=True, omit_defaults=True):
    seat: str
    person: int | None = None


class TakeSeat(_ForASeat, frozen=True):
    """Move to a seat, swapping with whoever sits there."""


class FreeSeat(_ForASeat, frozen=True):
    """Take a seat from a player who is away, so that the invite can fill it."""


class MakeGm(_ForASeat, frozen=True):
    """Move that seat's player to the GM's seat, swapping with whoever sits there."""


class MakeOwner(_ForASeat, frozen=True):
    """Give the table to that seat's player."""


SeatCommand: TypeAlias = TakeSeat | FreeSeat | MakeGm | MakeOwner
