"""What a seat takes home, and how it reads."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from blackbox.engine.chronicle import Line
from blackbox.engine.rules import Entry
from blackbox.engine.table.changes import Document, between, changed
from blackbox.engine.table.format import StateFormat
from blackbox.engine.table.log.history import paragraphs_of
from blackbox.engine.table.messages import (
    Changed,
    Event,
    LimitsSet,
    Noted,
    Paused,
    PlayersSet,
    Restated,
    Resumed,
    Said,
    SceneShown,
    TableNamed,
    Undone,
)
from blackbox.engine.table.secrecy import Secrecy
from blackbox.engine.table.words import sentence


def for_the_gm(log: Iterable[Entry[Event]], listener: int) -> Iterator[Entry[Event]]:
    """All but the whispers of other people, such as an earlier GM's."""
    for entry in log:
        between = entry.event.between if isinstance(entry.event, Said) else None
        if not between or listener in between:
            yield entry


def for_players(
    log: Iterable[Entry[Event]], format: StateFormat[Any], listener: int = 0
) -> Iterator[Entry[Event]]:
    game: Document = {}
    for entry in log:
        event = entry.event
        if isinstance(event, Changed):
            before, game = game, changed(game, event.changes)
            if not (format.is_current(before) and format.is_current(game)):
                # An older version may have kept its secrets elsewhere.
                event = Changed(tuple(between(format.upgraded(before), format.upgraded(game))))
        elif isinstance(event, Said) and listener in (event.between or ()):
            event = replace(event, text=event.secret, roll=event.secret_roll, between=None)
        if seen := _seen(event, format.secrecy):
            yield Entry(entry.at, seen)


def _seen(event: Event, secrecy: Secrecy) -> Event | None:
    """The part of an event that everybody saw. Any kind not listed here is left out."""
    match event:
        case Changed():
            changes = tuple(
                replace(change, value=secrecy.public(change.value, change.path))
                for change in event.changes
                if not secrecy.hides(change.path)
            )
            return Changed(changes) if changes else None
        case Said() if event.text:
            return replace(event, secret="", secret_roll=None)
        case Undone() if event.lines:
            return Undone(event.lines)
        case Paused() | Resumed() | LimitsSet() | PlayersSet() | TableNamed() | Restated():
            return event
        case SceneShown() | Noted(secret=False):
            return event
    return None


def paragraphs(events: Iterable[Event], gm: str) -> Iterator[Line]:
    """The log's paragraphs, without what was taken back."""
    for group in paragraphs_of(standing_lines(events)):
        text = " ".join(sentence(said.secret or said.text) for said in group)
        hidden = any(said.secret for said in group)
        known_to = (f"{gm}, in full" if group[0].text else gm) if hidden else ""
        known_to = "Whispered" if group[0].between else known_to
        yield Line(group[0].when, text, known_to)


def standing_lines(events: Iterable[Event]) -> Iterable[Said]:
    """Those that no undo has struck. The events may begin in the middle of a log."""
    lines: dict[int, Said] = {}
    strikable: list[int] = []
    for index, event in enumerate(events):
        if isinstance(event, Said):
            lines[index] = event
            strikable += [] if event.lasting else [index]
        elif isinstance(event, Undone):
            for _ in range(min(event.lines + event.secret_lines, len(strikable))):
                del lines[strikable.pop()]
    return lines.values()
