"""How much of the store a room and each of its seats may use, and what its people are warned of."""

from datetime import UTC, datetime

from blackbox.engine.refusal import Refusal
from net.protocol import RelayReason
from net.relay.limits import SPARE_BYTES, Limits
from net.relay.storage.journal import Journal
from net.relay.storage.rewriting import trimmed
from net.relay.storage.store import Store, StoreError

NEARLY_FULL = 0.75
MOST_FOR_A_SEAT = 0.5
"""Of a room's limit. Only its owner may add more."""
_LAST_DATE = 2**34
"""As a Unix time. An operator's lifetime may reach past what a date can hold."""


class Space:
    def __init__(self, journal: Journal, store: Store, limits: Limits) -> None:
        self.backed_up: int | None = None
        """The weight of the room's chapters when its owner last fetched a whole backup."""
        self._journal, self._store, self._limits = journal, store, limits

    @property
    def overfull(self) -> bool:
        """There is none even for what must always work."""
        return self._journal.fullness >= 1 + SPARE_BYTES / self._limits.room_bytes

    def lacking(self, seat: str) -> RelayReason | None:
        """Why this seat may do only what must always work, if that is so."""
        if self._journal.fullness >= 1:
            return RelayReason.ROOM_TOO_LARGE
        if self._journal.share(seat) >= MOST_FOR_A_SEAT and not self._owns(seat):
            return RelayReason.SHARE_USED
        return RelayReason.CANNOT_SAVE if self._store.spent else None

    def trim(self, seat: str) -> None:
        """Only what a backup has just kept is ever trimmed away. Raises `Refusal`."""
        journal = self._journal
        if not self._owns(seat):
            raise Refusal(RelayReason.OWNER_TRIMS)
        if journal.fullness < MOST_FOR_A_SEAT:
            raise Refusal(RelayReason.NO_NEED_TO_TRIM)
        if self.backed_up != journal.sealed_bytes:
            raise Refusal(RelayReason.BACK_UP_FIRST)
        try:
            new = trimmed(journal.history(), journal.match.state, self._limits.room_bytes)
            journal.rewrite(new, damaged=False)
        except StoreError as error:
            raise Refusal(RelayReason.CANNOT_SAVE) from error

    def warning(self, seat: str) -> Refusal | None:
        """A screen shows one at a time, so this is the gravest."""
        journal = self._journal
        if journal.damaged and self._owns(seat):
            return Refusal(RelayReason.DAMAGE_FOUND)
        if journal.fullness >= NEARLY_FULL:
            return Refusal(RelayReason.ROOM_NEARLY_FULL)
        lifetime = self._limits.idle_seconds(journal.match.rules.name, begun=True)
        if lifetime and journal.begun and self._owns(seat):
            date = datetime.fromtimestamp(min(self._store.today() + lifetime, _LAST_DATE), UTC)
            return Refusal(RelayReason.ROOM_EXPIRES, date=f"{date.day} {date:%B %Y}")
        return None

    def _owns(self, seat: str) -> bool:
        return seat == self._journal.people.plan.owner
