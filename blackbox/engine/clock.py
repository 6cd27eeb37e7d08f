"""Game time: milliseconds of play, pauses left out. Computed from an instant, never ticked."""

from typing import TypeAlias

from msgspec import Struct

Millis: TypeAlias = int


class Clock(Struct, frozen=True):
    held: Millis = 0
    """The game time, while stopped."""
    origin: Millis | None = None
    """The instant at which game time was zero, while running."""

    def read(self, now: Millis) -> Millis:
        return self.held if self.origin is None else now - self.origin

    def instant_of(self, game_time: Millis) -> Millis | None:
        """When that game time will come. A stopped clock cannot say."""
        return None if self.origin is None else self.origin + game_time


def minutes(span: Millis) -> str:
    """`5:30`. Rounds up, so that a countdown reads 0:00 only at zero."""
    whole, seconds = divmod(-(-max(span, 0) // 1000), 60)
    return f"{whole}:{seconds:02}"
