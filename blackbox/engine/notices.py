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
    person: str = ""
    """Tells them from everybody else who has sat in this room."""


class Moved(Struct, frozen=True):
    """A player moves to another seat. Whoever sits there gets theirs."""

    seat: str
    to: str
    by: str = ""
    """The owner's seat, if it is they who move another."""


class Freed(Struct, frozen=True):
    """A seat is freed, so that the invite can fill it again. `by` may be that seat itself."""

    seat: str
    by: str


class TableGiven(Struct, frozen=True):
    """The owner makes another player the owner."""

    seat: str
    by: str


class Unheard(Struct, frozen=True):
    """A seat has been silent for too long, or as something falls due. Repeated while clocks run."""

    seat: str
    lost_ms: Millis = 0
    """The game time since they were last heard that a pause can no longer give back."""


class LineDead(Struct, frozen=True):
    """The call that the console carries has stopped carrying sound, and nobody chose that."""

    lost_ms: Millis = 0


class Interrupted(Struct, frozen=True):
    """The relay was restarted, frozen or asleep, or cannot write to its disk."""

    cause: Literal["relay", "disk"]


Notice: TypeAlias = Seated | Moved | Freed | TableGiven | Unheard | LineDead | Interrupted
