"""What keeps a long log small, and carries a table on when part of its log is gone."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from blackbox.engine.table.changes import Change
from blackbox.engine.table.log.record import standing_lines
from blackbox.engine.table.messages import (
    Changed,
    Event,
    LimitsSet,
    Noted,
    PortraitsSet,
    Restated,
    Said,
    SceneShown,
    ScenesPrepared,
    TableNamed,
)
from blackbox.engine.table.state import TableState

TRIMMED = "The earlier log was trimmed to make room, and undo starts afresh"
MENDED = "Part of the log was damaged on the disk and is lost, and undo starts afresh"
TAKE_IT_AGAIN = "The action that was under way is taken back, so please take it again"


def draft_of(event: object) -> str | None:
    """Names the text that an event writes whole. A later event of that name replaces it."""
    match event:
        case Noted() if event.text or event.jotted:
            return f"note {event.subject}"
        case LimitsSet() if event.limits:
            return "limits"
        case ScenesPrepared() if event.scenes:
            return "scenes"
    return None


def blanked(draft: Noted | LimitsSet | ScenesPrepared) -> Event:
    """A draft without its text. It stays in the log, so that no later entry changes position."""
    if isinstance(draft, Noted):
        return Noted(draft.subject, "", "", draft.secret)
    return type(draft)(())


def restated(state: TableState, told: Iterable[Event], why: str) -> Iterator[Event]:
    """Events that lead to this state from any other, and keep the lines of the log in `told`."""
    yield Changed((Change((), state.open.before if state.open else state.game),))
    yield Restated(state.questions, state.care, state.pause)
    yield state.players
    yield state.whispers.listeners
    yield SceneShown(state.scene)
    yield ScenesPrepared(state.prepared)
    yield PortraitsSet(state.portraits)
    yield LimitsSet(state.limits)
    yield TableNamed(state.name)
    yield from state.notes.values()
    yield from (replace(said, lasting=True, moment=False) for said in standing_lines(told))
    yield Said(why, heading=True, tone="note", lasting=True)
    if state.open:
        yield Said(TAKE_IT_AGAIN, lasting=True)
