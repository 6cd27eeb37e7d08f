"""A room's match, and its keeping: a change is stored before it is adopted.

Each change is stored as a batch. When there are enough, they are sealed into a compressed chapter,
beside a snapshot of the state. So a long campaign stays small, and opens as fast as a short one.
The snapshot is only a short cut: one that this program did not write is made again from the log.
"""

import hashlib
import logging
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any

from msgspec import DecodeError, Raw, Struct, inspect, json

from blackbox import __version__
from blackbox.engine.clock import Clock, Millis
from blackbox.engine.match import Match, Step
from blackbox.engine.rules import AnyRules, Entry
from net.relay.history import History, log_decoder
from net.relay.people import People, hash_of
from net.relay.store import Batch, Chapter, Store, StoredRoom, StoreError

log = logging.getLogger(__name__)

CHAPTER_BYTES = 256 * 1024
BEST_RATIO = 10
"""A chapter counts for at least a tenth of its plain size, which bounds a recording's."""
_ROW_BYTES = 128


class _Snapshot(Struct, frozen=True):
    shape: str
    latest: Millis
    state: Raw


def receipt_for(token: str, command_id: str) -> str:
    """Made from the token, which is never stored, so the store cannot say whose command it was."""
    return hashlib.sha256(json.encode([token, command_id])).hexdigest()[:16]


class Journal:
    def __init__(self, code: str, rules: AnyRules, store: Store, most_bytes: int) -> None:
        self.match = Match(rules)
        """Its log holds what has happened since the last chapter."""
        self.people = People()
        self._code, self._rules, self._store, self._most_bytes = code, rules, store, most_bytes
        self._chapter_bytes = min(CHAPTER_BYTES, most_bytes // 8)
        self._batches = self._sealed_bytes = self._recent_bytes = 0
        self._receipts: set[str] = set()
        self._unsaved: Sequence[Entry[Any]] = ()
        self._begun = False
        self._stored_clock = self.match.clock

    @property
    def saved(self) -> bool:
        return not self._unsaved

    @property
    def held_back(self) -> bool:
        """Whether a crash would bring a running clock back to an earlier time."""
        return self.match.clock.origin is not None and self._stored_clock != self.match.clock

    @property
    def fullness(self) -> float:
        """1 is the limit."""
        return (self._sealed_bytes + self._recent_bytes) / self._most_bytes

    @property
    def played(self) -> datetime:
        return datetime.fromtimestamp(self._store.last_written(self._code), UTC)

    def history(self) -> History:
        chapters = self._store.chapters(self._code) if self._sealed_bytes else ()
        return History(self._rules, chapters, self.match.log)

    def has_done(self, token: str, command_id: str) -> bool:
        as_first_stored = f"{hash_of(token)} {command_id}"
        return receipt_for(token, command_id) in self._receipts or as_first_stored in self._receipts

    def restore(self, stored: StoredRoom) -> None:
        self.people, self._receipts, self._begun = stored.people, stored.receipts, stored.begun
        self._batches, self._sealed_bytes = stored.next_batch, stored.sealed_bytes
        self._recent_bytes = sum(len(batch) + _ROW_BYTES for batch in stored.batches)
        refolded = bool(stored.sealed_bytes) and not self._resume(stored.snapshot)
        if refolded:
            self.match.replay(self.history())
        decode = log_decoder(self._rules).decode
        self.match.log = [entry for batch in stored.batches for entry in decode(batch)]
        self.match.replay(self.match.log)
        self.match.clock = Clock(held=stored.game_time)
        if refolded or self._recent_bytes >= self._chapter_bytes:
            self._seal()

    def commit(
        self,
        step: Step[Any, Any],
        now: Millis,
        receipt: str | None = None,
        people: People | None = None,
    ) -> None:
        """Raises `StoreError`, having changed nothing."""
        entries, clock = json.encode([*self._unsaved, *step.entries]), step.clock
        begun = self._begun or self._rules.begun(step.state)
        batch = Batch(self._batches, entries, receipt, begun, clock.read(now), clock.origin)
        self._append(batch, clock, people)
        self.match.advance(step)
        self._unsaved, self._begun = (), begun
        if receipt:
            self._receipts.add(receipt)
        if people is not None:
            self.people = people
        if self._recent_bytes >= self._chapter_bytes:
            self._seal()

    def fall_back_to(self, clock: Clock, now: Millis) -> None:
        """Stores the clock that a crash would leave. The next commit stores the true one again."""
        if self.saved and clock != self._stored_clock:
            batch = Batch(self._batches, b"[]", None, self._begun, clock.read(now), clock.origin)
            self._append(batch, clock)

    def adopt(self, step: Step[Any, Any]) -> None:
        """It waits in memory, and is stored with the next commit."""
        self.match.advance(step)
        self._unsaved = [*self._unsaved, *step.entries]

    def _append(self, batch: Batch, clock: Clock, people: People | None = None) -> None:
        self._store.append(self._code, self._rules.name, batch, people)
        self._stored_clock = clock
        self._batches += 1
        self._recent_bytes += len(batch.entries) + _ROW_BYTES

    def _seal(self) -> None:
        """Nothing depends on it, so a failure only puts it off until the next change."""
        try:
            chapters = list(chapters_of(self.match.log))
            self._sealed_bytes = self._store.seal(self._code, chapters, snapshot_of(self.match))
        except StoreError as error:
            log.error("Cannot seal a chapter: %s", error)
        else:
            self.match.log, self._recent_bytes = [], 0

    def _resume(self, packed: bytes) -> bool:
        try:
            snapshot = json.decode(zlib.decompress(packed), type=_Snapshot)
            if snapshot.shape != _shape(self._rules):
                return False
            state = json.decode(snapshot.state, type=self._rules.snapshot_type)
        except (zlib.error, DecodeError):
            return False
        self.match.state, self.match.latest = self._rules.resume(state), snapshot.latest
        return True


def snapshot_of(match: Match[Any, Any, Any]) -> bytes:
    if match.rules.snapshot_type is None:
        return b""
    state = Raw(json.encode(match.rules.snapshot(match.state)))
    return zlib.compress(json.encode(_Snapshot(_shape(match.rules), match.latest, state)))


def chapters_of(entries: Iterable[Entry[Any]]) -> Iterator[Chapter]:
    """Only a room of the first release has entries enough for more than one."""
    encoded: list[bytes] = []
    size = 0
    for entry in entries:
        if size > 2 * CHAPTER_BYTES:
            yield _chapter(encoded)
            encoded, size = [], 0
        encoded.append(json.encode(entry))
        size += len(encoded[-1])
    yield _chapter(encoded)


def _chapter(encoded: list[bytes]) -> Chapter:
    plain = b"[%b]" % b",".join(encoded)
    packed = zlib.compress(plain)
    return Chapter(len(encoded), max(len(packed), len(plain) // BEST_RATIO), packed)


@cache
def _shape(rules: AnyRules) -> str:
    """It differs for a release whose fold, or whose state, may differ."""
    types = repr(inspect.type_info(rules.snapshot_type))
    return f"{__version__} {hashlib.sha256(types.encode()).hexdigest()[:16]}"
