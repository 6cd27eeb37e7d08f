"""What two people take away from a finished game."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from blackbox.engine import export
from blackbox.engine.rules import Entry
from blackbox.games.blackbox.chronicle import tell
from blackbox.games.blackbox.events import Event
from blackbox.games.blackbox.state import OTHER


class Hindsight(Struct, frozen=True):
    caption: str
    lines: tuple[str, ...]


class Keepsake(Struct, frozen=True):
    file_name: str
    html: str
    hindsight: tuple[Hindsight, ...]


def keepsake(log: Sequence[Entry[Event]], played: datetime) -> Keepsake:
    chronicle = tell(log)
    hindsight = (
        Hindsight(
            f"What the {seat} did not know",
            tuple(
                f"{line.when}  {line.text}" for line in chronicle.lines if line.known_to == other
            ),
        )
        for seat, other in OTHER.items()
    )
    return Keepsake(
        f"blackbox-{played:%Y-%m-%d}.html",
        export.html(chronicle),
        tuple(each for each in hindsight if each.lines),
    )
