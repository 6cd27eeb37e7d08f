"""Packing a log into chapters, and a state into a snapshot."""

import hashlib
import secrets
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from msgspec import DecodeError, Raw, Struct, inspect, json

from blackbox import __version__
from blackbox.engine.clock import Millis
from blackbox.engine.match import Match
from blackbox.engine.rules import AnyRules, Entry
from blackbox.engine.table.log.upkeep import blanked, draft_of
from net.relay.storage.rows import Chapter

CHAPTER_BYTES = 256 * 1024
BEST_RATIO = 10
"""A chapter counts for at least a tenth of its plain size, which bounds a recording's."""


class Damaged(Exception):
    """Part of a stored log no longer matches its checksum."""


class _Snapshot(Struct, frozen=True):
    shape: str
    latest: Millis
    state: Raw


@cache
def log_decoder(rules: AnyRules) -> json.Decoder[list[Entry[Any]]]:
    return json.Decoder(list[Entry[rules.event_type]])  # type: ignore[name-defined]


def chapters_of(entries: Iterable[Entry[Any]]) -> Iterator[Chapter]:
    """Always at least one."""
    part: list[Entry[Any]] = []
    size = 0
    for entry in entries:
        if size > 2 * CHAPTER_BYTES:
            yield _packed(part, secrets.randbits(62))
            part, size = [], 0
        part.append(entry)
        size += len(json.encode(entry))
    yield _packed(part, secrets.randbits(62))


def entries_of(rules: AnyRules, chapter: Chapter) -> list[Entry[Any]]:
    """Raises `Damaged`."""
    try:
        return log_decoder(rules).decode(zlib.decompress(chapter.entries))
    except zlib.error as error:
        raise Damaged from error


def is_sound(chapter: Chapter) -> bool:
    try:
        zlib.decompress(chapter.entries)
    except zlib.error:
        return False
    return True


def without_old_drafts(rules: AnyRules, chapters: Sequence[Chapter]) -> list[Chapter]:
    """The same chapters, in which only the last draft of each note still has its text."""
    later: set[str] = set()
    tidied = []
    for chapter in reversed(chapters):
        drafts = set(chapter.drafts)
        if (later & drafts or len(drafts) < len(chapter.drafts)) and is_sound(chapter):
            entries = entries_of(rules, chapter)
            for index, entry in reversed(list(enumerate(entries))):
                if (draft := draft_of(entry.event)) in later:
                    entries[index] = Entry(entry.at, blanked(entry.event))
                elif draft:
                    later.add(draft)
            chapter = _packed(entries, chapter.mark)
        later |= drafts
        tidied.append(chapter)
    return tidied[::-1]


def _packed(entries: list[Entry[Any]], mark: int) -> Chapter:
    plain = json.encode(entries)
    packed = zlib.compress(plain)
    drafts = [draft for entry in entries if (draft := draft_of(entry.event))]
    return Chapter(len(entries), max(len(packed), len(plain) // BEST_RATIO), packed, mark, drafts)


def snapshot_of(match: Match[Any, Any, Any]) -> bytes:
    if match.rules.snapshot_type is None:
        return b""
    state = Raw(json.encode(match.rules.snapshot(match.state)))
    return zlib.compress(json.encode(_Snapshot(_shape(match.rules), match.latest, state)))


def resume(match: Match[Any, Any, Any], packed: bytes, of_any_release: bool = False) -> bool:
    """Gives the match the snapshot's state, and says whether it could."""
    try:
        snapshot = json.decode(zlib.decompress(packed), type=_Snapshot)
        if not (of_any_release or snapshot.shape == _shape(match.rules)):
            return False
        state = json.decode(snapshot.state, type=match.rules.snapshot_type)
    except (zlib.error, DecodeError):
        return False
    match.state, match.latest = match.rules.resume(state), snapshot.latest
    return True


@cache
def _shape(rules: AnyRules) -> str:
    """It differs for a release whose fold, or whose state, may differ."""
    types = repr(inspect.type_info(rules.snapshot_type))
    return f"{__version__} {hashlib.sha256(types.encode()).hexdigest()[:16]}"
