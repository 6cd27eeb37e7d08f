"""What a seat takes home, and how it reads."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from blackbox.engine.chronicle import Line
from blackbox.engine.table import messages as m
from blackbox.engine.table.changes import SECRET, public


def for_players(event: m.Event) -> m.Event | None:
    """The part of an event that everybody saw. A kind that is not listed here stays behind."""
    match event:
        case m.Changed():
            changes = tuple(
                replace(change, value=public(change.value))
                for change in event.changes
                if SECRET not in change.path
            )
            return m.Changed(changes) if changes else None
        case m.Said() if event.text:
            return replace(event, secret="")
        case m.Undone() if event.lines:
            return m.Undone(event.lines)
        case m.Paused() | m.Resumed() | m.LimitsSet() | m.PlayersSet():
            return event
    return None


def paragraphs(events: Iterable[m.Event], gm: str) -> Iterator[Line]:
    """The log's paragraphs, without what was taken back."""
    groups: list[list[m.Said]] = []
    for said in _standing(events):
        if said.heading or not groups:
            groups.append([])
        groups[-1].append(said)
    for group in groups:
        sentences = [said.secret or said.text for said in group]
        text = " ".join(each if each[-1:] in '.!?…”"' else f"{each}." for each in sentences)
        hidden = any(said.secret for said in group)
        known_to = (f"{gm}, in full" if group[0].text else gm) if hidden else ""
        yield Line(group[0].when, text, known_to)


def _standing(events: Iterable[m.Event]) -> Iterable[m.Said]:
    lines: dict[int, m.Said] = {}
    strikable: list[int] = []
    for index, event in enumerate(events):
        if isinstance(event, m.Said):
            lines[index] = event
            strikable += [] if event.lasting else [index]
        elif isinstance(event, m.Undone):
            for _ in range(event.lines + event.secret_lines):
                del lines[strikable.pop()]
    return lines.values()
