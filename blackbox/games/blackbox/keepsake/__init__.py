"""What two people take away from a finished game."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec import Struct

from blackbox.engine.clock import Millis
from blackbox.engine.rules import Entry
from blackbox.games.blackbox.events import Event
from blackbox.games.blackbox.keepsake.card import Card, card
from blackbox.games.blackbox.keepsake.memory import remember
from blackbox.games.blackbox.keepsake.page import page
from blackbox.games.blackbox.keepsake.podcast import labels
from blackbox.games.blackbox.state import OTHER
from blackbox.games.blackbox.tape import Piece, clips, tape_name


class Hindsight(Struct, frozen=True):
    caption: str
    lines: tuple[str, ...]


class Keepsake(Struct, frozen=True):
    file_name: str
    html: str
    hindsight: tuple[Hindsight, ...]
    card: Card
    labels: str
    """The game's events, as a label track for a podcast."""
    tape: str
    """The name of its voices, if they were recorded."""
    runs: tuple[Millis, ...]
    """What `clips` needs to place them in the game's time."""


def keepsake(
    log: Sequence[Entry[Event]], played: datetime | None, voices: Iterable[Piece] = ()
) -> Keepsake:
    memory = remember(log)
    hindsight = (
        Hindsight(
            f"What the {seat} did not know",
            tuple(
                f"{line.when:>5}  {line.text}" for line in memory.lines if line.known_to == other
            ),
        )
        for seat, other in OTHER.items()
    )
    return Keepsake(
        f"blackbox-{played:%Y-%m-%d-%H%M}.html" if played else "blackbox.html",
        page(memory, played, clips(voices, memory.runs)),
        tuple(each for each in hindsight if each.lines),
        card(memory, played),
        labels(memory),
        tape_name(memory.state.played) if memory.runs and memory.state.played else "",
        memory.runs,
    )
