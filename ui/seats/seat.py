"""What a game's screen sits at. A live table, a rehearsal and a replay all look like this."""

from typing import Any

from msgspec import Struct
from PySide6.QtCore import QObject, Signal

from blackbox.engine.clock import Millis
from ui.seats.drafts import Drafts


class Seat(QObject):
    last_call = Signal()
    """The seat is being left: whatever is typed and unsent must be sent now."""
    changed = Signal()
    """The view, the seat or the link is not as it was."""
    glimpsed = Signal(object)

    name: str = ""
    view: Any = None
    trouble: str | None = None
    """What is wrong with the link, if anything."""

    def __init__(self, drafts: Drafts | None = None) -> None:
        super().__init__()
        self.drafts = drafts or Drafts()

    def send(self, command: Struct) -> None:
        """Asks and does not wait. A refusal is shown to the player."""

    def insist(self, command: Struct) -> None:
        """As `send`, but it never goes stale."""
        self.send(command)

    def share(self, signal: Struct) -> None:
        """Passing state, for whoever may see it."""

    def until(self, instant: Millis) -> Millis:
        """The time from now to an instant of the view."""
        raise NotImplementedError("a seat whose clock stands still is given no instants")

    def left(self, deadline: Millis | None, held: Millis | None) -> Millis | None:
        """What a timer of the view reads now, running or stopped. None if it is a secret."""
        return held if deadline is None else max(self.until(deadline), 0)
