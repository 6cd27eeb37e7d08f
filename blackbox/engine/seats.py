"""The commands that every game has. The relay carries them out, and tells the rules."""

from blackbox.engine.tagged import Tagged


class TakeSeat(Tagged, frozen=True):
    """Move to a seat, swapping with whoever sits there."""

    seat: str


class FreeSeat(Tagged, frozen=True):
    """Forget the token of a player who is away."""

    seat: str
