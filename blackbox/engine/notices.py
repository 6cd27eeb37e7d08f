"""What happens around a game rather than in it.

The relay tells the rules of each. They answer with events, with nothing, or with a refusal,
which stops a change of seats.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from blackbox.engine.clock import Millis


class Seated(Struct, frozen=True):
    """A new player takes a free seat."""

    seat: str
    name: str


class Moved(Struct, frozen=True):
    """A player moves to another seat. Whoever sits there gets theirs."""

    seat: str
    to: str


class Freed(Struct, frozen=True):
    """One player frees the seat of another who is away, so that the invite can fill it again."""

    seat: str
    by: str


class Unheard(Struct, frozen=True):
    """A seat has been silent for too long, or as something falls due. Repeated while clocks run."""

    seat: str
    lost_ms: Millis = 0
    """The game time since they were last heard that a pause can no longer give back."""


class Interrupted(Struct, frozen=True):
    """The relay was restarted, frozen or asleep, or cannot write to its disk."""

    cause: Literal["relay", "disk"]


Notice: TypeAlias = Seated | Moved | Freed | Unheard | Interrupted
