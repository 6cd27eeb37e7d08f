"""The two ways in which a table's log is written anew: trimmed when full, mended when damaged.

Both keep the game as it stands, by restating it. Neither changes anything: each gives a new log.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, takewhile
from typing import Any, NamedTuple, TypeAlias

from msgspec import json

from blackbox.engine.clock import Clock
from blackbox.engine.match import Match
from blackbox.engine.recording import MISFITS
from blackbox.engine.rules import AnyRules, Entry
from blackbox.engine.table.log.upkeep import MENDED, TRIMMED, restated
from blackbox.engine.table.state import TableState
from net.relay.limits import MIB
from net.relay.storage.chapters import Damaged, chapters_of, entries_of, resume, without_old_drafts
from net.relay.storage.history import History
from net.relay.storage.rows import Chapter

MOST_KEPT = 2 * MIB
"""Trimming keeps the lines of so much of the latest log, which is some evenings of play."""

Piece: TypeAlias = list[Entry[Any]] | None
"""The entries of a chapter or of a batch, or nothing if it is damaged."""


class NewLog(NamedTuple):
    chapters: list[Chapter]
    match: Match[Any, Any, Any]
    """As they leave it."""


def new_log(match: Match[Any, Any, Any], entries: Iterable[Entry[Any]]) -> NewLog:
    """The entries are played into the match as they are packed, so the log is known to open."""

    def played() -> Iterator[Entry[Any]]:
        for entry in entries:
            match.replay([entry])
            yield entry

    return NewLog(without_old_drafts(match.rules, list(chapters_of(played()))), match)


def trimmed(history: History, state: TableState, room_bytes: int) -> NewLog:
    rules, kept, left = history.rules, [], min(MOST_KEPT, room_bytes // 8)
    latest_first = chain([history.recent], _pieces(rules, reversed(history.chapters)))
    for entry in _entries(piece and piece[::-1] for piece in latest_first):
        if (left := left - len(json.encode(entry))) < 0:
            break
        kept.append(entry)
    match = Match(rules)
    return new_log(match, _restating(match, state, [kept[::-1]], TRIMMED))


def mended(
    rules: AnyRules, chapters: Sequence[Chapter], recent: Sequence[Piece], state: Any
) -> NewLog:
    """What comes before the damage stays whole. Of what follows, the lines stay."""
    if not isinstance(state, TableState):
        raise Damaged
    match, pieces = Match(rules), chain(_pieces(rules, chapters), recent)
    sound = _entries(takewhile(lambda piece: piece is not None, pieces))
    return new_log(match, chain(sound, _restating(match, state, pieces, MENDED)))


def salvaged_state(
    rules: AnyRules, chapters: Sequence[Chapter], snapshot: bytes, recent: Sequence[Piece]
) -> Any:
    """The latest state that can be shown, of a room whose log will not fold. Raises `Damaged`."""
    match, before_damage = Match(rules), []
    resumed = resume(match, snapshot, of_any_release=True)
    for piece in chain(() if resumed else _pieces(rules, chapters), recent):
        if piece is None:
            before_damage.append(match.state)
        for entry in piece or ():
            with suppress(LookupError):  # It builds on something that is lost.
                match.replay([entry])
    for state in (match.state, *reversed(before_damage)):
        with suppress(*MISFITS):
            rules.view(state, rules.seats(state)[0], Clock(), frozenset())
            return state
    raise Damaged


def _restating(
    match: Match[Any, Any, Any], state: TableState, told: Iterable[Piece], why: str
) -> Iterator[Entry[Any]]:
    for event in restated(state, (entry.event for entry in _entries(told)), why):
        yield Entry(match.latest, event)


def _pieces(rules: AnyRules, chapters: Iterable[Chapter]) -> Iterator[Piece]:
    for chapter in chapters:
        try:
            yield entries_of(rules, chapter)
        except Damaged:
            yield None


def _entries(pieces: Iterable[Piece]) -> Iterator[Entry[Any]]:
    return chain.from_iterable(filter(None, pieces))
