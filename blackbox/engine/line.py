"""What the rules may know of the call between two seats: each end, as its browser reports it.

The voices pass between the browsers. Nothing here is stored, and an end reports again whenever it
reconnects.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from blackbox.engine.clock import Millis

DEAD: Millis = 5000
"""How long a line may carry nothing before the rules are told."""

Microphone: TypeAlias = Literal["closed", "asking", "open", "muted"]
Camera: TypeAlias = Literal["covered", "allowed", "on", "failed"]
Trouble: TypeAlias = Literal[
    "insecure", "unsupported", "no_microphone", "refused", "busy", "no_path"
]
StoreTrouble: TypeAlias = Literal["full", "blocked"]


class LineEnd(Struct, frozen=True, omit_defaults=True):
    microphone: Microphone = "closed"
    camera: Camera = "covered"
    hears: bool = False
    """Sound is arriving from the other end, even if it is a muted microphone's silence."""
    joined: bool = False
    """It hears the other end, or has done since this game began. So it outlasts a cut."""
    declined: bool = False
    """Its player would rather use a call of their own."""
    trouble: Trouble | None = None
    store: StoreTrouble | None = None
    """Why its browser could not keep a recording of the voices."""
    headset: bool = False
    """The seat has a headset page connected. Only the relay sets it."""

    @property
    def open(self) -> bool:
        return self.microphone in ("open", "muted")
