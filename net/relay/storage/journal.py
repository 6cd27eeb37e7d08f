"""A room's match, and its keeping: a change is stored before it is adopted.

Each change is stored as a batch. When there are enough, they are sealed into a compressed chapter,
beside a snapshot of the state. So a long campaign stays small, and opens as fast as a short one.
The snapshot is only a short cut: one that this program did not write is made again from the log.
"""

import hashlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from msgspec import DecodeError, ValidationError, json

from blackbox.engine.clock import Clock, Millis
from blackbox.engine.match import Match, Step
from blackbox.engine.rules import AnyRules, Entry
from net.relay.people import People, hash_of
from net.relay.storage.chapters import (
    CHAPTER_BYTES,
    Damaged,
    chapters_of,
    log_decoder,
    resume,
    snapshot_of,
    without_old_drafts,
)
from net.relay.storage.history import History
from net.relay.storage.rewriting import NewLog, Piece, mended, salvaged_state
from net.relay.storage.rows import Batch
from net.relay.storage.store import Store, StoredRoom, StoreError

log = logging.getLogger(__name__)

_ROW_BYTES = 128


def receipt_for(token: str, command_id: str) -> str:
    """Made from the token, which is never stored, so the store cannot say whose command it was."""
    return hashlib.sha256(json.encode([token, command_id])).hexdigest()[:16]


class Journal:
    def __init__(self, code: str, rules: AnyRules, store: Store, most_bytes: int) -> None:
        self.match = Match(rules)
        """Its log holds what has happened since the last chapter."""
        self.people = People()
        self.begun = False
        """Somebody has played, written or joined, so it is no unused lobby."""
        self.damaged = False
        """It has been mended, and its owner has made no backup since."""
        self.sealed_bytes = 0
        self._shares: dict[str, int] = {}
        self._code, self._rules, self._store, self._most_bytes = code, rules, store, most_bytes
        self._chapter_bytes = min(CHAPTER_BYTES, most_bytes // 8)
        self._batches = self._recent_bytes = 0
        self._receipts: set[str] = set()
        self._unsaved: Sequence[Entry[Any]] = ()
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
        return (self.sealed_bytes + self._recent_bytes) / self._most_bytes

    @property
    def played(self) -> datetime:
        return datetime.fromtimestamp(self._store.last_written(self._code), UTC)

    def share(self, seat: str) -> float:
        """How much of the fullness came from that seat."""
        return self._shares.get(seat, 0) / self._most_bytes

    def history(self) -> History:
        chapters = self._store.chapters(self._code) if self.sealed_bytes else ()
        return History(self._rules, chapters, self.match.log)

    def has_done(self, token: str, command_id: str) -> bool:
        as_first_stored = f"{hash_of(token)} {command_id}"
        return receipt_for(token, command_id) in self._receipts or as_first_stored in self._receipts

    def restore(self, stored: StoredRoom) -> None:
        self.people, self._receipts, self.begun = stored.people, stored.receipts, stored.begun
        self._batches, self.sealed_bytes = stored.next_batch, stored.sealed_bytes
        self._shares, self.damaged = stored.shares, stored.damaged
        self._recent_bytes = sum(len(batch or b"") + _ROW_BYTES for batch in stored.batches)
        recent = [self._read(batch) for batch in stored.batches]
        try:
            self._fold(stored.snapshot, recent)
        except Damaged:
            chapters = self._store.chapters(self._code)
            state = salvaged_state(self._rules, chapters, stored.snapshot, recent)
            self.rewrite(mended(self._rules, chapters, recent, state), damaged=True)
        self.match.clock = Clock(held=stored.game_time)

    def _fold(self, snapshot: bytes, recent: list[Piece]) -> None:
        if None in recent:
            raise Damaged
        refolded = bool(self.sealed_bytes) and not resume(self.match, snapshot)
        if refolded:
            self.match.replay(self.history())
        self.match.log = [entry for batch in recent for entry in batch or ()]
        self.match.replay(self.match.log)
        if refolded or self._recent_bytes >= self._chapter_bytes:
            self._seal()

    def rewrite(self, new: NewLog, damaged: bool) -> None:
        """Raises `StoreError`, having changed nothing."""
        snapshot = snapshot_of(new.match)
        self.sealed_bytes = self._store.rewrite(self._code, new.chapters, snapshot, damaged)
        self.match.state, self.match.latest = new.match.state, new.match.latest
        self.match.log, self._unsaved, self._recent_bytes, self._shares = [], (), 0, {}
        if damaged:
            log.error("Mended a damaged log of %s %s", self._rules.name, self._code[:3])
            self.damaged = True

    def commit(
        self,
        step: Step[Any, Any],
        now: Millis,
        receipt: str | None = None,
        people: People | None = None,
        seat: str | None = None,
    ) -> None:
        """It counts toward the share of `seat`. Raises `StoreError`, having changed nothing."""
        entries, clock = json.encode([*self._unsaved, *step.entries]), step.clock
        joined = people is not None and len(people.everybody) > 1
        begun = self.begun or bool(receipt) or joined or self._rules.begun(step.state)
        batch = Batch(self._batches, entries, receipt, begun, clock.read(now), clock.origin, seat)
        self._append(batch, clock, people)
        self.match.advance(step)
        self._unsaved, self.begun = (), begun
        if receipt:
            self._receipts.add(receipt)
        if people is not None:
            self.people = people
        if self._recent_bytes >= self._chapter_bytes:
            self._seal()

    def mend(self, new: NewLog | None, damaged_pictures: Sequence[str]) -> None:
        """Raises `StoreError`."""
        if new:
            self.rewrite(new, damaged=True)
        for id in damaged_pictures:
            self._store.set_picture_aside(self._code, id)
            self.damaged = True

    def mark_damage_told(self) -> None:
        with suppress(StoreError):  # Then the owner is told once more.
            self._store.mark_damage_told(self._code)
            self.damaged = False

    def fall_back_to(self, clock: Clock, now: Millis) -> None:
        """Stores the clock that a crash would leave. The next commit stores the true one again."""
        if self.saved and clock != self._stored_clock:
            batch = Batch(self._batches, b"[]", None, self.begun, clock.read(now), clock.origin)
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
            earlier = []
            if any(chapter.drafts for chapter in chapters):
                earlier = self._store.chapters(self._code, with_drafts=True)
            tidied = without_old_drafts(self._rules, [*earlier, *chapters])
            changed = [chapter for chapter in tidied if chapter not in earlier]
            snapshot = snapshot_of(self.match)
            self.sealed_bytes, self._shares = self._store.seal(self._code, changed, snapshot)
        except StoreError as error:
            log.error("Cannot seal a chapter: %s", error)
        else:
            self.match.log, self._recent_bytes = [], 0

    def _read(self, batch: bytes | None) -> Piece:
        try:
            return None if batch is None else log_decoder(self._rules).decode(batch)
        except ValidationError:  # It is whole, but from a newer Blackbox.
            raise
        except (DecodeError, UnicodeDecodeError):  # It was damaged before it had a checksum.
            return None
